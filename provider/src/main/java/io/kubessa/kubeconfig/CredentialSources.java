package io.kubessa.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.kubeconfig.Credential.ClientCertificate;
import io.kubessa.support.Cancellation;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Chooses among the ways to log in that a kubeconfig's user offers, as kubectl does. */
final class CredentialSources {
    private CredentialSources() {}

    static CredentialSource of(
            SelectedContext target, Map<String, String> env, Cancellation cancellation, Consumer<String> onCredential) {
        Consumer<String> mask = secret -> {
            if (!secret.isBlank()) {
                onCredential.accept(secret);
            }
        };
        KubeconfigEntry user = target.user();
        mask.accept(user.text("token").strip());
        Optional<ClientCertificate> certificate = certificate(user, mask);
        if (user.has("tokenFile")) {
            var file = new TokenFile(user, certificate, mask);
            file.current();
            return file;
        }
        String authorization = authorization(user, mask);
        if (authorization.isEmpty() && user.fields().get("auth-provider") instanceof Json.Obj) {
            return new OidcToken(user, certificate, mask);
        }
        if (authorization.isEmpty() && certificate.isEmpty() && user.fields().get("exec") instanceof Json.Obj) {
            return new ExecPlugin(target, env, cancellation, mask);
        }
        var fixed = new Credential(authorization, certificate);
        return () -> fixed;
    }

    private static String authorization(KubeconfigEntry user, Consumer<String> mask) {
        if (user.has("username") || user.has("password")) {
            if (user.has("token")) {
                throw user.error("a token and a username or password are both set. Remove one.");
            }
            String pair = Base64.getEncoder()
                    .encodeToString((user.text("username") + ":" + user.text("password")).getBytes(UTF_8));
            mask.accept(user.text("password"));
            mask.accept(pair);
            return "Basic " + pair;
        }
        return Credential.bearer(user.text("token").strip(), user);
    }

    private static Optional<ClientCertificate> certificate(KubeconfigEntry user, Consumer<String> mask) {
        mask.accept(user.text("client-key-data"));
        Optional<byte[]> chain = user.dataOrFile("client-certificate");
        if (chain.isEmpty()) {
            return Optional.empty();
        }
        byte[] key = user.dataOrFile("client-key")
                .orElseThrow(() ->
                        user.error("a client certificate is set without its key. Add client-key or client-key-data."));
        var certificate = new ClientCertificate(Pem.text(chain.get()), Pem.text(key));
        mask.accept(certificate.key());
        return Optional.of(certificate);
    }
}
