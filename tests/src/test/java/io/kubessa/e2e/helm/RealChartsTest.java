package io.kubessa.e2e.helm;

import static io.kubessa.e2e.helm.Charts.CHART;
import static io.kubessa.e2e.helm.Charts.RELEASE;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Reported;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other projects' charts, from their older to their newer version. Each preview is held against what then changed. */
@Order(2)
class RealChartsTest {
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {RELEASE, CHART})
    void fromOurOwnInstall(String type) {
        upgrade(type, Toolchain.PLUGIN);
    }

    @Tag("compat")
    @ParameterizedTest
    @ValueSource(strings = {RELEASE, CHART})
    void fromTheOfficialPluginsInstallAndBack(String type) {
        upgrade(type, Toolchain.officialPlugin());
    }

    /** One at a time, since the charts' CRD and cluster roles have fixed names. */
    private static synchronized void upgrade(String type, Path installer) {
        Path charts = Corpus.folder().resolve("charts");
        try (var stack = new Stack()) {
            // The webhook has no server here, and must not stand in the way of other tests' Ingresses.
            Declared ingress = stack.declare(
                    "ingress", type, """
                    {name: ingress, chart: '%s', values: {tcp: {}, controller: {tolerations: [], service: {type: ClusterIP},
                     ingressClassResource: {name: %s}, admissionWebhooks: {objectSelector: {matchLabels: {never: matches}}}}}}""".formatted(charts.resolve("ingress-nginx/4.12.1"), stack.namespace()));
            Declared dns = stack.declare(
                    "dns",
                    type,
                    "{name: dns, chart: '%s', values: {txtOwnerId: shop}}"
                            .formatted(charts.resolve("external-dns/1.15.2")));
            boolean official = !installer.equals(Toolchain.PLUGIN);
            stack.usePlugin(installer);
            stack.useProxy(!official);
            stack.given();
            stack.usePlugin(Toolchain.PLUGIN);
            stack.useProxy(true);
            Run unchanged = stack.preview();
            assertThat(unchanged.changes()).as(unchanged.output()).isEmpty();
            String uid = stack.live("deployment/ingress-ingress-nginx-controller", "metadata.uid");

            ingress.set("chart", Json.of(charts.resolve("ingress-nginx/4.13.3").toString()));
            dns.set("chart", Json.of(charts.resolve("external-dns/1.19.0").toString()));
            Reported report = Reported.preview(stack).exitedWith(0);
            Stack.Deployed deployed = stack.upAndReport();
            Run preview = deployed.preview();

            report.assertTrueOf(deployed.up());
            assertThat(preview.output())
                    .contains(
                            "controller:v1.12.1",
                            "controller:v1.13.3",
                            "external-dns:v0.19.0",
                            "dnsendpoints.externaldns.k8s.io");
            assertThat(stack.live("deployment/ingress-ingress-nginx-controller", "metadata.uid"))
                    .isEqualTo(uid);

            stack.usePlugin(installer);
            stack.useProxy(!official);
            if (official) {
                Run back = stack.upWithoutPreview().succeeded();
                assertThat(back.changes()).as(back.output()).allMatch(change -> change.startsWith("update "));
                assertThat(stack.live("deployment/ingress-ingress-nginx-controller", "metadata.uid"))
                        .isEqualTo(uid);
                System.out.println("Going back from a " + type + " made these changes: " + back.changes());
            }
            stack.destroy();
            assertThat(stack.live("deployment/dns-external-dns").isPresent()).isFalse();
            String crd = "customresourcedefinition/dnsendpoints.externaldns.k8s.io";
            assertThat(stack.live(crd).isPresent()).isEqualTo(type.equals(RELEASE));
            if (type.equals(RELEASE)) {
                stack.delete(crd);
            }
        }
    }
}
