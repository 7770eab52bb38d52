package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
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

    private final Stack stack = new Stack();
    private final Path file = stack.handOverProjectFile();

    @AfterEach
    void close() {
        stack.close();
    }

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
    void aHelmReleaseInTheStateStopsTheSwitchUntilTheUserChooses() {
        Scratch.write(file, PROJECT);
        String urn = "urn:pulumi:" + stack.stackName() + "::app::kubernetes:helm.sh/v3:Release::redis";
        Path state = stack.write("state.json", """
                {"version": 3, "deployment": {"manifest": {"time": "2026-01-01T00:00:00Z", "magic": "", "version": ""},
                 "resources": [{"urn": "%s", "type": "kubernetes:helm.sh/v3:Release", "custom": true, "id": "default/redis"}]}}
                """.formatted(urn));
        stack.pulumi("stack", "import", "--file=" + state).succeeded();
        assertThat(kubessa("enable").failed().stderr()).contains(urn, "--keep-official", "docs/migrating.md#helm");
        assertThat(kubessa("enable", "--stack=mistyped").failed().stderr()).contains("mistyped");
        assertThat(file).hasContent(PROJECT);

        assertThat(kubessa("enable", "--keep-official=4.25.0").succeeded().output())
                .contains(urn, "Enabled Kubessa");
        String shellcheck = Toolchain.folder("shellcheck").resolve("shellcheck").toString();
        Command.run(
                        stack.process(List.of(
                                shellcheck,
                                ".kubessa/pulumi-resource-kubernetes",
                                ".kubessa/official/pulumi-resource-kubernetes")),
                        "")
                .succeeded();
    }

    @Test
    @Tag("compat")
    void theOfficialPluginKeepsAReleaseWhileKubessaServesTheRest() throws IOException {
        Path plugins = Path.of(
                stack.process(List.of()).environment().get("PULUMI_HOME"), "plugins/resource-kubernetes-v4.25.0");
        Files.createSymbolicLink(
                Files.createDirectories(plugins).resolve("pulumi-resource-kubernetes"),
                Toolchain.officialPlugin().resolve("pulumi-resource-kubernetes"));
        stack.write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}");
        stack.write("chart/templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: from-helm}\n");
        Scratch.write(file, PROJECT.replace("resources:\n", """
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
                """.formatted(stack.namespace())));
        // Helm sends protobuf, which the fixture's proxy does not carry.
        Scratch.write(
                stack.kubeconfig(),
                stack.cluster().kubeconfigFor(stack.cluster().server(), stack.namespace()));
        stack.env("HOME", Scratch.folder("home").toString());
        stack.env("KUBESSA_HOME", Toolchain.PLUGIN.toString());
        kubessa("enable", "--keep-official=4.25.0").succeeded();
        stack.given();
        assertThat(stack.live("configmap/from-helm").isPresent()).isTrue();
        assertThat(stack.state("settings").get("outputs").fields()).containsKey("__kubessa");
        stack.destroy();
        assertThat(stack.live("configmap/from-helm").isPresent()).isFalse();
    }

    private Command kubessa(String... arguments) {
        return Command.run(
                stack.process(Stream.concat(Stream.of(Toolchain.PLUGIN + "/kubessa"), Stream.of(arguments))
                        .toList()),
                "");
    }
}
