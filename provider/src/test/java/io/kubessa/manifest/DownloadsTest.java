package io.kubessa.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.kubessa.common.Json;
import io.kubessa.common.Warnings;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadsTest {
    private static final String MANIFEST = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Cancellation cancellation = new Cancellation();
    private HttpServer server;
    private String host;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        host = "127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void followsARedirectToTheManifest() {
        assertThat(read("http://" + host + "/moved", Map.of()))
                .extracting(Manifest::origin)
                .containsExactly("http://" + host + "/moved:1");
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            /missing   | answered 404
            /page      | an HTML page
            /empty     | holds no objects
            /cut-short | cannot be fetched
            /loop      | redirected more than 10 times
            /cancel    | cancelled
            """)
    void anythingButAManifestIsAnErrorThatHidesTheCredentials(String path, String cause) {
        assertThatThrownBy(() -> read("http://me:hunter2@" + host + path + "?token=hunter3", Map.of()))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter");
    }

    @Test
    void aPasswordWithASlashIsNotShownThoughTheUrlDoesNotParse() {
        assertThatThrownBy(() -> read("http://me:hun/ter2@" + host + "/app.yaml", Map.of()))
                .hasMessageContainingAll("http://" + host + "/app.yaml: not a valid URL", "%2F");
        assertThat(Addresses.shown("http://" + host + "/app@v1/app.yaml")).contains(host + "/app@v1");
    }

    @Test
    void aLoginInTheUrlIsSentAndNotShown() {
        assertThat(read("http://me:pw@" + host + "/app.yaml?sig=abc", Map.of()))
                .extracting(Manifest::origin)
                .containsExactly("http://" + host + "/app.yaml?sig=[secret]:1");
        assertThat(requests).containsExactly("/app.yaml?sig=abc Basic bWU6cHc=");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP_PROXY", "http_proxy"})
    void goesThroughTheProxyOfTheEnvironment(String variable) {
        assertThat(read("http://manifests.invalid/app.yaml", Map.of(variable, host)))
                .hasSize(1);
        assertThat(requests).containsExactly("http://manifests.invalid/app.yaml null");
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            github.com/org/repo/base?ref=v1         | true
            git@example.com:org/repo                | true
            https://example.com/org/repo//base      | true
            https://example.com/org/repo.git        | true
            https://example.com/org/repo?ref=v1     | true
            https://example.com/app.yaml?ref=main   | false
            https://example.com/install             | false
            overlays/prod                           | false
            """)
    void tellsRepositoriesFromFiles(String source, boolean repository) {
        assertThat(Addresses.isRepository(source)).isEqualTo(repository);
    }

    private List<Manifest> read(String url, Map<String, String> env) {
        return new ManifestReader(false, env, new Warnings(), cancellation).group(List.of(url), Json.ABSENT, List.of());
    }

    private void answer(HttpExchange exchange) throws IOException {
        requests.add(
                exchange.getRequestURI() + " " + exchange.getRequestHeaders().getFirst("Authorization"));
        switch (exchange.getRequestURI().getPath()) {
            case "/app.yaml" -> send(exchange, 200, MANIFEST);
            case "/page" -> send(exchange, 200, "\n<!DOCTYPE html><html></html>");
            case "/empty" -> send(exchange, 200, "");
            case "/moved" -> redirect(exchange, "/app.yaml");
            case "/loop" -> redirect(exchange, "/loop");
            case "/cancel" -> cancellation.cancel();
            case "/cut-short" -> {
                exchange.sendResponseHeaders(200, 1000);
                exchange.getResponseBody().write(MANIFEST.getBytes(UTF_8));
                exchange.getResponseBody().flush();
                throw new IOException("The server drops the connection.");
            }
            default -> send(exchange, 404, "404: Not Found");
        }
    }

    private static void redirect(HttpExchange exchange, String location) throws IOException {
        exchange.getResponseHeaders().add("Location", location);
        send(exchange, 302, "");
    }

    private static void send(HttpExchange exchange, int code, String body) throws IOException {
        exchange.sendResponseHeaders(code, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }
}
