package io.kubessa.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Reported;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Order(1)
class CorpusUpgradeTest {
    private static final String ADDRESSES =
            "--output=jsonpath={range .items[*]}{.metadata.name} {.metadata.uid} {.spec.clusterIP} {.spec.ports[*].nodePort}{\"\\n\"}{end}";

    @AutoClose
    private static ControlPlane cluster;

    @BeforeAll
    static void start() {
        Corpus.folder();
        cluster = new ControlPlane().withControllers();
    }

    @Tag("slow")
    @Test
    void aibrixUpgradesAlthoughThreeDefinitionsMoveToItsOtherDirectory() {
        try (var stack = new Stack(cluster)) {
            CorpusProgram.install(stack, "aibrix-v0.2.0");
            stack.given();
            stack.create(
                    "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: mine}, spec: {headGroupSpec: {rayStartParams: {}, template: {}}}}");
            String[] survivors = {
                "get",
                "crd/rayclusters.ray.io",
                "crd/rayjobs.ray.io",
                "crd/rayservices.ray.io",
                "raycluster/mine",
                "--output=jsonpath={.items[*].metadata.uid}"
            };
            String uids = stack.kubectl(survivors);
            List<String> services = cluster.kubectl("get", "services", "--all-namespaces", ADDRESSES)
                    .lines()
                    .toList();

            CorpusProgram.install(stack, "aibrix-v0.3.0");
            Reported report = Reported.preview(stack).exitedWith(0);
            Stack.Deployed deployed = stack.upAndReport();
            Run preview = deployed.preview();

            report.assertTrueOf(deployed.up());
            assertThat(report.actions())
                    .contains("moved CustomResourceDefinition/rayjobs.ray.io", "replaced Job/eg-gateway-helm-certgen");
            assertThat(report.markdown())
                    .as("Only details are cut")
                    .contains("In its schemas: ")
                    .doesNotContainPattern("\\d+ of \\d+ entr");

            assertThat(preview.changes())
                    .contains("create part0:rayjobs.ray.io", "delete part1:rayjobs.ray.io")
                    .anyMatch(change -> change.matches("replace .*/eg-gateway-helm-certgen"));
            assertThat(stack.kubectl(survivors)).isEqualTo(uids);
            assertThat(cluster.kubectl("get", "services", "--all-namespaces", ADDRESSES)
                            .lines())
                    .containsAll(services);
        }
    }

    @Test
    void ingressNginxUpgradesAndReplacesOnlyItsJobs() {
        try (var stack = new Stack(cluster)) {
            stack.directory(
                            "nginx",
                            Corpus.entry("ingress-nginx-v1.12.1").paths().get(0))
                    .set("skipAwait", "true");
            stack.given();
            String services = cluster.kubectl("get", "services", "--all-namespaces", ADDRESSES);

            stack.directory(
                            "nginx",
                            Corpus.entry("ingress-nginx-v1.13.3").paths().get(0))
                    .set("skipAwait", "true");
            Reported report = Reported.preview(stack).exitedWith(0);
            Stack.Deployed deployed = stack.upAndReport();
            Run preview = deployed.preview();

            report.assertTrueOf(deployed.up());
            assertThat(report.markdown()).containsOnlyOnce("`metadata.labels[\"app.kubernetes.io/version\"]`");

            assertThat(preview.changes())
                    .hasSize(18)
                    .filteredOn(change -> !change.startsWith("update "))
                    .containsExactly(
                            "replace nginx:analytics/ingress-nginx-admission-create",
                            "replace nginx:analytics/ingress-nginx-admission-patch");
            assertThat(cluster.kubectl("get", "services", "--all-namespaces", ADDRESSES))
                    .isEqualTo(services);
        }
    }
}
