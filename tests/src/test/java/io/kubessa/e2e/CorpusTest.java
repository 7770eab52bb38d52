package io.kubessa.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Stack;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real projects' manifests, from a Java program, one after the other. Each must leave the cluster empty for the next. */
@Order(1)
class CorpusTest {
    @AutoClose
    private static ControlPlane cluster;

    @BeforeAll
    static void start() {
        Corpus.folder();
        cluster = new ControlPlane().withControllers();
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"argo-cd", "kube-prometheus", "kubeflow-pipelines", "aibrix-v0.2.0"})
    void soDoTheOthers(String name) {
        itPreviewsInstallsInOneRunIsUnchangedAndIsDestroyed(name);
    }

    @ParameterizedTest
    @ValueSource(strings = "cert-manager-and-ingress-nginx")
    void itPreviewsInstallsInOneRunIsUnchangedAndIsDestroyed(String name) {
        Corpus.Entry entry = Corpus.entry(name);
        try (var stack = new Stack(cluster)) {
            CorpusProgram.install(stack, name);

            Stack.Deployed run = stack.upAndReport();

            assertThat(run.preview().changes())
                    .hasSize(entry.objects())
                    .allMatch(change -> change.startsWith("create "));
            assertThat(run.up().writes())
                    .hasSize(entry.objects())
                    .noneMatch(write ->
                            write.request().body().contains("\"kubectl.kubernetes.io/last-applied-configuration\""));
            assertThat(run.previewAfter().output()).doesNotContain("left as they are", "could not check");

            assertThat(managers()).contains("pulumi-kubernetes");
            assertThat(stack.destroy().changes()).hasSize(entry.objects());
            assertThat(managers()).doesNotContain("pulumi-kubernetes");
        }
    }

    private static String managers() {
        return cluster.kubectl(
                "get",
                "crds,deployments,clusterroles,validatingwebhookconfigurations",
                "--all-namespaces",
                "--show-managed-fields",
                "--output=jsonpath={.items[*].metadata.managedFields[*].manager}");
    }
}
