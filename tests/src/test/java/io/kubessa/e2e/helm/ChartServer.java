package io.kubessa.e2e.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.kubessa.e2e.edges.Authority;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A chart repository and an OCI registry on loopback, behind one login and a private authority. */
final class ChartServer implements AutoCloseable {
    private final Path folder = Scratch.folder("charts");
    private final Authority authority = new Authority();
    private final int registryPort = Scratch.freePort();
    private final HttpClient client = HttpClient.newHttpClient();
    private final String authorization;
    private final HttpsServer server;
    private final HttpServer plainServer;
    private final Process registry;

    ChartServer(String user, String password) {
        authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        registry = Scratch.start(new ProcessBuilder(
                        Toolchain.folder("registry").resolve("crane").toString(),
                        "registry",
                        "serve",
                        "--address",
                        "127.0.0.1:" + registryPort)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD));
        server = Scratch.unchecked(
                () -> HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50));
        server.setHttpsConfigurator(new HttpsConfigurator(authority.serverContext()));
        server.createContext("/", this::answer);
        server.start();
        plainServer = Scratch.unchecked(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50));
        plainServer.createContext("/", this::answer);
        plainServer.start();
        Awaitility.await()
                .ignoreExceptions()
                .until(() -> fromRegistry("GET", "/v2/").statusCode() == 200);
    }

    String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    /** The same with the login and without TLS, which Helm 3.14 never speaks to a registry on loopback. */
    String plainHost() {
        return "127.0.0.1:" + plainServer.getAddress().getPort();
    }

    /** The same registry without a login or TLS. */
    String openHost() {
        return "127.0.0.1:" + registryPort;
    }

    String authority() {
        return authority.rootPem();
    }

    /** Publishes the chart in this folder of the project, in both ways. */
    void publish(Stack stack, String chart, String version) {
        stack.helm(Charts.HELM_4, "package", chart, "--version=" + version, "--destination=" + folder)
                .succeeded();
        stack.helm(Charts.HELM_4, "repo", "index", folder.toString()).succeeded();
        stack.helm(
                        Charts.HELM_4,
                        "push",
                        folder.resolve(chart + "-" + version + ".tgz").toString(),
                        "oci://" + openHost() + "/charts",
                        "--plain-http")
                .succeeded();
    }

    @Override
    public void close() {
        server.stop(0);
        plainServer.stop(0);
        Scratch.kill(registry.toHandle());
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            Path file = folder.resolve(path.substring(1));
            if (!authorization.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"charts\"");
                exchange.sendResponseHeaders(401, -1);
            } else if (path.startsWith("/v2/")) {
                HttpResponse<byte[]> reply = fromRegistry(exchange.getRequestMethod(), path);
                Stream.of("Content-Type", "Content-Length", "Docker-Content-Digest")
                        .forEach(name -> reply.headers()
                                .firstValue(name)
                                .ifPresent(
                                        value -> exchange.getResponseHeaders().add(name, value)));
                send(exchange, reply.statusCode(), reply.body());
            } else {
                send(
                        exchange,
                        Files.isRegularFile(file) ? 200 : 404,
                        Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0]);
            }
        }
    }

    private static void send(HttpExchange exchange, int code, byte[] body) throws IOException {
        exchange.sendResponseHeaders(code, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    private HttpResponse<byte[]> fromRegistry(String method, String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + openHost() + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return Scratch.unchecked(() -> client.send(request, HttpResponse.BodyHandlers.ofByteArray()));
    }
}
