package io.kubessa.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.model.UserError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** Which proxy a request goes through, by kubectl's rules. */
public final class Proxies {
    private static final String AUTHORIZATION = "Proxy-Authorization";

    private record Server(Proxy.Type type, HttpUrl url) {}

    private final Function<HttpUrl, Optional<Server>> choice;

    private Proxies(Function<HttpUrl, Optional<Server>> choice) {
        this.choice = choice;
    }

    /** Follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY, in upper or else lower case. */
    public static Proxies fromEnvironment(Map<String, String> env) {
        return new Proxies(url -> {
            String name = url.isHttps() ? "HTTPS_PROXY" : "HTTP_PROXY";
            String address = variable(env, name);
            boolean direct = address.isEmpty() || NoProxy.covers(variable(env, "NO_PROXY"), url);
            return direct ? Optional.empty() : Optional.of(parse(address, name));
        });
    }

    static Proxies always(String address, String setting) {
        Optional<Server> server = Optional.of(parse(address, setting));
        return new Proxies(url -> server);
    }

    Optional<String> passwordFor(HttpUrl url) {
        return choice.apply(url).map(server -> server.url().password()).filter(password -> !password.isEmpty());
    }

    public void configure(OkHttpClient.Builder builder) {
        builder.proxySelector(new Selector());
        builder.proxyAuthenticator((route, response) -> {
            Request request = response.request();
            HttpUrl target = route == null ? request.url() : route.address().url();
            return choice.apply(target)
                    .map(Server::url)
                    .filter(proxy -> !proxy.username().isEmpty() && request.header(AUTHORIZATION) == null)
                    .map(proxy -> Credentials.basic(proxy.username(), proxy.password(), UTF_8))
                    .map(login ->
                            request.newBuilder().header(AUTHORIZATION, login).build())
                    .orElse(null);
        });
    }

    private static String variable(Map<String, String> env, String name) {
        String upper = env.getOrDefault(name, "");
        return (upper.isEmpty() ? env.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper).strip();
    }

    private static Server parse(String address, String setting) {
        int end = address.indexOf("://");
        String scheme = end < 0 ? "http" : address.substring(0, end).toLowerCase(Locale.ROOT);
        String rest = end < 0 ? address : address.substring(end + "://".length());
        boolean socks = scheme.equals("socks5") || scheme.equals("socks5h");
        HttpUrl url = HttpUrl.parse("http://" + rest);
        if (url == null || !(socks || scheme.equals("http"))) {
            throw new UserError(
                    setting
                            + " is not the address of a proxy that Kubessa can use. Write http://HOST:PORT or socks5://HOST:PORT.");
        }
        if (socks && !rest.matches(".*:[0-9]+/?")) {
            url = url.newBuilder().port(1080).build();
        }
        return new Server(socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, url);
    }

    private final class Selector extends ProxySelector {
        @Override
        public List<Proxy> select(URI uri) {
            return List.of(choice.apply(HttpUrl.get(uri.toString()))
                    .map(server -> new Proxy(
                            server.type(),
                            new InetSocketAddress(
                                    server.url().host(), server.url().port())))
                    .orElse(Proxy.NO_PROXY));
        }

        @Override
        public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {
            // There is no other proxy to try, and the caller gets the failure.
        }
    }
}
