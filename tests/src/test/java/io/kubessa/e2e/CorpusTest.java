package io.kubessa.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Stack;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real projects' manifests, from a Java program, each on an empty cluster. */
class CorpusTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "kubeflow-pipelines",
                "cert-manager-and-ingress-nginx",
                "argo-cd",
                "kube-prometheus",
                "aibrix-v0.2.0"
            })
    void itPreviewsInstallsInOneRunIsUnchangedAndIsDestroyed(String name) {
        Corpus.Entry entry = Corpus.entry(name);
        try (var cluster = new ControlPlane().withControllers();
                var stack = new Stack(cluster)) {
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

            assertThat(stack.destroy().changes()).hasSize(entry.objects());
            assertThat(cluster.kubectl(
                            "get",
                            "crds,deployments,clusterroles,validatingwebhookconfigurations",
                            "--all-namespaces",
                            "--show-labels"))
                    .doesNotContain("holder.kubessa.io");
        }
    }
}
