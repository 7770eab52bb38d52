package io.kubessa.e2e.edges;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.kubessa.e2e.fixture.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Serves one repository on loopback by Git's smart protocol, which the shallow fetches of Kustomize need. */
final class GitServer implements AutoCloseable {
    private final HttpServer server;
    private final Path repository;

    GitServer(Path repository) throws IOException {
        this.repository = repository;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(
                "/team/app.git/info/refs",
                exchange -> uploadPack(
                        exchange, "advertisement", "001e# service=git-upload-pack\n0000", "--advertise-refs"));
        server.createContext(
                "/team/app.git/git-upload-pack", exchange -> uploadPack(exchange, "result", "", "--no-strict"));
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/team/app.git";
    }

    private void uploadPack(HttpExchange exchange, String type, String preamble, String flag) throws IOException {
        Process git =
                Scratch.start(new ProcessBuilder("git", "upload-pack", "--stateless-rpc", flag, repository.toString()));
        try (OutputStream input = git.getOutputStream()) {
            exchange.getRequestBody().transferTo(input);
        }
        exchange.getResponseHeaders().add("Content-Type", "application/x-git-upload-pack-" + type);
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(preamble.getBytes(UTF_8));
        git.getInputStream().transferTo(exchange.getResponseBody());
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
