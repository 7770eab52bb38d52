package io.kubessa.kubeconfig;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.kubeconfig.Credential.ClientCertificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** A token in a file that someone else rotates, as the kubelet does for a pod. */
final class TokenFile implements CredentialSource {
    private static final Duration REREAD_AFTER = Duration.ofMinutes(1);

    private final KubeconfigEntry user;
    private final Optional<ClientCertificate> certificate;
    private final Consumer<String> mask;
    private String token;
    private Instant freshUntil = Instant.MIN;

    TokenFile(KubeconfigEntry user, Optional<ClientCertificate> certificate, Consumer<String> mask) {
        this.user = user;
        this.certificate = certificate;
        this.mask = mask;
        this.token = user.text("token").strip();
    }

    @Override
    public synchronized Credential current() {
        if (Instant.now().isAfter(freshUntil)) {
            token = read();
            freshUntil = Instant.now().plus(REREAD_AFTER);
        }
        return new Credential(Credential.bearer(token, user), certificate);
    }

    @Override
    public synchronized void rejected(Credential credential) {
        freshUntil = Instant.MIN;
    }

    private String read() {
        try {
            String text = YamlFile.decode(user.file("tokenFile"), user.place() + ": tokenFile")
                    .strip();
            if (text.isEmpty()) {
                throw user.error("tokenFile " + user.path("tokenFile") + " is empty.");
            }
            mask.accept(text);
            return text;
        } catch (UserError e) {
            // In the middle of a rotation, the last token still serves.
            if (token.isEmpty()) {
                throw e;
            }
            return token;
        }
    }
}
