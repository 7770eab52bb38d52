package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.helm.ChartSource;
import io.kubessa.secrets.SecretMask;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The inputs that a Chart and a Release share. */
public final class ChartInputs {
    public static final List<String> REPOSITORY_KEYS =
            List.of("repo", "username", "password", "caFile", "certFile", "keyFile");

    /** Helm's rule. The name also goes into a label selector. */
    private static final Pattern RELEASE_NAME =
            Pattern.compile("(?=.{1,53}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");

    private ChartInputs() {}

    public static ChartSource source(Obj inputs, Assets assets, SecretMask secrets) {
        Json options = inputs.get("repositoryOpts");
        var repository = new ChartSource.Repository(
                options.text("repo"),
                options.text("username"),
                options.text("password"),
                assets.text(options.get("caFile"), "repositoryOpts.caFile"),
                assets.text(options.get("certFile"), "repositoryOpts.certFile"),
                assets.text(options.get("keyFile"), "repositoryOpts.keyFile"));
        secrets.learn(repository.password());
        Optional<String> keyring = inputs.flag("verify")
                ? Optional.of(Base64.getEncoder().encodeToString(assets.bytes(inputs.get("keyring"), "keyring")))
                : Optional.empty();
        return new ChartSource(
                inputs.text("chart"),
                inputs.text("version"),
                inputs.flag("devel"),
                repository,
                keyring,
                inputs.flag("plainHttp"));
    }

    /** Refuses a key that would otherwise be passed over in silence. */
    public static void requireOnly(Collection<String> known, Json given, String prefix) {
        List<String> unknown = given.fields().entrySet().stream()
                .filter(field -> !known.contains(field.getKey())
                        && !field.getKey().startsWith("__")
                        && !field.getValue().isNull())
                .map(field -> prefix + field.getKey())
                .toList();
        if (!unknown.isEmpty()) {
            throw new UserError("Kubessa does not know the input " + String.join(" or ", unknown)
                    + ". Remove it, or write one of these: " + String.join(", ", new TreeSet<>(known)) + ".");
        }
    }

    public static boolean isReleaseName(String name) {
        return RELEASE_NAME.matcher(name).matches();
    }

    public static void requireReleaseName(String name) {
        if (!isReleaseName(name)) {
            throw new UserError(
                    "\"" + name
                            + "\" cannot be the name of a release. Set the input name to at most 53 lower-case letters, digits, dashes and dots.");
        }
    }
}
