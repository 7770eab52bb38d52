package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RefreshAndImportTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aRefreshForgetsWhatIsGoneAcceptsAStrangerAndKeepsDriftInSight() {
        stack.declare("web", deployment("web"));
        stack.declare("gone", configMap("gone", "{}"));
        stack.declare("stranger", configMap("stranger", "{a: b}"));
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("rollout", "status", "deployment/web");
        stack.kubectl("delete", "configmap", "gone", "stranger");
        stack.kubectl("create", "configmap", "stranger", "--from-literal=a=c");

        assertThat(stack.refresh().writes()).isEmpty();

        assertThat(Yaml.at(stack.state("web"), "outputs.spec.replicas")).isEqualTo("5");
        assertThat(stack.up().changes()).containsExactly("create gone", "update stranger", "update web");
    }

    @Test
    void anImportGivesTheInputsThatSomeoneDeclared() {
        stack.kubectlWith(deployment("web"), "apply", "-f", "-");
        stack.kubectlWith(service("web"), "apply", "--server-side", "-f", "-");
        stack.kubectlWith(widgetDefinition(stack.apiGroup()), "create", "-f", "-");
        stack.kubectl("wait", "--for=condition=Established", "crd/widgets." + stack.apiGroup());
        stack.kubectlWith(widget(stack.apiGroup(), "one", "{size: 1}"), "create", "-f", "-");
        Declared web = stack.declare("web", deployment("web")).option("import", stack.namespace() + "/web");
        stack.declare("front", service("web")).option("import", stack.namespace() + "/web");

        assertThat(stack.upWithoutPreview().succeeded().writes()).isEmpty();
        web.set("spec.replicas", "3");
        assertThat(stack.up().changes()).containsExactly("update web");
        assertThat(OldState.writers(stack.live("deployment/web")))
                .singleElement()
                .asString()
                .endsWith("/Apply");

        stack.kubectlWith(deployment("other"), "apply", "-f", "-");
        stack.write("imports.json", """
                {"resources": [{"type": "kubernetes:apps/v1:Deployment", "name": "other", "id": "%s/other"},
                               {"type": "kubernetes:%s/v1:Widget", "name": "one", "id": "%1$s/one"}]}""".formatted(stack.namespace(), stack.apiGroup()));
        stack.pulumi("import", "--file=imports.json", "--yes", "--skip-preview", "--generate-code=false")
                .succeeded();
        assertThat(stack.state("other").get("inputs", "spec"))
                .isEqualTo(Yaml.parse(deployment("other")).get("spec"));
        assertThat(stack.state("other").get("inputs", "metadata").fields()).containsOnlyKeys("name", "namespace");
        assertThat(Yaml.at(stack.state("one"), "inputs.spec")).isEqualTo("{\"size\":1}");
    }
}
