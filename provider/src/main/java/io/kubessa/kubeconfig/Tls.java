package io.kubessa.kubeconfig;

import io.kubessa.kubeconfig.Credential.ClientCertificate;
import io.kubessa.net.ProxySockets;
import io.kubessa.net.TlsSockets;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.internal.tls.OkHostnameVerifier;

/** Whom a connection trusts, and which certificate it shows. */
final class Tls {
    private final SelectedContext target;
    private final boolean insecure;
    private final String serverName;
    private final X509TrustManager trust;
    private final Map<Optional<ClientCertificate>, SSLSocketFactory> sockets = new ConcurrentHashMap<>();

    Tls(SelectedContext target, Optional<byte[]> authority) {
        this.target = target;
        insecure = target.cluster().fields().flag("insecure-skip-tls-verify");
        serverName = target.cluster().text("tls-server-name");
        trust = insecure ? new TrustAnyone() : trusting(authority, target.cluster());
    }

    void configure(OkHttpClient.Builder builder) {
        builder.sslSocketFactory(socketsFor(Optional.empty()), trust);
        builder.hostnameVerifier((host, session) ->
                insecure || OkHostnameVerifier.INSTANCE.verify(serverName.isEmpty() ? host : serverName, session));
    }

    /** OkHttp pools connections by their socket factory, so a renewed certificate gets a connection of its own. */
    Interceptor.Chain presenting(Optional<ClientCertificate> certificate, Interceptor.Chain chain) {
        return certificate.isEmpty() ? chain : chain.withSslSocketFactory(socketsFor(certificate), trust);
    }

    /** kubectl checks an https proxy against the cluster's authority too. */
    ProxySockets proxySockets() {
        return new ProxySockets(newSockets(Optional.empty()), !insecure);
    }

    private SSLSocketFactory socketsFor(Optional<ClientCertificate> certificate) {
        return sockets.computeIfAbsent(certificate, key -> new TlsSockets(newSockets(key), serverName));
    }

    private SSLSocketFactory newSockets(Optional<ClientCertificate> certificate) {
        KeyManager[] keys = certificate.stream()
                .map(pem -> new ClientKey(pem, target.user()))
                .toArray(KeyManager[]::new);
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, new TrustManager[] {trust}, null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw target.cluster().error("this Java cannot set up TLS: " + e.getMessage());
        }
    }

    private static X509TrustManager trusting(Optional<byte[]> authority, KubeconfigEntry cluster) {
        try {
            KeyStore roots = null;
            if (authority.isPresent()) {
                List<X509Certificate> certificates = Pem.authorities(Pem.text(authority.get()), cluster);
                roots = KeyStore.getInstance("JKS");
                roots.load(null, null);
                for (X509Certificate certificate : certificates) {
                    roots.setCertificateEntry("root-" + roots.size(), certificate);
                }
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(roots);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw cluster.error("the trusted certificates cannot be loaded: " + e.getMessage());
        }
    }

    /** What {@code insecure-skip-tls-verify} asks for. */
    private static final class TrustAnyone implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
