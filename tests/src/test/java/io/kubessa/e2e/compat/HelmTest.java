package io.kubessa.e2e.compat;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("compat")
class HelmTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aReleaseThatIsAlreadyInStateIsRefusedUntouchedAndThenKeptOnTheOfficialPlugin() {
        // Helm sends protobuf, which the proxy does not carry.
        Scratch.write(
                stack.kubeconfig(),
                stack.cluster().kubeconfigFor(stack.cluster().server(), stack.namespace()));
        stack.env("HOME", Scratch.folder("home").toString());
        stack.write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}");
        stack.write("chart/templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: from-helm}\n");
        Declared settings = stack.declare("settings", configMap("settings", "{a: b}"));
        Declared release = stack.declare(
                "release",
                "kubernetes:helm.sh/v3:Release",
                "{name: release, chart: ./chart, namespace: %s, skipAwait: true}".formatted(stack.namespace()));
        stack.usePlugin(Toolchain.officialPlugin());
        stack.given();
        Json saved = withoutCiphertext(stack.state("release").get("outputs"));
        String uid = stack.live("configmap/from-helm", "metadata.uid");

        stack.usePlugin(Toolchain.PLUGIN);
        assertThat(stack.pulumi("refresh", "--yes", "--skip-preview").failed().output())
                .contains("Kubessa does not serve Helm", "docs/migrating.md#helm");
        assertThat(withoutCiphertext(stack.state("release").get("outputs"))).isEqualTo(saved);

        stack.set(
                "plugins.providers",
                "[{name: kubernetes, path: '%s', version: 4.999.0}, {name: kubernetes, path: '%s', version: 4.25.0}, {name: kubernetes, path: '%1$s'}]"
                        .formatted(Toolchain.PLUGIN, Toolchain.officialPlugin()));
        stack.declare("official", "pulumi:providers:kubernetes", "{}").option("version", "4.25.0");
        release.option("provider", "'${official}'").option("version", "4.25.0");
        settings.set("metadata.labels", "{by: kubessa}").option("version", "4.999.0");
        Run up = stack.upWithoutPreview().succeeded();

        assertThat(up.changes()).contains("update settings").allMatch(change -> change.startsWith("update "));
        assertThat(stack.state("settings").get("outputs").fields()).containsKey("__kubessa");
        assertThat(stack.live("configmap/from-helm", "metadata.uid")).isEqualTo(uid);
        stack.destroy();
        assertThat(stack.live("configmap/from-helm")).isEqualTo(Json.ABSENT);
    }

    /** Each run encrypts anew. */
    private static Json withoutCiphertext(Json state) {
        return state.rewrite(value -> value instanceof Obj object ? object.without("ciphertext") : value);
    }
}
