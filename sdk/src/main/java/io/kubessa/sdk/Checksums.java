package io.kubessa.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.pulumi.core.Output;
import com.pulumi.deployment.Deployment;
import io.kubessa.common.JsonText;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Text that changes when the data of a ConfigMap or Secret does, and tells nothing of what is secret in it. */
final class Checksums {
    static final String ANNOTATION = "kubessa.io/checksum";

    private static final int DIGITS = 32;

    private Checksums() {}

    /**
     * A plain digest of a password can be guessed from, by anyone who may read pods. So that of secret data is keyed with
     * the object's uid, which is random, and is itself secret in the state, where the uid is not.
     */
    static Output<String> of(JsonNode markedState) {
        var kind = Kind.of(markedState);
        if (!kind.equals(Kind.SECRET) && !kind.equals(Kind.CONFIG_MAP)) {
            throw new ProgramError("Only a ConfigMap or a Secret has a checksum, and this is a " + kind.name() + ".");
        }
        var data = JsonTrees.NODES.objectNode();
        Stream.of("data", "binaryData", "stringData")
                .filter(markedState::has)
                .forEach(key -> data.set(key, markedState.get(key)));
        if (EngineValues.holdsUnknown(data)) {
            return PulumiInternals.unknown();
        }
        var text = JsonText.canonical(JsonTrees.toCommon(EngineValues.plain(data)));
        if (!kind.equals(Kind.SECRET) && !EngineValues.holdsSecret(data)) {
            return Output.of(digest(Hashing.sha256(), text));
        }
        var uid = JsonTrees.string(
                EngineValues.plain(markedState).path("metadata").path("uid"));
        if (!uid.isEmpty() && !uid.equals(PulumiInternals.UNKNOWN)) {
            return Output.ofSecret(digest(Hashing.hmacSha256(uid.getBytes(UTF_8)), text));
        }
        if (Deployment.getInstance().isDryRun()) {
            return PulumiInternals.unknown();
        }
        throw new ProgramError("The checksum of secret data needs the object's uid, and without a cluster it has none."
                + " With renderYamlToDirectory, give the " + kind.name() + " a new name instead.");
    }

    static String combine(List<String> checksums) {
        return digest(Hashing.sha256(), String.join(",", checksums));
    }

    private static String digest(HashFunction function, String text) {
        return function.hashString(text, UTF_8).toString().substring(0, DIGITS);
    }
}
