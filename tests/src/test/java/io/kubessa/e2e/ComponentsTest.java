package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.YamlText;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ComponentsTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void childrenHaveTheOfficialNamesOrderAndDependencies() {
        String fresh = stack.namespace() + "-fresh";
        stack.write(
                "manifests/objects.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: second
                  namespace: %s
                  creationTimestamp: null
                  annotations:
                    config.kubernetes.io/depends-on: /namespaces/%s/ConfigMap/first
                data:
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: %1$s, labels: null}, status: {}}
                ---
                %s
                """.formatted(fresh, stack.namespace(), configMap("first", "{on: 'yes'}")));
        stack.write("base/kustomization.yaml", "resources: [web.yaml]\n");
        stack.write("base/web.yaml", "---\n" + deployment("web"));
        stack.write("single.yaml", "---\n" + configMap("single", "{}"));
        stack.declare("group", "kubernetes:yaml/v2:ConfigGroup", "{files: ['manifests/*.yaml']}");
        stack.directory("base", "base")
                .set("namespace", fresh)
                .set("resourcePrefix", "p")
                .set("skipAwait", "true");
        stack.declare("file", "kubernetes:yaml/v2:ConfigFile", "{file: single.yaml, resourcePrefix: ''}")
                .option("dependsOn", "['${base}']");

        Stack.Deployed run = stack.upAndReport();

        assertThat(run.preview().changes())
                .containsExactlyInAnyOrder(
                        "create group:" + fresh,
                        "create group:" + fresh + "/second",
                        "create group:" + stack.namespace() + "/first",
                        "create p:" + fresh + "/web",
                        "create " + stack.namespace() + "/single");
        assertThat(run.up().writes())
                .extracting(write -> write.after().text("metadata", "name"))
                .containsSubsequence("first", "second")
                .containsSubsequence(fresh, "web", "single");
        assertThat(stack.state("p:" + fresh + "/web").text("urn"))
                .contains("::kubernetes:kustomize/v2:Directory$kubernetes:apps/v1:Deployment::");
        assertThat(Yaml.at(stack.state("p:" + fresh + "/web"), "inputs.metadata.annotations"))
                .contains("skipAwait");
        assertThat(Yaml.at(stack.state("file"), "dependencies")).contains("::base");
        assertThat(stack.state("group").get("outputs", "resources").items()).hasSize(3);
    }

    @Test
    void aDefinitionAndItsUsersInstallInOneRunAcrossComponentsWithOneWorker() {
        Obj definition = Yaml.parse(
                        widgetDefinition(
                                stack.apiGroup(),
                                "{type: object, properties: {size: {type: integer}, note: {type: string}, template: {type: object, properties: {metadata: {type: object}}}}}"))
                .asObj();
        definition = Yaml.path("spec.scope")
                .set(definition, Json.of("Cluster"))
                .with(
                        "status",
                        Yaml.parse("{acceptedNames: {kind: '', plural: ''}, conditions: null, storedVersions: null}"));
        stack.write(
                "users.yaml",
                "---\n"
                        + widget(
                                stack.apiGroup(),
                                "one",
                                "{size: 1, note: null, template: {metadata: {creationTimestamp: null}}}"));
        stack.write("types/kustomization.yaml", "resources: [definition.yaml]\n");
        stack.write("types/definition.yaml", YamlText.print(definition));
        stack.declare("a-users", "kubernetes:yaml/v2:ConfigFile", "{file: users.yaml}");
        stack.directory("z-types", "types");
        stack.configure("dryRunEverything", "true");

        assertThat(stack.up("--parallel=1").changes())
                .containsExactly("create a-users:one", "create z-types:widgets." + stack.apiGroup());

        assertThat(Yaml.at(stack.state("a-users:one"), "dependencies")).contains("z-types:widgets.");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec.size"))
                .isEqualTo("1");
    }

    @Test
    void aKindThatNothingBringsEndsInAnErrorAndTheNextRunFinishesTheJob() {
        stack.group("app", configMap("settings", "{}"), widget(stack.apiGroup(), "one", "{}"));
        assertThat(stack.upWithoutPreview().failed().output())
                .contains("serves no kind Widget in " + stack.apiGroup() + "/v1", "dependsOn");

        stack.group("types", widgetDefinition(stack.apiGroup()));

        assertThat(stack.up().changes())
                .containsExactly(
                        "create app:" + stack.namespace() + "/one", "create types:widgets." + stack.apiGroup());
    }

    @Test
    void theRenderedObjectsCanBeWrittenOutWhileDeploying() {
        stack.configure("renderedManifestsDirectory", "rendered");
        stack.group(
                "app",
                deployment("web"),
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: %s}}"
                        .formatted(stack.plant("rendered-password")));
        Path rendered = stack.folder().resolve("rendered/ConfigGroup-app.yaml");

        stack.preview();
        assertThat(Scratch.read(rendered))
                .contains("shop:1", "password", "namespace: " + stack.namespace())
                .doesNotContain("rendered-password");

        stack.group("app", deployment("other"));
        stack.given();
        assertThat(Scratch.read(rendered)).contains("name: other").doesNotContain("login");
        assertThat(stack.live("deployment/other").isPresent()).isTrue();
    }
}
