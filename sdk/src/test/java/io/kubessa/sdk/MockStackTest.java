package io.kubessa.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.pulumi.test.PulumiTest;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MockStackTest {
    private final KubessaMocks mocks = new KubessaMocks();

    @Test
    void aStackHasTheConfigurationOfItsFilesAndOfTheTest(@TempDir Path project) throws IOException {
        Files.writeString(
                project.resolve("Pulumi.yaml"),
                "{name: shop, config: {tier: {type: string, default: small}, size: 1, team: web}}");
        Files.writeString(
                project.resolve("Pulumi.prod.yaml"),
                "config: {'shop:size': 5, 'shop:hosts': [a, b], 'shop:token': {secure: v1}, 'aws:region': north}");

        var result = new MockStack(mocks, "prod", project)
                .config("team", "ops")
                .secret("password", "hunter2")
                .run(ctx -> {
                    var config = ctx.config();
                    ctx.export(
                            "all",
                            String.join(
                                    " ",
                                    ctx.projectName(),
                                    ctx.stackName(),
                                    config.require("tier"),
                                    "" + config.requireInteger("size"),
                                    config.require("team"),
                                    config.require("hosts"),
                                    config.get("token").orElse("none"),
                                    ctx.config("aws").require("region")));
                    ctx.export("password", config.requireSecret("password"));
                });

        assertThat(PulumiTest.extractValue(result.output("all")))
                .isEqualTo("shop prod small 5 ops [\"a\",\"b\"] none north");
        assertThat(PulumiTest.extractValue(result.output("password"))).isEqualTo("hunter2");
    }

    @Test
    void keysThatStartWithTwoUnderscoresAreDeployedAndLive() {
        var result = mocks.source(
                        "app", "{apiVersion: v1, kind: ConfigMap, metadata: {name: child}, data: {__init__.py: pass}}")
                .stack("dev")
                .run(ctx -> {
                    var own = new KubeResource<>(
                            "own",
                            new ConfigMapBuilder()
                                    .addToData("__main__.py", "run")
                                    .build());
                    var child = new ConfigFile(
                                    "app", ConfigFileArgs.builder().file("app").build())
                            .get(ConfigMap.class, "child");
                    ctx.export(
                            "own", own.live().applyValue(live -> live.getData().get("__main__.py")));
                    ctx.export(
                            "child",
                            child.live().applyValue(live -> live.getData().get("__init__.py")));
                });

        assertThat(PulumiTest.extractValue(result.output("own"))).isEqualTo("run");
        assertThat(PulumiTest.extractValue(result.output("child"))).isEqualTo("pass");
    }

    @Test
    void aKindWithoutAClassIsServedAndListed() {
        var result = mocks.onDeploy(
                        "a.io/v1", "Widget", widget -> widget.setAdditionalProperty("status", Map.of("phase", "Up")))
                .stack("dev")
                .run(ctx -> {
                    var widget = new KubeResource<>(
                            "widget", Manifest.yaml("{apiVersion: a.io/v1, kind: Widget, wiring: {volts: 230}}"));
                    new KubeResource<>("shop", new Namespace());
                    ctx.export("phase", widget.live().applyValue(live -> live.<String>get("status", "phase")));
                });

        assertThat(PulumiTest.extractValue(result.output("phase"))).isEqualTo("Up");
        assertThat(mocks.deployed()).extracting(HasMetadata::getKind).containsExactly("Widget", "Namespace");
        assertThat(mocks.deployed("a.io/v1", "Widget").get(0).<Integer>get("wiring", "volts"))
                .isEqualTo(230);
    }

    @Test
    void aMissingCommandIsNamed(@TempDir Path empty) {
        var stack = mocks.renderSources(empty.resolve("kubessa")).stack("dev");

        assertThatThrownBy(() -> stack.run(ctx -> new Directory(
                        "app", DirectoryArgs.builder().directory("app").build())))
                .hasMessageContaining("cannot start " + empty.resolve("kubessa"), "Install Kubessa");
    }
}
