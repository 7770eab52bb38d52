package io.kubessa.e2e.edges;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SourcesThroughPulumiTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aSourceThatBreaksDeletesNothing() throws IOException {
        var page = new AtomicReference<>(configMap("from-url"));
        HttpServer web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(page.get().getBytes(UTF_8));
            exchange.close();
        });
        web.start();
        try {
            stack.write("my files/a.yaml", "\uFEFF" + configMap("from-glob").replace("\n", "\r\n"));
            stack.write("base/kustomization.yaml", "resources: [a.yaml]");
            stack.write("base/a.yaml", configMap("from-directory"));
            stack.directory("directory", "base");
            stack.declare(
                    "group",
                    "kubernetes:yaml/v2:ConfigGroup",
                    "{files: ['my files/*.yaml', 'my files/*.yml', 'http://127.0.0.1:%d/a']}"
                            .formatted(web.getAddress().getPort()));
            assertThat(stack.upWithoutPreview().succeeded().output()).contains("my files/*.yml: matches no file");

            page.set("<html>Please log in</html>");
            stack.write("my files/a.yaml", configMap("{{ .Release.Name }}"));
            assertThat(stack.upWithoutPreview().failed().output())
                    .contains("an HTML page", "my files/a.yaml:4: this looks like a template");
            stack.remove("group");
            Scratch.delete(stack.folder().resolve("base"));
            assertThat(stack.upWithoutPreview().failed().output()).contains("base: no such directory");
            assertThat(stack.kubectl("get", "configmaps")).contains("from-url", "from-glob", "from-directory");
        } finally {
            web.stop(0);
        }
    }

    @Test
    void aCredentialPluginRunsOncePerCommandAndItsFailureIsShown() {
        Path login = stack.write("login", """
                #!/bin/sh
                [ -e logged-out ] && { echo 'Your session has expired.' >&2; exit 1; }
                echo run >>runs
                echo '{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", "status": {"token": "%s"}}'
                """.formatted(stack.plant(ControlPlane.ADMIN_TOKEN)));
        login.toFile().setExecutable(true);
        Scratch.write(
                stack.kubeconfig(),
                stack.cluster()
                        .kubeconfigFor(stack.cluster().server(), stack.namespace())
                        .replace(
                                "token: " + ControlPlane.ADMIN_TOKEN,
                                "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: '" + login + "'}"));
        stack.group("app", configMap("a"), configMap("b"), configMap("c"));
        stack.given();
        assertThat(stack.folder().resolve("runs")).hasContent("run");
        stack.write("logged-out", "");
        assertThat(stack.tryPreview().failed().output()).contains("Your session has expired.");
    }

    private static String configMap(String name) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n";
    }
}
