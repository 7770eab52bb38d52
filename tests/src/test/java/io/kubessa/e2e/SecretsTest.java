package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import io.kubessa.e2e.fixture.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The stack itself fails any command whose output or state holds a planted secret. */
class SecretsTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void secretsStayHiddenThroughChangeDriftAndRefreshWhileTheirNeighboursShow() {
        stack.configure("enableSecretMutable", "true");
        Declared login = stack.declare(
                "login",
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: %s, password: %s}}"
                        .formatted(stack.plant("plain-in-the-program"), stack.secret("first-password")));
        Declared web = stack.declare("web", deployment("web"))
                .set(
                        "spec.template.spec.containers[0].env",
                        "[{name: MODE, value: fast}, {name: TOKEN, value: %s}]".formatted(stack.secret("first-token")));
        Declared objs = stack.group(
                "objs", configMap("in-objs", "{key: %s, open: visible}".formatted(stack.secret("secret-in-objs"))));
        stack.declare(
                "text",
                "kubernetes:yaml/v2:ConfigGroup",
                "{yaml: %s}"
                        .formatted(stack.secret(
                                "---\n" + configMap("in-yaml", "{key: " + stack.plant("secret-in-yaml") + "}"))));
        stack.up();
        stack.patchAs(
                "kubectl-edit",
                "secret/login",
                "{stringData: {user: %s, extra: %s}}"
                        .formatted(stack.plant("edited-by-hand"), stack.plant("added-by-hand")));
        stack.kubectl("set", "env", "deployment/web", "TOKEN=" + stack.plant("token-set-by-hand"));
        stack.patchAs(
                "kubectl-edit", "configmap/in-yaml", "{data: {key: %s}}".formatted(stack.plant("yaml-edited-by-hand")));
        stack.kubectl(
                "annotate",
                "deployment/web",
                "kubectl.kubernetes.io/last-applied-configuration={\"old\":\"" + stack.plant("secret-in-last-applied")
                        + "\"}");
        stack.refresh();

        login.set("stringData.password", stack.secret("second-password"));
        web.set("spec.template.spec.containers[0].env[0].value", "slow");
        objs.set("objs[0].data.key", stack.secret("second-in-objs"));
        Run preview = stack.up();

        assertThat(preview.output())
                .contains(
                        "data.password: [secret] => [secret]",
                        "data.user: [secret] => [secret] (changed by kubectl-edit)")
                .contains("env[name=MODE].value: \"fast\" => \"slow\"", "env[name=TOKEN].value: [secret] => [secret]");
        assertThat(Yaml.at(stack.state("web"), "outputs.spec.template.spec.containers[0].env[0].value"))
                .isEqualTo("slow");
        assertThat(stack.live("configmap/in-yaml", "data.key")).isEqualTo("secret-in-yaml");
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env[1].value"))
                .isEqualTo("first-token");
        stack.destroy();
    }

    @Test
    void aResourceAndAPatchOfItsObjectKeepEachOthersSecrets() {
        Declared web = stack.declare("web", deployment("web"))
                .set(
                        "spec.template.spec.containers[0].env",
                        "[{name: A, value: %s}]".formatted(stack.secret("secret-of-the-resource")));
        stack.declare(
                "patch",
                "kubernetes:apps/v1:DeploymentPatch",
                "{metadata: {name: '${web.metadata.name}'}, spec: {template: {spec: {containers: [{name: app, env: [{name: B, value: %s}]}]}}}}"
                        .formatted(stack.secret("secret-of-the-patch")));
        stack.given();

        web.set("spec.replicas", "1");
        stack.given();
        stack.refresh();

        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env"))
                .contains("secret-of-the-resource", "secret-of-the-patch");

        // The renamed resource meets the secret before the engine has shown it the old state.
        // A reader comes after both.
        stack.remove("patch");
        stack.rename("web", "shop");
        web.remove("spec.template.spec.containers[0].env")
                .set("spec.template.spec.containers[0].args", "[%s]".formatted(stack.secret("secret-of-the-heir")));
        stack.declare("reader", "kubernetes:apps/v1:Deployment", "{}").get("'${shop.id}'");
        stack.given();
        assertThat(Yaml.at(stack.state("reader"), "outputs.spec.template.spec.containers[0].args"))
                .contains("ciphertext");
    }

    @Test
    void aPatchOrAReadThroughAnotherProviderKeepsTheHoldersSecret() {
        stack.declare("settings", configMap("settings", "{a: %s}".formatted(stack.secret("secret-of-the-holder"))));
        stack.declare("second", "pulumi:providers:kubernetes", "{enablePatchForce: true}");
        stack.declare("patch", "kubernetes:core/v1:ConfigMapPatch", configMap("'${settings.metadata.name}'", "{b: c}"))
                .option("provider", "'${second}'");
        stack.declare("reader", "kubernetes:core/v1:ConfigMap", "{}")
                .get("'${settings.id}'")
                .option("provider", "'${second}'");
        stack.given();
        stack.refresh();

        assertThat(Yaml.at(stack.state("patch"), "outputs.data")).contains("ciphertext");
    }

    @Test
    void patchesOfAStrangersObjectKeepEachOthersSecretsUnderAnyManagerName() {
        stack.kubectlWith(configMap("theirs", "{open: text}"), "apply", "-f", "-");
        String type = "kubernetes:core/v1:ConfigMapPatch";
        Declared first = stack.declare("first", type, configMap("theirs", "{a: one}"));
        stack.declare("second", type, configMap("theirs", "{b: %s}".formatted(stack.secret("secret-of-the-second"))))
                .option("dependsOn", "['${first}']");
        stack.declare("named", type, configMap("theirs", "{c: %s}".formatted(stack.secret("secret-of-the-named"))))
                .annotate("pulumi.com/patchFieldManager", "mine")
                .option("dependsOn", "['${first}']");
        stack.given();

        first.set("data.a", "two");
        stack.up();
        first.set("data.c", "placeholder");

        assertThat(stack.tryPreview().failed().output()).contains("data.c: [hidden] => [secret] (set by mine)");
    }

    @Test
    void aKubeconfigThatIsGivenAsTextIsEncrypted() {
        Path kubeconfig = Scratch.write(
                Scratch.folder("kubeconfig").resolve("text"),
                Scratch.read(stack.kubeconfig()) + "\n# " + stack.plant("secret-in-a-kubeconfig"));
        stack.declare(
                "cluster", "pulumi:providers:kubernetes", "{kubeconfig: {'fn::readFile': '%s'}}".formatted(kubeconfig));
        stack.declare("settings", configMap("settings", "{}")).option("provider", "'${cluster}'");

        stack.up();

        assertThat(Yaml.at(stack.state("cluster"), "inputs.kubeconfig")).contains("ciphertext");
    }

    @Test
    void aKubeconfigThatWasStoredInClearIsEncryptedByTheNextRun() {
        String text = Scratch.read(stack.kubeconfig()) + "\n# stored-in-clear";
        stack.declare(
                "cluster",
                "pulumi:providers:kubernetes",
                "{kubeconfig: {'fn::readFile': '%s'}}"
                        .formatted(Scratch.write(Scratch.folder("kubeconfig").resolve("text"), text)));
        stack.given();
        // As the official plugin stores it. Not planted: the engine's own events hold the old state.
        Scratch.write(
                stack.stateFile(),
                JsonText.print(JsonText.parse(Scratch.read(stack.stateFile()))
                        .rewrite(value -> value.get("kubeconfig").unwrapped() instanceof Obj
                                ? value.asObj().with("kubeconfig", text)
                                : value)));

        assertThat(stack.upWithoutPreview().succeeded().output()).doesNotContain("stored-in-clear");
        assertThat(Scratch.read(stack.stateFile())).doesNotContain("stored-in-clear");
    }

    @Test
    void aMisspeltSecretIsNotShown() {
        stack.group(
                "app",
                "{apiVersion: v1, kind: secret, metadata: {name: kind}, data: {a: %s}}"
                        .formatted(stack.plant("under-a-misspelt-kind")),
                "{apiVersion: v1, kind: Secret, metadata: {name: key}, stringdata: {a: %s}}"
                        .formatted(stack.plant("under-a-misspelt-key")));

        assertThat(stack.tryPreview().failed().output()).contains(".stringdata: field not declared in schema");
    }

    @Test
    void aValueThatBecomesSecretLeavesTheStateInClearNoMore() {
        Declared web =
                stack.declare("web", deployment("web")).set("spec.template.spec.containers[0].args", "[was-in-clear]");
        stack.given();

        // Not planted: the engine itself reports the old state, in which the value was no secret.
        web.set("spec.template.spec.containers[0].args[0]", "{'fn::secret': was-in-clear}");

        assertThat(stack.upWithoutPreview().succeeded().writes()).isEmpty();
        assertThat(Scratch.read(stack.stateFile())).doesNotContain("was-in-clear");
    }

    @Test
    void errorsKeepTheirCauseAndLoseTheValuesThatTheServerEchoes() {
        stack.declare(
                "pod",
                "{apiVersion: v1, kind: Pod, metadata: {name: pod, annotations: {pulumi.com/skipAwait: 'true'}}, spec: {containers: [{name: app, image: app, env: [{name: A, value: %s}]}]}}"
                        .formatted(stack.secret("secret-in-a-pod")));
        stack.given();

        stack.declare(
                        "edit",
                        "kubernetes:core/v1:PodPatch",
                        "{metadata: {name: pod, annotations: {pulumi.com/patchForce: 'true'}}, spec: {containers: [{name: app, env: [{name: A, value: %s}]}]}}"
                                .formatted(stack.secret("secret-in-a-patch")))
                .option("dependsOn", "['${pod}']");
        stack.declare("label", configMap("label", "{}"))
                .set("metadata.labels.a", stack.secret("not a <label> \"value\""));
        stack.declare("space", configMap("space", "{}"))
                .set("metadata.labels.a", stack.secret(stack.plant("before-a-space") + "\u00a0"));
        stack.declare("typed", deployment("typed")).set("spec.replicas", stack.secret("secret-for-a-number"));
        stack.declare("denied", configMap("denied", "{a: %s}".formatted(stack.secret("secret-for-a-webhook"))));
        stack.plant("label> ");
        try (var webhook = new Webhook(stack, object -> "[]")) {
            Run invalid = stack.upWithoutPreview("--continue-on-error", "--exclude=**::denied")
                    .failed();
            assertThat(invalid.output())
                    .contains(
                            "pod updates may not change fields",
                            "metadata.labels: Invalid value: \"[secret]\"",
                            "spec.replicas: expected numeric");

            Stream.of("edit", "space", "label", "typed").forEach(stack::remove);
            webhook.deny(object -> "no " + object.text("data", "a") + " here");
            assertThat(stack.tryPreview().failed().output()).contains("denied the request: no [secret] here");
        }
    }

    @Test
    void anImportedOrReadSecretIsEncrypted() {
        for (String name : List.of("imported", "read")) {
            stack.kubectlWith(
                    "{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {a: %s}}"
                            .formatted(name, stack.plant("secret-of-" + name)),
                    "apply",
                    "-f",
                    "-");
            stack.kubectl(
                    "annotate",
                    "secret/" + name,
                    "tool/original=" + stack.plant("an-encoded-copy-of-" + name.repeat(16)),
                    "tool/short=was secret-of-" + name);
        }
        stack.declare("read", "kubernetes:core/v1:Secret", "{}").get(stack.namespace() + "/read");
        stack.set("outputs.data", "'${read.data}'");
        stack.given();

        stack.pulumi(
                        "import",
                        "kubernetes:core/v1:Secret",
                        "imported",
                        stack.namespace() + "/imported",
                        "--yes",
                        "--diff",
                        "--generate-code=false")
                .succeeded();

        assertThat(Yaml.at(stack.state("imported"), "inputs.data")).contains("ciphertext");
        assertThat(Yaml.at(stack.outputs(), "data")).contains("ciphertext");
    }
}
