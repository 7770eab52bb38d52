package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MigrationTest {
    private static final String FIELD_REF =
            "[{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: OLD, value: old}]";

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aV3ClientSideStackIsHandedOverWithoutRollingAPod() {
        var old = new OldState(stack);
        Declared web = stack.declare("web", deployment("web"))
                .set("spec.template.spec.containers[0].image", "'shop:latest'")
                .set("spec.template.spec.containers[0].env", FIELD_REF)
                .set("spec.template.spec.containers[0].resources", "{limits: {cpu: 1000m}}");
        old.add("web", OldState.labelled(JsonText.print(web.properties())), "pulumi-resource-kubernetes.exe", "", true);
        String secret =
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: someone, old: value}}";
        Declared login = stack.declare("login", secret);
        old.add("login", OldState.labelled(secret), "pulumi-kubernetes", "pulumi-kubernetes", true);
        Declared front = stack.declare("front", service("web")).set("spec.ports[1]", "{name: old, port: 81}");
        old.add(
                "front",
                OldState.labelled(JsonText.print(front.properties())),
                "pulumi-resource-kubernetes",
                "pulumi-kubernetes-0a1b2c3d",
                true);
        String generated = "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: cache-}}";
        stack.declare("generated", generated);
        old.add("generated", OldState.labelled(generated), "pulumi-kubernetes", "pulumi-kubernetes", false);
        stack.kubectl("label", "deployment/web", "team=blue");
        Json before = stack.live("deployment/web");

        front.remove("spec.ports[1]");
        Run preview = stack.up();

        assertThat(preview.changes()).containsExactly("update front", "update generated", "update login", "update web");
        assertThat(preview.output())
                .contains(
                        "handed over from pulumi-resource-kubernetes.exe",
                        "last-applied annotation is removed",
                        "spec.ports[port=81,protocol=TCP]");
        assertThat(preview.diff("web")).isEmpty();
        Json after = stack.live("deployment/web");
        assertThat(after.get("spec")).isEqualTo(before.get("spec"));
        assertThat(Yaml.at(after, "metadata.annotations")).isEqualTo("{\"deployment.kubernetes.io/revision\":\"1\"}");
        assertThat(OldState.writers(after))
                .hasSize(2)
                .contains("kubectl-label/Update")
                .anyMatch(writer -> writer.matches("pulumi-kubernetes/app/" + stack.stackName() + "/[0-9a-f.]+/Apply"));
        assertThat(OldState.writers(stack.live("secret/login"))).containsExactly("pulumi-kubernetes/Apply");
        assertThat(stack.live("service/web", "spec.ports")).doesNotContain("81");

        stack.configure("enableSecretMutable", "true");
        web.remove("spec.template.spec.containers[0].env[1]");
        login.remove("stringData.old");
        stack.up();
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env"))
                .doesNotContain("OLD");
        assertThat(stack.live("secret/login").get("data").fields()).containsOnlyKeys("user");
    }

    @Test
    void anObjectThatALaterOfficialPluginCreatedByPostIsHandedOverAtItsNextChange() {
        var old = new OldState(stack);
        Declared web = stack.declare("web", deployment("web")).set("spec.template.spec.containers[0].env", FIELD_REF);
        old.add("web", JsonText.print(web.properties()), "pulumi-kubernetes", "pulumi-kubernetes-0a1b2c3d", false);
        assertThat(stack.preview().changes()).isEmpty();

        stack.rename("web", "shop");
        assertThat(stack.tryPreview().failed().output())
                .contains("already exists, written by", "pulumi-kubernetes", "kubessa.io/adopt");
        assertThat(stack.upWithoutPreview("--continue-on-error").failed().writes())
                .isEmpty();

        stack.rename("shop", "web");
        web.remove("spec.template.spec.containers[0].env[1]");
        assertThat(stack.up().diff("web")).containsOnlyKeys("spec.template.spec.containers[0].env[1]");
        assertThat(OldState.writers(stack.live("deployment/web"))).containsExactly("pulumi-kubernetes-0a1b2c3d/Apply");
    }

    @Test
    void anUnmarkedObjectCanBeRenamedOnceTheUserAgrees() {
        var old = new OldState(stack);
        old.add(
                "settings",
                configMap("settings", "{a: one, stale: key}"),
                "pulumi-kubernetes",
                "pulumi-kubernetes",
                false);
        String uid = stack.live("configmap/settings", "metadata.uid");

        stack.declare("renamed", configMap("settings", "{a: two}")).annotate("kubessa.io/adopt", "true");

        assertThat(stack.up().output()).contains("falls back to its default: data.stale.");
        assertThat(stack.live("configmap/settings", "metadata.uid")).isEqualTo(uid);
        assertThat(stack.live("configmap/settings", "data")).isEqualTo("{\"a\":\"two\"}");
    }

    @Test
    void aRefreshBetweenTheHalvesOfAReplacementLosesNoUnmarkedObject() {
        new OldState(stack)
                .add("settings", configMap("settings", "{a: b}"), "pulumi-kubernetes", "pulumi-kubernetes", false);
        stack.declare("settings", configMap("settings", "{a: b}"));
        stack.configure("upsertExistingObjects", "true");
        stack.declare("broken", deployment("broken")).set("spec.replicas", "-1").option("dependsOn", "['${settings}']");
        stack.upWithoutPreview("--replace=**::settings").failed();
        assertThat(stack.state())
                .filteredOn(resource -> resource.flag("delete"))
                .hasSize(1);

        stack.remove("broken");
        stack.refresh();
        stack.given();

        assertThat(stack.live("configmap/settings", "data.a")).isEqualTo("b");
    }

    @Test
    void inputsThatOnlyClientSideApplyTookFailBeforeAnyWrite() {
        var old = new OldState(stack);
        Declared repeated = stack.declare("repeated", deployment("repeated"))
                .set("spec.template.spec.containers[0].env", "[{name: A, value: one}, {name: A, value: two}]");
        old.add("repeated", JsonText.print(repeated.properties()), "pulumi-kubernetes", "pulumi-kubernetes", false);
        Declared misspelt = stack.declare("misspelt", deployment("misspelt")).set("spec.replics", "3");
        old.add("misspelt", JsonText.print(misspelt.properties()), "pulumi-kubernetes", "pulumi-kubernetes", false);

        stack.tryPreview().failed();
        Run up = stack.upWithoutPreview("--continue-on-error").failed();

        assertThat(up.writes()).isEmpty();
        assertThat(up.output())
                .contains(
                        "duplicate entries for key [name=\"A\"]",
                        "remove one of them",
                        ".spec.replics: field not declared in schema",
                        "or remove it");
    }

    @Test
    void whatKubectlInstalledIsTakenOverWithConsent() {
        String object =
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, labels: {old: label}}, data: {a: one, dropped: key}}";
        stack.kubectlWith(object.formatted("applied"), "apply", "-f", "-");
        stack.kubectlWith(object.formatted("served"), "apply", "--server-side", "-f", "-");
        stack.kubectlWith(object.formatted("created"), "create", "-f", "-");
        stack.kubectlWith(deployment("web"), "apply", "-f", "-");
        stack.patchAs("autoscaler", "deployment/web", "{spec: {replicas: 5}}");
        stack.patchAs("operator", "configmap/applied", "{data: {theirs: stays}}");
        Declared app = stack.group(
                "app",
                configMap("applied", "{a: two}"),
                configMap("served", "{a: two}"),
                configMap("created", "{a: two}"),
                deployment("web"));
        assertThat(stack.tryPreview().failed().output())
                .containsPattern("already exists, written by .*kubectl")
                .contains("`adopt` on its component", "upsertExistingObjects");

        app.set("adopt", "true");
        Run preview = stack.up();

        assertThat(preview.output())
                .contains(
                        "is adopted in place",
                        "data.a: \"one\" => \"two\"",
                        "data.dropped: \"key\" => (none)",
                        "spec.replicas: 5 => 2 (changed by autoscaler)");
        assertThat(stack.live("configmap/applied", "data")).isEqualTo("{\"a\":\"two\",\"theirs\":\"stays\"}");
        assertThat(stack.live("configmap/applied", "metadata.annotations")).isEmpty();
        assertThat(stack.live("configmap/served", "data")).isEqualTo("{\"a\":\"two\"}");
        assertThat(stack.live("configmap/created", "data")).isEqualTo("{\"a\":\"two\",\"dropped\":\"key\"}");
        assertThat(stack.live("configmap/created", "metadata.labels.old")).isEqualTo("label");
        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("5");
    }

    @Test
    void anObjectWithoutManagedFieldsStillLosesWhatTheProgramDrops() {
        Declared settings =
                stack.declare("settings", configMap("settings", "{}")).set("metadata.labels", "{kept: a, dropped: b}");
        stack.given();
        stack.kubectl("patch", "configmap/settings", "--type=merge", "--patch={\"metadata\":{\"managedFields\":[{}]}}");

        settings.set("metadata.labels", "{kept: c}");

        assertThat(stack.up().diff("settings")).containsOnlyKeys("metadata.labels.kept", "metadata.labels.dropped");
    }
}
