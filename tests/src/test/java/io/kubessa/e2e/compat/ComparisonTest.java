package io.kubessa.e2e.compat;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The README's table: the same story on each plugin. */
@Tag("compat")
@ParameterizedClass(name = "official: {0}")
@ValueSource(booleans = {true, false})
@Order(2)
class ComparisonTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Parameter
    private boolean official;

    @BeforeEach
    void choosePlugin() {
        stack.usePlugin(official ? Toolchain.officialPlugin() : Toolchain.PLUGIN);
    }

    @Test
    void aPreviewAfterKubectlScale() {
        web();
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        assertThat(stack.preview().changes()).hasSize(official ? 0 : 1);
    }

    @Test
    void aMisspeltField() {
        stack.group("app", deployment("web").replace("replicas", "replicaz")).set("skipAwait", "true");
        Run up = stack.upWithoutPreview();
        if (official) {
            up.succeeded();
            assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("1");
        } else {
            assertThat(up.failed().output()).contains("replicaz");
        }
    }

    @Test
    void aResourceGetsAnotherPulumiName() {
        stack.declare("before", configMap("settings", "{a: b}"));
        stack.given();
        String uid = stack.live("configmap/settings", "metadata.uid");
        stack.rename("before", "after");
        stack.given();
        assertThat(stack.kubectl("get", "configmap/settings", "--ignore-not-found", "-ojsonpath={.metadata.uid}"))
                .isEqualTo(official ? "" : uid);
    }

    @Test
    void aMistypedSelectorWithoutAPreview() {
        Declared web = web();
        stack.given();
        web.set("spec.selector.matchLabels.app", "wbe");
        stack.upWithoutPreview().failed();
        Json live = stack.live("deployment/web");
        assertThat(live.isPresent()
                        && !live.get("metadata", "deletionTimestamp").isPresent())
                .isEqualTo(!official);
    }

    @Test
    void anUpdateAfterKubectlRolloutRestart() {
        Declared web = web();
        stack.given();
        stack.kubectl("rollout", "restart", "deployment/web");
        web.set("spec.replicas", "3");
        stack.given();
        assertThat(stack.kubectl("get", "deployment/web", "--output=yaml").contains("restartedAt"))
                .isEqualTo(!official);
    }

    @Test
    void aSwitchToRecreate() {
        Declared web = web();
        stack.given();
        web.set("spec.strategy", "{type: Recreate}");
        Run up = stack.upWithoutPreview();
        if (official) {
            assertThat(up.failed().output()).contains("rollingUpdate: Forbidden");
        } else {
            up.succeeded();
            assertThat(stack.live("deployment/web", "spec.strategy.type")).isEqualTo("Recreate");
        }
    }

    @Test
    void aSecretInsideAConfigGroup() {
        stack.write("password", "compared-password");
        stack.set("variables.password", "{'fn::secret': {'fn::readFile': ./password}}");
        stack.group("app", configMap("settings", "{password: '${password}'}"));
        stack.given();
        assertThat(stack.live("configmap/settings", "data.password")).isEqualTo("compared-password");
        assertThat(Scratch.read(stack.stateFile()).contains("compared-password"))
                .isEqualTo(official);
    }

    @Test
    void aStackLeavesClientSideApply() {
        web();
        stack.usePlugin(Toolchain.officialPlugin());
        stack.configure("enableServerSideApply", "false");
        stack.given();
        choosePlugin();
        stack.configure("enableServerSideApply", "true");
        stack.given();
        assertThat(OldState.writers(stack.live("deployment/web")))
                .containsExactly("pulumi-kubernetes/" + (official ? "Update" : "Apply"));
    }

    @Test
    void anOverlayAfterADirectoryWithASchemaOfItsOwn() {
        stack.write("schema/kustomization.yaml", "{openapi: {path: schema.json}, resources: [objects.yaml]}");
        stack.write("schema/schema.json", "{\"definitions\": {}}");
        stack.write("schema/objects.yaml", "---\n" + configMap("settings", "{a: b}"));
        stack.write("overlay/web.yaml", "---\n" + deployment("web"));
        stack.write("overlay/kustomization.yaml", """
                resources: [web.yaml]
                patches:
                - patch: |
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata: {name: web}
                    spec: {template: {spec: {containers: [{name: sidecar, image: "sidecar:1"}]}}}
                """);
        stack.directory("schema", "schema");
        stack.directory("overlay", "overlay").set("skipAwait", "true").option("dependsOn", "['${schema}']");
        stack.given();
        assertThat(stack.live("deployment/web")
                        .get("spec", "template", "spec", "containers")
                        .items())
                .hasSize(official ? 1 : 2);
    }

    private Declared web() {
        return stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true");
    }
}
