package io.kubessa.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.kubessa.common.UserError;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    private static final String EXEC =
            "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./login, installHint: Get it from IT.}";

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final List<String> masked = new CopyOnWriteArrayList<>();
    private final Set<String> revoked = ConcurrentHashMap.newKeySet();
    private HttpServer server;

    @TempDir
    Path folder;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String token = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                    .replace("Bearer ", "");
            seen.add(token);
            exchange.sendResponseHeaders(revoked.contains(token) ? 401 : 200, -1);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void parallelRequestsShareOneRunOfThePluginAndOneRenewal() throws Exception {
        Connection connection = withPlugin(counting("2999-01-01T00:00:00Z"));
        assertThat(folder.resolve("runs")).doesNotExist();
        assertThat(inParallel(connection)).containsOnly(200);
        assertThat(seen).containsOnly("token-1");
        revoked.add("token-1");
        assertThat(inParallel(connection)).containsOnly(200);
        assertThat(masked).containsExactly("token-1", "token-2");
    }

    @Test
    void anExpiredTokenIsRenewedBeforeItIsSent() throws IOException {
        Connection connection = withPlugin(counting("2001-01-01T00:00:00+02:00"));
        get(connection);
        get(connection);
        assertThat(seen).containsExactly("token-1", "token-2");
    }

    @Test
    void aRequestIsRepeatedOnlyOnceAfterA401() throws IOException {
        revoked.addAll(List.of("token-1", "token-2", "fixed"));
        assertThat(get(withPlugin(counting("")))).isEqualTo(401);
        assertThat(get(open("token: fixed"))).isEqualTo(401);
        assertThat(seen).containsExactly("token-1", "token-2", "fixed");
    }

    @Test
    void aFailingPluginShowsItsStderrAndNothingIsSent() throws IOException {
        Connection connection = withPlugin("echo hunter2; echo 'Your SSO session has expired' >&2; exit 3");
        assertThatThrownBy(() -> get(connection))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("user \"me\"", "./login", "exit code 3", "Your SSO session has expired")
                .hasMessageNotContaining("hunter2");
        assertThat(seen).isEmpty();
    }

    @Test
    void outputThatIsNoCredentialIsNotQuoted() {
        for (String output : List.of("hunter2", "{\"status\": {\"token\": hunter2", "")) {
            assertThatThrownBy(() -> get(withPlugin("echo '" + output + "'")))
                    .hasMessageContaining("the credential plugin")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void secretsAmongThePluginsVariablesAreMasked() throws IOException {
        withPlugin(counting(""));
        get(open(EXEC.replace(
                "command:",
                "env: [{name: AWS_PROFILE, value: prod}, {name: AWS_SECRET_ACCESS_KEY, value: hunter2}], command:")));
        assertThat(masked).containsExactly("hunter2", "token-1");
    }

    @Test
    void aPasswordIsSentAsBasicAndMasked() throws IOException {
        get(open("username: me, password: pw"));
        assertThat(seen).containsExactly("Basic bWU6cHc=");
        assertThat(masked).containsExactly("pw", "bWU6cHc=");
    }

    @Test
    void aValidOidcTokenIsSent() throws IOException {
        get(
                open(
                        "auth-provider: {name: oidc, config: {id-token: a.eyJleHAiOjk5OTk5OTk5OTl9.c, refresh-token: hunter2}}"));
        assertThat(seen).containsExactly("a.eyJleHAiOjk5OTk5OTk5OTl9.c");
        assertThat(masked).contains("hunter2");
    }

    @Test
    void aMissingPluginShowsItsInstallHint() {
        assertThatThrownBy(() -> get(open(EXEC))).hasMessageContainingAll("was not found", "Get it from IT.");
    }

    @Test
    void aRotatedTokenFileIsReadAgainAfterA401() throws IOException {
        Files.writeString(folder.resolve("token"), "old\n");
        Connection connection = open("tokenFile: token");
        Files.writeString(folder.resolve("token"), "new\r\n");
        revoked.add("old");
        assertThat(get(connection)).isEqualTo(200);
        assertThat(masked).containsExactly("old", "new");
    }

    @Test
    void noCredentialCrossesANetworkInClear() throws IOException {
        assertThat(get(open("server: 'http://cluster.invalid', proxy-url: '" + address() + "'", "token: hunter2")))
                .isEqualTo(200);
        assertThat(seen).containsExactly("null");
    }

    private static String counting(String expiry) {
        return """
                runs=$(dirname "$0")/runs
                echo >>"$runs"
                echo 'A remark on stderr is no failure.' >&2
                printf '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential",
                  "status": {"token": "token-%d", "expirationTimestamp": "EXPIRY"}}' "$(grep -c '' "$runs")"
                """.replace("EXPIRY", expiry);
    }

    private Connection withPlugin(String script) throws IOException {
        Files.writeString(folder.resolve("login"), "#!/bin/sh\n" + script)
                .toFile()
                .setExecutable(true);
        return open(EXEC);
    }

    private Connection open(String user) throws IOException {
        return open("server: '" + address() + "'", user);
    }

    private Connection open(String cluster, String user) throws IOException {
        Path file = Files.writeString(folder.resolve("config"), """
                current-context: c
                contexts: [{name: c, context: {cluster: c, user: me}}]
                clusters: [{name: c, cluster: {%s}}]
                users: [{name: me, user: {%s}}]
                """.formatted(cluster, user));
        return Connection.open(
                new KubeconfigChoice(file.toString(), "", ""),
                Map.of("PATH", System.getenv("PATH")),
                new Cancellation(),
                masked::add);
    }

    private String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static List<Integer> inParallel(Connection connection) throws Exception {
        var threads = Executors.newCachedThreadPool();
        var codes = new CopyOnWriteArrayList<Integer>();
        for (var call : threads.invokeAll(Collections.<Callable<Integer>>nCopies(16, () -> get(connection)))) {
            codes.add(call.get());
        }
        threads.shutdown();
        return codes;
    }

    private static int get(Connection connection) throws IOException {
        try (Response response = connection
                .client()
                .newCall(new Request.Builder().url(connection.server()).build())
                .execute()) {
            return response.code();
        }
    }
}
