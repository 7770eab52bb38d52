package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Stack;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PatchTest {
    private static final String CONFIG_MAP_PATCH = "kubernetes:core/v1:ConfigMapPatch";

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aPatchHoldsItsFieldsAndNeverTheObject() {
        stack.kubectlWith(deployment("web"), "apply", "-f", "-");
        stack.kubectlWith(configMap("gone", "{a: b}"), "apply", "-f", "-");
        Declared web = stack.declare(
                "web",
                "kubernetes:apps/v1:DeploymentPatch",
                "{metadata: {name: web, labels: {patched: one}}, spec: {replicas: 3}}");
        stack.declare("gone", "kubernetes:core/v1:ConfigMapPatch", "{metadata: {name: gone}, data: {c: d}}");
        assertThat(stack.tryPreview().failed().output())
                .contains("spec.replicas: 2 => 3 (set by kubectl-client-side-apply)", "patchForce");

        web.remove("spec");
        stack.up();
        assertThat(stack.live("deployment/web", "metadata.labels")).isEqualTo("{\"patched\":\"one\"}");

        stack.kubectl("delete", "configmap/gone");
        web.annotate("pulumi.com/patchFieldManager", "mine").set("metadata.labels", "{other: two}");
        Stack.Deployed renamed = stack.upAndReport();
        assertThat(renamed.preview().output()).contains("A Patch never creates its target");
        assertThat(OldState.writers(stack.live("deployment/web")))
                .containsExactlyInAnyOrder("mine/Apply", "kubectl-client-side-apply/Update");

        stack.upWithoutPreview("--replace=" + stack.state("web").text("urn")).succeeded();
        assertThat(stack.live("deployment/web", "metadata.labels")).isEqualTo("{\"other\":\"two\"}");

        assertThat(stack.destroy().output()).contains("The fields of this Patch are released");
        assertThat(stack.live("deployment/web", "metadata.labels")).isEmpty();
        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("2");
        assertThat(stack.live("configmap/gone")).isEqualTo(Json.ABSENT);
    }

    @Test
    void aFieldThatMovesToAnotherPatchStays() {
        stack.kubectlWith(configMap("theirs", "{a: b}"), "apply", "-f", "-");
        stack.declare("old", CONFIG_MAP_PATCH, configMap("theirs", "{moves: here}"));
        Declared heir = stack.declare("heir", CONFIG_MAP_PATCH, configMap("theirs", "{c: d}"));
        stack.given();

        stack.remove("old");
        heir.set("data.moves", "here");

        assertThat(stack.up().output()).contains("takes a share in what another has set to the same value: data.moves");
        assertThat(stack.live("configmap/theirs", "data.moves")).isEqualTo("here");
    }

    @Test
    void aRenamedPatchKeepsTheFieldsOfItsManagerWhenTheOldOneGoesInALaterRun() {
        stack.kubectlWith(configMap("theirs", "{a: b}"), "apply", "-f", "-");
        stack.declare("old", CONFIG_MAP_PATCH, configMap("theirs", "{c: d}"))
                .annotate("pulumi.com/patchFieldManager", "mine");
        stack.given();
        stack.rename("old", "renamed");
        stack.upWithoutPreview("--target=**::renamed").succeeded();

        assertThat(stack.up().changes()).containsExactly("delete old");

        assertThat(stack.live("configmap/theirs", "data.c")).isEqualTo("d");
    }

    @Test
    void aPatchWhoseFieldsTheObjectNeedsSaysHowToLetGo() {
        stack.kubectlWith(deployment("web"), "apply", "-f", "-");
        stack.declare(
                        "image",
                        "kubernetes:apps/v1:DeploymentPatch",
                        "{metadata: {name: web}, spec: {template: {spec: {containers: [{name: app, image: 'shop:2'}]}}}}")
                .annotate("pulumi.com/patchForce", "true");
        stack.given();

        assertThat(stack.pulumi("destroy", "--yes", "--skip-preview").failed().output())
                .contains("image: Required value", "retainOnDelete");
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].image"))
                .isEqualTo("shop:2");
    }
}
