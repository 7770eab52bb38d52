package io.kubessa.state;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.kinds.TypeToken;
import io.kubessa.support.PulumiSignature;
import io.kubessa.support.Urn;
import java.util.List;

/**
 * A resource as {@code pulumi stack export --show-secrets} gives it, with its secrets marked.
 *
 * @param provider the engine's reference to it: its URN, "::" and its ID
 * @param isManaged false for what the program only reads, and for what waits for its Delete after a replacement
 */
public record StackResource(
        Urn urn, String id, String provider, Obj inputs, Obj outputs, List<String> ignoreChanges, boolean isManaged) {

    /** The custom resources of an export. */
    public static List<StackResource> allIn(Json export) {
        return export.get("deployment", "resources").items().stream()
                .filter(resource -> resource.flag("custom"))
                .map(resource -> new StackResource(
                        new Urn(resource.text("urn")),
                        resource.text("id"),
                        resource.text("provider"),
                        withSecretsMarked(resource.get("inputs")).asObj(),
                        withSecretsMarked(resource.get("outputs")).asObj(),
                        resource.get("ignoreChanges").items().stream()
                                .map(Json::text)
                                .toList(),
                        !resource.flag("external") && !resource.flag("delete") && !resource.flag("pendingReplacement")))
                .toList();
    }

    public String reference() {
        return urn + "::" + id;
    }

    /** Whether it is one Kubernetes object. An SDK that was generated from CRDs has types of its own. */
    public boolean isAnObject() {
        return TypeToken.isOfAnObject(urn.type())
                || (outputs.get(StateCodec.OURS).isPresent() && !isARelease());
    }

    public boolean isARelease() {
        return TypeToken.isRelease(urn.type());
    }

    private static Json withSecretsMarked(Json value) {
        return value.rewrite(part -> {
            if (!part.get(PulumiSignature.KEY).isPresent()
                    || !(part.get("plaintext").isPresent()
                            || part.get("ciphertext").isPresent())) {
                return part;
            }
            if (!part.get("plaintext").isPresent()) {
                throw new UserError(
                        "Pulumi did not decrypt the stack's secrets. Check the passphrase, or the access to the secrets provider.");
            }
            return Json.secret(
                    withSecretsMarked(JsonText.parse(part.text("plaintext"))).plain());
        });
    }
}
