package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IncompletePreviewTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void whatArrivesInTheSameRunIsPreviewedLocallyAndSaidOnce() {
        String fresh = stack.namespace() + "-fresh";
        stack.declare("namespace", "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(fresh));
        for (String name : List.of("one", "two")) {
            stack.declare(name, configMap(name, "{a: b}")).set("metadata.namespace", "'${namespace.metadata.name}'");
        }
        stack.declare("front", service("web"));
        stack.declare("address", configMap("address", "{ip: '${front.spec.clusterIP}'}"));
        stack.group(
                "app",
                widgetDefinition(stack.apiGroup()),
                widget(stack.apiGroup(), "one", "{}"),
                widget(stack.apiGroup(), "two", "{ip: '${front.spec.clusterIP}'}"));

        Run preview = stack.up();

        assertThat(preview.changes()).hasSize(8);
        assertThat(preview.output())
                .containsOnlyOnce("could not check objects in a namespace that does not exist yet")
                .containsOnlyOnce("could not check objects of a kind that it does not serve yet")
                .containsOnlyOnce("could not check values that are not known until the run");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/two", "spec.ip"))
                .isEqualTo(stack.live("service/web", "spec.clusterIP"));
    }

    @Test
    void anUnknownValueDoesNotHideWhatElseChanges() {
        Declared web = stack.declare("web", deployment("web"));
        Declared rank = stack.declare(
                "rank",
                "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: 1}"
                        .formatted(stack.namespace()));
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");

        stack.declare("front", service("web"));
        web.set("spec.template.spec.containers[0].env", "[{name: IP, value: '${front.spec.clusterIP}'}]");
        rank.set("description", "'${front.spec.clusterIP}'").set("value", "2");
        Run preview = stack.up();

        assertThat(preview.changes()).containsExactly("create front", "replace rank", "update web");
        assertThat(preview.output()).contains("spec.replicas: 5 => 2");
    }

    @Test
    void aUserWhoMayOnlyReadGetsTheBestLocalAnswer() {
        Declared web = stack.declare("web", deployment("web"))
                .set("spec.template.spec.containers[0].resources", "{limits: {cpu: 1000m}}");
        stack.declare("token", "{apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {a: bcdefg}}");
        Declared settings = stack.declare("settings", configMap("settings", "{a: b}"));
        stack.given();
        stack.kubectl("create", "rolebinding", "reader", "--clusterrole=view", "--user=" + stack.namespace());
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.proxy().actAs(stack.namespace());

        web.set("spec.template.spec.containers[0].image", "'shop:2'");
        settings.set("data.a", "c");
        stack.declare("front", service("web"));
        Run preview = stack.preview();

        assertThat(preview.changes()).containsExactly("create front", "replace settings", "update web");
        assertThat(preview.diff("web")).containsOnlyKeys("spec.replicas", "spec.template.spec.containers[0].image");
        assertThat(preview.output())
                .containsOnlyOnce("could not check changes that this user may not make")
                .contains("spec.replicas: 5 => 2 (changed by kubectl");
    }

    @Test
    void aClusterThatDoesNotExistYetCanBePreviewed() {
        stack.declare("web", deployment("web"));
        stack.group("app", configMap("settings", "{}"), widget("example.com", "one", "{}"));
        Scratch.write(
                stack.kubeconfig(),
                stack.cluster().kubeconfigFor("https://127.0.0.1:" + Scratch.freePort(), "default"));

        Run preview = stack.preview();

        assertThat(preview.changes()).hasSize(3);
        assertThat(preview.output()).containsOnlyOnce("could not check anything, since it does not answer");
    }

    @Test
    void aSchemaThatChangesInTheSameRunDoesNotFailItsUsers() {
        String schema = "{type: object, properties: {size: {type: integer}%s}}";
        stack.group("types", widgetDefinition(stack.apiGroup(), schema.formatted("")));
        Declared app = stack.group("app", widget(stack.apiGroup(), "one", "{size: 1}"));
        stack.given();

        app.set("objs[0].spec.colour", "red");
        assertThat(stack.tryPreview().failed().output())
                .contains(".spec.colour: field not declared in schema", "Correct the field's spelling");

        stack.group("types", widgetDefinition(stack.apiGroup(), schema.formatted(", colour: {type: string}")));
        Run preview = stack.up();
        assertThat(preview.output())
                .contains(
                        "custom resources whose definition changes in this run",
                        "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.colour: (none) => {\"type\":\"string\"}");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec.colour"))
                .isEqualTo("red");
    }

    @Test
    void aComponentReportsAllItsParseErrorsTogether() {
        stack.write("one.yaml", "kind: ConfigMap\nmetadata: {name: a}\n");
        stack.write("two.yaml", "apiVersion: v1\nkind: [\n");
        stack.declare("app", "kubernetes:yaml/v2:ConfigGroup", "{files: ['*o*.yaml', missing.yaml]}");

        assertThat(stack.tryPreview().failed().output()).contains("one.yaml:1", "two.yaml:", "missing.yaml");
    }
}
