package io.kubessa.sdk.guide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.pulumi.Context;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.KubessaMocks;
import io.kubessa.sdk.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Outside the SDK's package, since an error leaves out the lines of that. */
class MistakesTest {
    private static final String APP = "{apiVersion: v1, kind: Secret, metadata: {name: db}}";

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake(
                        "The nearest is \"replicas\"",
                        "set(\"spec.replica\"",
                        ctx -> Manifest.of(new Deployment()).set("spec.replica", 1)),
                mistake("in the resource \"web\"", "set(\"date\"", ctx -> {
                    var manifest = Manifest.build(refs -> new ConfigMap());
                    manifest.set("date", 1);
                    new KubeResource<>("web", manifest);
                }),
                mistake("in the resource \"big\"", "new KubeResource<>(\"big\"", ctx -> {
                    var manifest = Manifest.of(new ConfigMap()).set("data.n", later(Long.MAX_VALUE));
                    ctx.export("name", new KubeResource<>("big", manifest).name());
                }),
                mistake("Directory \"app\" has no Secret bd", "get(Secret.class", ctx -> {
                    var app = new Directory("app", app().build());
                    ctx.export("name", app.get(Secret.class, "bd").name());
                }),
                mistake("Directory \"app\" has no Secret bd", "transform(Secret.class, \"bd\"", ctx -> {
                    var args = app().transform(Secret.class, "bd", db -> {});
                    new Directory("app", args.build());
                }),
                mistake("Secret db from app threw java.lang.NullPointerException", "getType().length()", ctx -> {
                    Consumer<Secret> broken = db -> db.getType().length();
                    new Directory("app", app().transform(Secret.class, broken).build());
                }),
                mistake("The program threw java.lang.NumberFormatException", "Integer.parseInt(text)", ctx -> {
                    var port = later("eighty").applyValue(text -> Integer.parseInt(text));
                    new KubeResource<>("web", Manifest.of(new Deployment()).set("spec.replicas", port));
                }),
                mistake(
                        "Missing required configuration variable",
                        "require(\"absent\")",
                        ctx -> ctx.config().require("absent")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeEndsInAFewLinesThatLeadToIt(String says, String code, Consumer<Context> program) throws IOException {
        var stack = new KubessaMocks().source("app", APP).stack("dev");

        var message = catchThrowable(() -> stack.run(program)).getMessage();

        var line = Pattern.compile("\\(MistakesTest.java:(\\d+)\\)").matcher(message);
        assertThat(message).contains(says).containsPattern(line.pattern()).doesNotContain("com.pulumi.deployment");
        assertThat(message.lines()).hasSizeLessThan(8);
        assertThat(Files.readAllLines(Path.of("src/test/java/io/kubessa/sdk/guide/MistakesTest.java"))
                        .get(Integer.parseInt(
                                        line.results().findFirst().orElseThrow().group(1))
                                - 1))
                .contains(code);
    }

    private static Arguments mistake(String says, String code, Consumer<Context> program) {
        return Arguments.of(says, code, program);
    }

    private static DirectoryArgs.Builder app() {
        return DirectoryArgs.builder().directory("app");
    }

    private static <T> Output<T> later(T value) {
        return Output.of(new CompletableFuture<T>().completeOnTimeout(value, 50, TimeUnit.MILLISECONDS));
    }
}
