package io.kubessa.kubeconfig;

import java.util.Optional;

/**
 * What proves who we are.
 *
 * @param authorization the value of that header, or ""
 */
record Credential(String authorization, Optional<ClientCertificate> certificate) {
    static final Credential NONE = new Credential("", Optional.empty());

    /** A certificate chain and its key, both in PEM. */
    record ClientCertificate(String chain, String key) {
        @Override
        public String toString() {
            return "[secret]";
        }
    }

    /** The header's value for a token, or "" for none. */
    static String bearer(String token, KubeconfigEntry user) {
        if (token.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw user.error("the token holds a line break or a character beyond ASCII. Copy it again.");
        }
        return token.isEmpty() ? "" : "Bearer " + token;
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}
