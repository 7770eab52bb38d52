package io.kubessa.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.UserError;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/** A proxy, chosen by kubectl's rules. */
public final class ProxyServer {
    private static final String AUTHORIZATION = "Proxy-Authorization";
    private static final int SOCKS_PORT = 1080;

    private final boolean socks;
    private final HttpUrl url;

    private ProxyServer(boolean socks, HttpUrl url) {
        this.socks = socks;
        this.url = url;
    }

    /** Follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY, in upper or else lower case. */
    public static Optional<ProxyServer> forUrl(HttpUrl target, Map<String, String> env) {
        String name = target.isHttps() ? "HTTPS_PROXY" : "HTTP_PROXY";
        String address = variable(env, name);
        boolean direct = address.isEmpty() || NoProxy.covers(variable(env, "NO_PROXY"), target);
        return direct ? Optional.empty() : Optional.of(parse(address, name));
    }

    public static ProxyServer parse(String address, String setting) {
        String full = address.contains("://") ? address : "http://" + address;
        String asHttp = full.replaceFirst("(?i)^socks5h?:", "http:");
        HttpUrl url = HttpUrl.parse(asHttp);
        if (url == null) {
            // The address may hold a password.
            throw new UserError(
                    setting
                            + " is not the address of a proxy. Write http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT.");
        }
        boolean socks = !asHttp.equals(full);
        return new ProxyServer(
                socks,
                socks && !full.matches(".*:[0-9]+/?")
                        ? url.newBuilder().port(SOCKS_PORT).build()
                        : url);
    }

    public String password() {
        return url.password();
    }

    /** Sends a client's requests through this proxy, which the system's authorities must vouch for if it is https. */
    public void configure(OkHttpClient.Builder builder) {
        configure(builder, ProxyServer::systemSockets);
    }

    public void configure(OkHttpClient.Builder builder, Supplier<ProxySockets> secureSockets) {
        builder.proxy(
                new Proxy(socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, new InetSocketAddress(url.host(), url.port())));
        if (url.isHttps()) {
            builder.socketFactory(secureSockets.get());
        }
        if (url.username().isEmpty()) {
            return;
        }
        if (socks) {
            SocksLogins.add(url);
        } else {
            String login = Credentials.basic(url.username(), url.password(), UTF_8);
            builder.proxyAuthenticator((route, response) -> response.request().header(AUTHORIZATION) == null
                    ? response.request()
                            .newBuilder()
                            .header(AUTHORIZATION, login)
                            .build()
                    : null);
        }
    }

    public static ProxySockets systemSockets() {
        return new ProxySockets((SSLSocketFactory) SSLSocketFactory.getDefault(), true);
    }

    private static String variable(Map<String, String> env, String name) {
        String upper = env.getOrDefault(name, "");
        return (upper.isEmpty() ? env.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper).strip();
    }
}
