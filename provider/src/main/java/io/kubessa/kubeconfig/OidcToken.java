package io.kubessa.kubeconfig;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.kubeconfig.Credential.ClientCertificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;

/**
 * The token of the old {@code auth-provider: oidc}. It is never refreshed here: that spends the refresh token, and the
 * new one would have to be written into the user's kubeconfig.
 */
final class OidcToken implements CredentialSource {
    private final KubeconfigEntry user;
    private final Credential credential;
    private final long expiry;

    OidcToken(KubeconfigEntry user, Optional<ClientCertificate> certificate, Consumer<String> mask) {
        Json provider = user.fields().get("auth-provider");
        if (!provider.text("name").equals("oidc")) {
            throw user.error("auth-provider \"" + provider.text("name")
                    + "\" is gone from Kubernetes. Use an exec plugin instead,"
                    + " such as gke-gcloud-auth-plugin or kubelogin.");
        }
        String token = provider.text("config", "id-token");
        mask.accept(token);
        mask.accept(provider.text("config", "refresh-token"));
        mask.accept(provider.text("config", "client-secret"));
        this.user = user;
        credential = new Credential(Credential.bearer(token, user), certificate);
        expiry = token.isEmpty() ? 0 : expiryOf(token);
    }

    @Override
    public Credential current() {
        if (Instant.now().getEpochSecond() > expiry) {
            throw user.error(
                    "the id-token of auth-provider oidc is missing or has expired. Run \"kubectl version\", which renews it,"
                            + " or switch to the kubelogin exec plugin.");
        }
        return credential;
    }

    /** A token that cannot be read is left for the server to judge. */
    private static long expiryOf(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            Json claims =
                    parts.length == 3 ? JsonText.parse(Base64.getUrlDecoder().decode(parts[1])) : Json.ABSENT;
            return claims.get("exp").numberOr(Long.MAX_VALUE);
        } catch (IllegalArgumentException | JacksonException e) {
            return Long.MAX_VALUE;
        }
    }
}
