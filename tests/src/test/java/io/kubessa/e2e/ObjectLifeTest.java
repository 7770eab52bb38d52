package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ObjectLifeTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void anAppIsCreatedChangedAndDestroyed() {
        Declared web = stack.declare("web", deployment("web"));
        stack.declare("front", service("web"));
        stack.declare("settings", "{apiVersion: v1, kind: ConfigMap, data: {mode: fast}}");
        stack.declare("generated", "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: cache-}}");
        stack.declare("types", widgetDefinition(stack.apiGroup()));
        stack.set(
                "outputs.keeps",
                "'${types.spec.versions[0].schema.openAPIV3Schema.properties.spec.x_kubernetes_preserve_unknown_fields}'");
        stack.set("outputs.address", "${front.spec.clusterIP}");
        assertThat(stack.up().changes())
                .containsExactly("create front", "create generated", "create settings", "create types", "create web");
        assertThat(stack.outputs().get("keeps")).isEqualTo(Json.of(true));
        assertThat(stack.outputs().text("address")).isEqualTo(stack.live("service/web", "spec.clusterIP"));
        assertThat(stack.state("settings").text("id")).matches(stack.namespace() + "/settings-[0-9a-f]{8}");
        assertThat(stack.state("generated").text("id")).matches(stack.namespace() + "/cache-[0-9a-f]{5}");
        assertThat(stack.state("web").get("outputs").fields())
                .containsKeys("__inputs", "__initialApiVersion", "__fieldManager", "__kubessa", "status");
        assertThat(JsonText.print(stack.live("deployment/web"))).doesNotContain("last-applied");

        web.set("spec.template.spec.containers", "[{name: proxy, image: 'proxy:1'}, {name: app, image: 'shop:2'}]");
        Stack.Deployed change = stack.upAndReport();
        assertThat(change.preview().diff("web"))
                .isEqualTo(Map.of(
                        "spec.template.spec.containers[0]", "add", "spec.template.spec.containers[1].image", "update"));
        assertThat(change.preview().output())
                .contains("spec.template.spec.containers[name=app].image: \"shop:1\" => \"shop:2\"");
        assertThat(change.up().writes())
                .singleElement()
                .satisfies(write -> assertThat(write.request().path()).endsWith("/deployments/web"));

        stack.destroy();
        assertThat(stack.kubectl("get", "deployments,services,configmaps", "--output=name"))
                .isEqualToIgnoringWhitespace("configmap/kube-root-ca.crt");
    }

    @Test
    void namesAndValuesStayText() {
        String name = stack.namespace() + ":a b?watch&x#y";
        stack.declare(
                        "role",
                        "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: '%s'}}"
                                .formatted(name))
                .annotate("a/b", "declared");
        stack.declare("text", configMap("text", "{}")).set("data.a", Json.of("x\u0085\u2028\u007f\uD83D\uDE00"));
        stack.given();
        stack.kubectl("annotate", "--overwrite", "clusterrole/" + name, "a/b=<{%fg 1%}>red");

        assertThat(stack.up().output()).contains("%fg 1%}>red");

        assertThat(stack.live("configmap/text", "data.a")).isEqualTo("x\u0085\u2028\u007f\uD83D\uDE00");
        stack.declare("escape", configMap("'..'", "{}"));
        assertThat(stack.tryPreview().failed().output()).contains("\"..\" cannot be a name");
    }

    @Test
    void aPinnedNodePortSurvivesRepeatedRunsAndAnUpdate() {
        Declared service = stack.declare("web", service("web"))
                .set("spec.type", "NodePort")
                .set("spec.ports[0].nodePort", "30080");
        stack.up();
        Json first = stack.live("service/web");

        assertThat(stack.upWithoutPreview().succeeded().writes()).isEmpty();
        service.set("spec.ports[0].targetPort", "8080");
        assertThat(stack.up().diff("web")).containsOnlyKeys("spec.ports[0].targetPort");

        Json last = stack.live("service/web");
        assertThat(Yaml.at(last, "spec.ports[0].nodePort")).isEqualTo("30080");
        assertThat(last.get("spec", "clusterIP")).isEqualTo(first.get("spec", "clusterIP"));
        assertThat(last.get("metadata", "uid")).isEqualTo(first.get("metadata", "uid"));
    }
}
