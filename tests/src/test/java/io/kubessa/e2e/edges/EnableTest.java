package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EnableTest {
    private static final String PROJECT = """
            name: app
            runtime: yaml # a note
            resources:
              settings:
                type: kubernetes:core/v1:ConfigMap
                properties: {metadata: {name: settings}, data: {a: b}}
            """;

    @AutoClose
    private final Stack stack = new Stack();

    private final Path file = stack.handOverProjectFile();

    @Test
    void theProjectFindsKubessaByItsHomeAndSaysSoWhereItIsMissing() {
        Scratch.write(file, PROJECT);
        kubessa("enable").succeeded();
        stack.env("PATH", Toolchain.folder("pulumi").toString());
        assertThat(stack.tryPreview().failed().output()).contains("This project uses Kubessa, which is not installed");
        stack.env("PATH", Toolchain.path());
        stack.env("KUBESSA_HOME", Toolchain.PLUGIN.toString());
        assertThat(stack.preview().changes()).containsExactly("create settings");
        kubessa("disable").succeeded();
        assertThat(file).hasContent(PROJECT);
    }

    @Test
    void helmResourcesInTheStateOnlyDrawAWarningWhereHelmIsMissing() {
        Scratch.write(file, PROJECT);
        String urn = "urn:pulumi:" + stack.stackName() + "::app::kubernetes:helm.sh/v3:Release::redis";
        Path state = stack.write("state.json", """
                {"version": 3, "deployment": {"manifest": {"time": "2026-01-01T00:00:00Z", "magic": "", "version": ""},
                 "resources": [{"urn": "%s", "type": "kubernetes:helm.sh/v3:Release", "custom": true, "id": "default/redis"}]}}
                """.formatted(urn));
        stack.pulumi("stack", "import", "--file=" + state).succeeded();
        stack.env("PATH", Toolchain.folder("pulumi").toString());
        assertThat(kubessa("enable", "--stack=mistyped").failed().stderr()).contains("mistyped");
        assertThat(file).hasContent(PROJECT);
        assertThat(kubessa("enable").succeeded().output()).contains(urn, "need the helm program", "Enabled Kubessa");

        stack.env("PATH", Toolchain.path());
        assertThat(kubessa("enable").succeeded().output()).doesNotContain(urn);
        Command.run(
                        stack.process(List.of(
                                Toolchain.folder("shellcheck")
                                        .resolve("shellcheck")
                                        .toString(),
                                ".kubessa/pulumi-resource-kubernetes")),
                        "")
                .succeeded();
    }

    @Test
    @Tag("compat")
    void aProjectThatKeptTheOfficialPluginForItsReleaseKeepsWorkingAndThenMovesIt() {
        stack.installOfficialPlugin();
        stack.write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}");
        stack.write("chart/templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: from-helm}\n");
        String program = PROJECT.replace("resources:\n", """
                resources:
                  kubessa:
                    type: pulumi:providers:kubernetes
                    defaultProvider: true
                  official:
                    type: pulumi:providers:kubernetes
                    options: {version: 4.25.0}
                  release:
                    type: kubernetes:helm.sh/v3:Release
                    properties: {name: release, chart: ./chart, namespace: %s, skipAwait: true}
                    options: {provider: "${official}", version: 4.25.0}
                """.formatted(stack.namespace()));
        Scratch.write(file, program);
        stack.useProxy(false);
        stack.env("KUBESSA_HOME", Toolchain.PLUGIN.toString());
        Command.run(
                        stack.process(
                                List.of(Toolchain.releasedPlugin() + "/kubessa", "enable", "--keep-official=4.25.0")),
                        "")
                .succeeded();
        assertThat(kubessa("enable").succeeded().output()).contains("already enabled");
        stack.given();
        String uid = stack.live("configmap/from-helm", "metadata.uid");
        assertThat(stack.state("settings").get("outputs").fields()).containsKey("__kubessa");
        assertThat(stack.state("release").get("outputs").fields()).doesNotContainKey("__kubessa");

        kubessa("disable").succeeded();
        assertThat(file).hasContent(program);
        assertThat(stack.folder().resolve(".kubessa")).doesNotExist();
        kubessa("enable").succeeded();
        assertThat(stack.upWithoutPreview().succeeded().changes()).isEmpty();
        assertThat(stack.live("configmap/from-helm", "metadata.uid")).isEqualTo(uid);
        stack.destroy();
        assertThat(stack.live("configmap/from-helm").isPresent()).isFalse();
    }

    private Command kubessa(String... arguments) {
        return Command.run(stack.kubessaProcess(List.of(arguments)), "");
    }
}
