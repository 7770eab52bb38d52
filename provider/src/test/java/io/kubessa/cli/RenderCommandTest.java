package io.kubessa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderCommandTest {
    @TempDir
    Path folder;

    private String file;

    @BeforeEach
    void writeManifests() throws IOException {
        file = Files.writeString(folder.resolve("app.yaml"), """
                {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
                """).toString();
    }

    @Test
    void printsInOrderWithSecretsMasked() {
        Invocation run = kubessa("render", file, "-n", "shop");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "app.yaml:3", "kind: Namespace", "app.yaml:1", "namespace: shop", "password: [secret]")
                .doesNotContain("hunter2");
        assertThat(run.err()).contains("--show-secrets");
        assertThat(kubessa("render", file, "--show-secrets").out()).contains("password: hunter2");
    }

    @Test
    void theDefaultNamespaceIsTheContexts() throws IOException {
        assertThat(kubessa("render", file).out()).contains("namespace: default");
        Files.writeString(folder.resolve("kubeconfig"), """
                current-context: c
                contexts: [{name: c, context: {cluster: c, namespace: team}}]
                clusters: [{name: c, cluster: {server: "https://127.0.0.1:1"}}]
                """);
        assertThat(kubessa("render", file).out()).contains("namespace: team");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            contexts: [{name: c        | kubeconfig:1: a bracket
            current-context: gone      | there is no context "gone"
            """)
    void aBrokenKubeconfigIsAnErrorWhereItWouldChooseTheNamespace(String kubeconfig, String cause) throws IOException {
        Files.writeString(folder.resolve("kubeconfig"), kubeconfig);

        Invocation run = kubessa("render", file);
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains(cause, "--namespace");
        assertThat(kubessa("render", file, "-n", "shop").exitCode()).isZero();
    }

    @Test
    void aFailurePrintsOneMessageAndNoObjects() {
        assertThat(kubessa("render", file, folder + "/missing"))
                .isEqualTo(new Invocation(1, "", "error: " + folder + "/missing: no such file. Check the path.\n"));
        assertThat(kubessa("render", folder + "/*.yml").exitCode()).isEqualTo(1);
    }

    @Test
    void helpAndVersionSucceedAndAWrongCommandLineExitsWithTwo() {
        assertThat(kubessa("--help").out()).contains("enable", "disable", "render");
        assertThat(kubessa("render", "--help").out()).contains("--show-secrets");
        assertThat(kubessa("--version").out()).matches("kubessa \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(kubessa("--version").exitCode()).isZero();
        assertThat(kubessa().exitCode()).isEqualTo(2);
        assertThat(kubessa("render").exitCode()).isEqualTo(2);
        assertThat(kubessa("rendr", file).exitCode()).isEqualTo(2);
    }

    private Invocation kubessa(String... arguments) {
        return Invocation.of(Map.of("KUBECONFIG", folder + "/kubeconfig"), arguments);
    }
}
