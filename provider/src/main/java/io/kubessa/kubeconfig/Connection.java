package io.kubessa.kubeconfig;

import io.kubessa.net.NoProxy;
import io.kubessa.net.ProxyServer;
import io.kubessa.support.Cancellation;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** The way to one API server, as the user that kubectl would be with the same kubeconfig. */
public final class Connection {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    /** Finds a connection that died in silence, which a watch would otherwise wait on for ever. */
    private static final Duration PING_INTERVAL = Duration.ofSeconds(30);

    private final SelectedContext target;
    private final HttpUrl server;
    private final Optional<byte[]> authority;
    private final Optional<ProxyServer> proxy;
    private final CredentialSource credentials;
    private @Nullable OkHttpClient client;

    Connection(
            SelectedContext target, Map<String, String> env, Cancellation cancellation, Consumer<String> onCredential) {
        this.target = target;
        KubeconfigEntry cluster = target.cluster();
        authority = cluster.dataOrFile("certificate-authority");
        if (authority.isPresent() && cluster.fields().flag("insecure-skip-tls-verify")) {
            throw cluster.error("insecure-skip-tls-verify and a certificate authority are both set. Remove one.");
        }
        server = serverOf(cluster, authority.isPresent());
        proxy = cluster.has("proxy-url")
                ? Optional.of(ProxyServer.parse(cluster.text("proxy-url"), cluster.place() + ": proxy-url"))
                : ProxyServer.forUrl(server, env);
        proxy.map(ProxyServer::password).filter(password -> !password.isEmpty()).ifPresent(onCredential);
        // Credentials never cross a network in clear.
        boolean isPrivate = server.isHttps() || NoProxy.isLoopback(server.host());
        credentials = isPrivate ? CredentialSources.of(target, env, cancellation, onCredential) : () -> Credential.NONE;
    }

    /**
     * Reads files, and does nothing else yet.
     *
     * @param onCredential is told each token, key and password, now or when it is obtained, so that it can be masked
     */
    public static Connection open(
            KubeconfigChoice choice,
            Map<String, String> env,
            Cancellation cancellation,
            Consumer<String> onCredential) {
        SelectedContext target = new KubeconfigLookup(env, KubeconfigLookup.POD_SERVICE_ACCOUNT).find(choice);
        return new Connection(target, env, cancellation, onCredential);
    }

    /** The namespace that kubectl would use in this environment, for work that needs no cluster. */
    public static String ambientNamespace(Map<String, String> env) {
        return new KubeconfigLookup(env, KubeconfigLookup.POD_SERVICE_ACCOUNT).ambientNamespace();
    }

    /** The server's address. It may have a path, which requests must keep. */
    public HttpUrl server() {
        return server;
    }

    public String context() {
        return target.context();
    }

    /** The context's or the pod's namespace, else {@code default}. */
    public String namespace() {
        return target.namespace();
    }

    /** Retries and the time limits of calls are left to the caller. A failure to log in is a {@code UserError}. */
    public synchronized OkHttpClient client() {
        if (client == null) {
            client = newClient();
        }
        return client;
    }

    private OkHttpClient newClient() {
        var builder = new OkHttpClient.Builder()
                .connectTimeout(CONNECT_TIMEOUT)
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .pingInterval(PING_INTERVAL)
                .proxy(Proxy.NO_PROXY)
                .followRedirects(false)
                .followSslRedirects(false)
                .retryOnConnectionFailure(false);
        Optional<Tls> tls = server.isHttps() ? Optional.of(new Tls(target, authority)) : Optional.empty();
        // Without a specification for TLS, OkHttp does not load the system's trust store.
        tls.ifPresentOrElse(
                present -> present.configure(builder),
                () -> builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)));
        proxy.ifPresent(present ->
                present.configure(builder, () -> tls.map(Tls::proxySockets).orElseGet(ProxyServer::systemSockets)));
        return builder.addInterceptor(new AuthInterceptor(credentials, Impersonation.headers(target.user()), tls))
                .build();
    }

    private static HttpUrl serverOf(KubeconfigEntry cluster, boolean hasAuthority) {
        String address = cluster.text("server");
        if (address.isEmpty()) {
            throw cluster.error("no server is set. Add its address.");
        }
        // To kubectl an address without a scheme is plain HTTP, which cannot be meant beside an authority.
        HttpUrl url = HttpUrl.parse(address.contains("://") || hasAuthority ? address : "http://" + address);
        if (url == null) {
            throw cluster.error("server is not a valid address. Write it as https://HOST:PORT.");
        }
        return url.newBuilder().username("").password("").build();
    }

    /** Logs in, if that is due. */
    public ChildKubeconfig forChildProcess() {
        return ChildKubeconfig.of(target, server, authority, credentials.current());
    }
}
