package io.kubessa.e2e.compat;

import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.e2e.helm.Charts;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("compat")
class OfficialSdksTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aProgramOnTheOfficialJavaSdkRunsUnchanged() {
        stack.runJava(OfficialJavaProgram.class, JavaProgram.locationOf(com.pulumi.kubernetes.Provider.class));
        stack.env("PASSWORD", stack.plant("password-from-java"));

        assertThat(stack.up().changes()).containsExactly("create address", "create front", "create login");

        assertThat(Yaml.at(stack.state("address"), "outputs.data.ip"))
                .isEqualTo(stack.live("service/" + stack.outputs().text("name"), "spec.clusterIP"));
    }

    /** It holds the v1 components, whose invokes only an SDK calls, and a Patch of a custom kind. */
    @Test
    void aProgramOnTheOfficialPythonSdkRunsUnchanged() {
        stack.write("types.yaml", "---\n" + widgetDefinition(stack.apiGroup()));
        for (String name : List.of("plain", "openapi")) {
            stack.write(name + "/web.yaml", "---\n" + deployment(name));
            stack.write(
                    name + "/patch.yaml",
                    "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {template: {spec: {containers: [{name: sidecar, image: 'proxy:1'}]}}}}"
                            .formatted(name));
            stack.write(
                    name + "/kustomization.yaml",
                    "resources: [web.yaml]\n"
                            + (name.equals("plain")
                                    ? "patches: [{path: patch.yaml}]\n"
                                    : "openapi: {path: schema.json}\n"));
        }
        stack.write("openapi/schema.json", "{\"definitions\": {}}");
        stack.kubectl("create", "configmap", "theirs", "--from-literal=a=b");
        Charts.write(stack, "shop", "{data: {}}");
        Charts.template(
                stack,
                "shop",
                "served",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .Release.Name }}-served'}, data: {a: '{{ .Capabilities.KubeVersion.Minor }} {{ .Capabilities.APIVersions.Has \"apps/v1/Deployment\" }}'}}");
        Charts.template(
                stack,
                "shop",
                "test",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: test, annotations: {helm.sh/hook: test}}}");
        stack.env("GROUP", stack.apiGroup());
        stack.env("NAMESPACE", stack.namespace());
        List<String> python = List.of(
                Toolchain.folder("python").resolveSibling("env/bin/python").toString(),
                Toolchain.ROOT
                        .resolve("tests/src/test/resources/official_sdk.py")
                        .toString());

        String output = Command.run(stack.process(python), "").succeeded().output();

        assertThat(output).contains("unchanged afterwards: True");
        assertThat(stack.live("deployment/plain", "spec.template.spec.containers"))
                .contains("proxy:1", "shop:1");
        assertThat(stack.live("deployment/plain", "spec.replicas")).isEqualTo("0");
        assertThat(stack.outputs().text("theirs")).isEqualTo("b");
        assertThat(Stream.of("older", "newer", "release")
                        .map(name -> stack.live("configmap/" + name + "-settings", "data.a")))
                .containsExactly("given", "asset", "release");
        assertThat(stack.live("configmap/older-served", "data.a")).isEqualTo(ControlPlane.minorVersion() + " true");
        assertThat(stack.live("configmap/test").isPresent()).isFalse();
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec"))
                .isEqualTo("{\"colour\":\"red\",\"size\":1}");

        stack.env("WITHOUT_PATCH", "true");
        Command.run(stack.process(python), "").succeeded();
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec")).isEqualTo("{\"size\":1}");
    }
}
