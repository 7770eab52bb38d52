package io.kubessa.state;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.SdkContract;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.KeySpelling;
import io.kubessa.kinds.SecretData;
import io.kubessa.kinds.TypeToken;
import io.kubessa.ssa.Mark;
import java.util.LinkedHashMap;

/** The part of checking that looks at nothing but the object. */
public final class InputNormalizer {

    private static final String[] SERVERS_METADATA = {
        "creationTimestamp",
        "deletionGracePeriodSeconds",
        "deletionTimestamp",
        "generation",
        "managedFields",
        "resourceVersion",
        "selfLink",
        "uid"
    };

    private InputNormalizer() {}

    public static Obj normalize(Obj given, TypeToken token) {
        // Pulumi's Java SDK can send only the top-level keys that a class declares. Ours puts the others in one more.
        var fields =
                new LinkedHashMap<>(given.without(SdkContract.ADDITIONAL_FIELDS).fields());
        Json additional = given.get(SdkContract.ADDITIONAL_FIELDS);
        additional
                .fields()
                .forEach((key, value) -> fields.put(key, additional instanceof Secret ? Json.secret(value) : value));
        // SDKs send keys of their own, and null for what the program left out.
        fields.entrySet()
                .removeIf(field ->
                        field.getKey().startsWith("__") || field.getValue().isNull());
        Obj object = new Obj(fields);
        object = object.with(
                "apiVersion",
                object.text("apiVersion").isEmpty()
                        ? token.apiVersion()
                        : object.text("apiVersion").replaceFirst("^core/", ""));
        object = object.with("kind", object.text("kind").isEmpty() ? token.impliedKind() : object.text("kind"));
        object = withCleanMetadata(KeySpelling.toKubernetes(object)
                .rewrite(InputNormalizer::withoutNullTimestamp)
                .asObj());
        return SecretData.mark(SecretData.foldStringData(Definitions.normalize(object)));
    }

    /** Generators leave it in every embedded template, and a custom kind's schema seldom has the field. */
    private static Json withoutNullTimestamp(Json value) {
        return value instanceof Obj obj && obj.get("creationTimestamp").isNull()
                ? obj.without("creationTimestamp")
                : value;
    }

    /** The name must be readable: it is the resource's ID. Marks and last-applied come along when metadata is copied. */
    private static Obj withCleanMetadata(Obj object) {
        Json given = object.get("metadata");
        if (!(given.unwrapped() instanceof Obj metadata)) {
            return object;
        }
        var fields = new LinkedHashMap<>(metadata.without(SERVERS_METADATA).fields());
        fields.values().removeIf(Json::isNull);
        fields.replaceAll(
                (key, value) -> given instanceof Secret && !key.matches("name|namespace") ? Json.secret(value) : value);
        return Annotation.LAST_APPLIED.removeFrom(Mark.withoutLabels(object.with("metadata", new Obj(fields))));
    }
}
