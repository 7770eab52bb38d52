package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Example;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.fixture.Yaml;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two promises, held against a build of the last release: its stacks open whole, and its programs keep working. */
@Order(2)
class ReleasedVersionTest {
    /** The examples name their namespaces, and today's have the same ones on the shared cluster. */
    @AutoClose
    private static final ControlPlane EXAMPLES =
            new ControlPlane().withControllers().withNode();

    @Test
    void aStackThatItDeployedIsUnchangedSurvivesRenamesAndIsDestroyedWhole() {
        try (var stack = new Stack()) {
            List<String> objects = deployWithTheRelease(stack);
            List<String> uids = uids(stack, objects);
            assertThat(uids).doesNotContain("");

            stack.usePlugin(Toolchain.PLUGIN);
            assertThat(stack.preview().changes()).isEmpty();
            Run unchanged = stack.upWithoutPreview().succeeded();
            assertThat(unchanged.changes()).isEmpty();
            assertThat(unchanged.requests()).noneMatch(ApiProxy.Request::isWrite);

            List.of("web", "task", "space", "login", "app", "first").forEach(name -> stack.rename(name, "new-" + name));
            assertThat(stack.up().changes()).contains("create new-web", "delete web");
            assertThat(uids(stack, objects)).isEqualTo(uids);
            assertThat(stack.live("deployment/web", "metadata.generation")).isEqualTo("1");

            stack.destroy();
            assertThat(objects).noneMatch(object -> stack.live(object).isPresent());
            assertThat(stack.live("configmap/theirs", "data")).isEqualTo("{\"a\":\"b\"}");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "web-app, shop, deployment/web",
        "custom-resource, '', backups.example.kubessa.io/nightly",
        "patch, billing, hpa/api"
    })
    void itsJavaExamplesCompileAgainstTodaysSdkAndDeploy(String name, String namespace, String object) {
        try (var stack = new Stack(EXAMPLES)) {
            Example example = example(name).copyTo(stack);
            if (name.equals("patch")) {
                EXAMPLES.kubectl(
                        "apply", "-f", example.folder().resolve("theirs.yaml").toString());
            }
            stack.runJava(example.mainClass(), example.compile());

            stack.given();

            assertThat(EXAMPLES.live(namespace.isEmpty() ? stack.namespace() : namespace, object)
                            .isPresent())
                    .isTrue();
        }
    }

    @Test
    void aJavaProjectUpgradesItsPluginAndThenItsSdk() {
        try (var stack = new Stack(EXAMPLES)) {
            Example example = example("kustomize").copyTo(stack);
            stack.runJava(example.mainClass(), example.compile(Toolchain.releasedSdk()), Toolchain.releasedSdk());
            stack.usePlugin(Toolchain.releasedPlugin());
            stack.given();

            stack.usePlugin(Toolchain.PLUGIN);
            assertThat(stack.preview().changes()).isEmpty();

            stack.runJava(example.mainClass(), example.compile());
            stack.set("config.mirror", "mirror.example.com/");
            assertThat(stack.upWithoutPreview().succeeded().changes())
                    .hasSize(2)
                    .allMatch(change -> change.matches("update .*/frontend"));
            assertThat(Yaml.at(
                            EXAMPLES.live("staging", "deployment/frontend"), "spec.template.spec.containers[0].image"))
                    .startsWith("mirror.example.com/");
        }
    }

    @Test
    void itsYamlExampleDeploys() {
        try (var stack = new Stack(EXAMPLES)) {
            example("yaml").declareIn(stack);

            stack.given();

            assertThat(EXAMPLES.live("site", "configmap/" + stack.outputs().text("pages"))
                            .isPresent())
                    .isTrue();
        }
    }

    /** Gives the objects that the stack holds. */
    private static List<String> deployWithTheRelease(Stack stack) {
        String namespace = stack.namespace() + "-bare";
        stack.create(configMap("theirs", "{a: b}"));
        stack.declare("web", deployment("web"));
        stack.declare("task", job("task"));
        stack.declare("space", "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(namespace));
        stack.declare(
                "login",
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: %s}}"
                        .formatted(stack.secret("released-password")));
        stack.group(
                        "app",
                        service("web"),
                        widgetDefinition(stack.apiGroup()),
                        widget(stack.apiGroup(), "one", "{size: 1}"))
                .set("objs[2].metadata.annotations", "{pulumi.com/deletionPropagationPolicy: background}");
        stack.declare("first", configMap("shared", "{a: b}"));
        stack.declare("second", configMap("shared", "{a: b}"));
        stack.declare("patch", "kubernetes:core/v1:ConfigMapPatch", "{metadata: {name: theirs}, data: {c: d}}");
        stack.usePlugin(Toolchain.releasedPlugin());
        stack.given();
        assertThat(stack.live("configmap/theirs", "data.c")).isEqualTo("d");
        return List.of(
                "deployment/web",
                "job/task",
                "namespace/" + namespace,
                "secret/login",
                "service/web",
                "crd/widgets." + stack.apiGroup(),
                "widgets." + stack.apiGroup() + "/one",
                "configmap/shared");
    }

    private static List<String> uids(Stack stack, List<String> objects) {
        return objects.stream()
                .map(object -> stack.live(object, "metadata.uid"))
                .toList();
    }

    private static Example example(String name) {
        return new Example(Toolchain.releasedExamples().resolve(name));
    }
}
