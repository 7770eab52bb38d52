package io.kubessa.cluster;

import io.kubessa.common.UserError;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import java.util.Optional;

/** Where a configuration leads, found without asking any server. */
public final class ServerAddress {
    private ServerAddress() {}

    /** Empty if the kubeconfig cannot be read. */
    public static Optional<String> of(Settings settings) {
        try {
            return Optional.of(Transport.open(settings, new Cancellation(), new SecretMask())
                    .server()
                    .toString()
                    .replaceAll("/+$", ""));
        } catch (UserError e) {
            return Optional.empty();
        }
    }
}
