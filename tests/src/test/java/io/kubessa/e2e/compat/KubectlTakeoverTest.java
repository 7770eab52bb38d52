package io.kubessa.e2e.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("compat")
class KubectlTakeoverTest {
    @ParameterizedTest
    @ValueSource(strings = {"create", "apply"})
    void aibrixFromKubectlIsTakenOverAndUpgradedWithoutForce(String verb) {
        RoundTripTest.assumeAskedFor("aibrix-takeover");
        Corpus.Entry old = Corpus.entry("aibrix-v0.2.0");
        try (var cluster = new ControlPlane().withControllers();
                var stack = new Stack(cluster)) {
            // Client-side apply refuses three CRDs as too long, so its exit status says little.
            old.paths().forEach(path -> cluster.kubectlWith("", verb, "--kustomize", path));
            stack.configure("upsertExistingObjects", "true");
            declare(stack, old);

            Run takeover = stack.preview();
            assertThat(takeover.output().split("is adopted in place", -1).length - 1)
                    .isEqualTo(verb.equals("create") ? 89 : 86);
            stack.given();

            declare(stack, Corpus.entry("aibrix-v0.3.0"));
            assertThat(stack.up().output()).doesNotContain("left as they are");
            assertThat(cluster.kubectl("get", "deployments,services", "--all-namespaces", "--output=json"))
                    .doesNotContain("last-applied-configuration");
        }
    }

    private static void declare(Stack stack, Corpus.Entry entry) {
        IntStream.range(0, 2)
                .forEach(i -> stack.directory("part" + i, entry.paths().get(i)).set("skipAwait", "true"));
    }
}
