package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every release must open what earlier ones stored. Each file in {@code stored-state} holds a stack's state and its live
 * objects as one release left them. Never edit one: a release that changes a format adds its own, with
 * KUBESSA_STORE_STATE set to its version.
 */
class StoredStateTest {
    private static final Path SAMPLES = Toolchain.ROOT.resolve("tests/src/test/resources/stored-state");
    private static final String[] OBJECTS = {
        "crd/widgets.stored.example.com", "deployment/web", "secret/login", "configmap/shared", "configmap/theirs"
    };

    static Stream<Path> samples() throws IOException {
        if (System.getenv("KUBESSA_STORE_STATE") != null) {
            store(SAMPLES.resolve(System.getenv("KUBESSA_STORE_STATE") + ".json"));
        }
        return Files.list(SAMPLES).sorted();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aStoredStackIsUnchangedAndKnowsItsMarks(Path file) {
        Json sample = JsonText.parse(Scratch.read(file));
        try (var cluster = new ControlPlane();
                var stack = new Stack(cluster, "stored")) {
            declare(stack);
            // As from a backup: the objects have new uids, and only their marks say whose they are.
            for (Json object : sample.get("objects").items()) {
                String name = stack.kubectlWith(JsonText.print(object), "create", "--output=name", "-f", "-")
                        .strip();
                Json ownership = Obj.EMPTY.with(
                        "metadata", Obj.EMPTY.with("managedFields", object.get("metadata", "managedFields")));
                stack.kubectl("patch", name, "--type=merge", "--patch", JsonText.print(ownership));
            }
            String state = JsonText.print(sample.get("state"))
                    .replace(sample.text("cluster"), stack.live("namespace/kube-system", "metadata.uid"));
            Scratch.write(stack.stateFile(), state);

            assertThat(stack.preview().changes()).isEmpty();

            stack.remove("first");
            stack.given();
            assertThat(stack.live("configmap/shared").isPresent()).isTrue();
            stack.destroy();
            assertThat(stack.kubectl(Stream.concat(
                                            Stream.of("get", "--ignore-not-found", "--output=name"), Stream.of(OBJECTS))
                                    .toArray(String[]::new))
                            .strip())
                    .isEqualTo("configmap/theirs");
            assertThat(stack.live("configmap/theirs", "data")).isEqualTo("{\"a\":\"b\"}");
        }
    }

    private static void declare(Stack stack) {
        List<Declared> objects = List.of(
                stack.declare("types", widgetDefinition("stored.example.com")),
                stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true"),
                stack.declare(
                        "login",
                        "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: sample}}"),
                stack.declare("first", configMap("shared", "{a: b}")),
                stack.declare("second", configMap("shared", "{a: b}")));
        // This cluster has no garbage collector.
        objects.forEach(object -> object.annotate("pulumi.com/deletionPropagationPolicy", "background"));
        stack.declare("patch", "kubernetes:core/v1:ConfigMapPatch", "{metadata: {name: theirs}, data: {c: d}}");
    }

    private static void store(Path file) {
        try (var cluster = new ControlPlane();
                var stack = new Stack(cluster, "stored")) {
            stack.kubectl("create", "configmap", "theirs", "--from-literal=a=b");
            declare(stack);
            stack.given();
            Json objects = Json.array(Stream.of(OBJECTS)
                    .map(name -> stack.live(name).asObj())
                    .map(live -> live.without("status")
                            .with("metadata", live.get("metadata").asObj().without("uid", "resourceVersion"))));
            Json state = JsonText.parse(Scratch.read(stack.stateFile()))
                    .rewrite(value -> value instanceof Obj object
                            ? object.without("sourcePosition", "stackTrace", "plugins")
                            : value);
            Scratch.write(
                    file,
                    JsonText.print(Obj.EMPTY
                                    .with("cluster", stack.live("namespace/kube-system", "metadata.uid"))
                                    .with("objects", objects)
                                    .with("state", state))
                            + "\n");
        }
    }
}
