package io.kubessa.kinds;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import io.kubessa.support.Digest;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Keeps a CustomResourceDefinition's schemas away from the engine, whose cost grows with the number of nested values and
 * whose Java SDK cannot read deep ones: they are one string each in inputs, and large ones are left out of outputs.
 */
public final class CrdSchemas {
    private static final FieldPath VERSIONS = FieldPath.of("spec", "versions");
    private static final FieldPath SCHEMA = FieldPath.of("schema", "openAPIV3Schema");

    private static final int MOST_VALUES_KEPT = 1000;

    /** Protobuf's usual limit allows 33 levels, of which the object around the schema takes five. */
    private static final int DEEPEST_KEPT = 24;

    private CrdSchemas() {}

    public static Obj pack(Obj object) {
        return change(
                object,
                (version, schema) -> schema instanceof Obj && !schema.holdsUnknown() && !schema.holdsSecret()
                        ? Json.of(JsonText.canonical(schema))
                        : schema);
    }

    public static Obj unpack(Obj object) {
        return change(
                object,
                (version, schema) -> schema.unwrapped() instanceof Str packed
                                && packed.value().startsWith("{")
                        ? JsonText.parse(packed.value())
                        : schema);
    }

    /** Programs read values from a small schema, as they can with the official plugin. */
    public static Obj omitIfLarge(Obj object) {
        if (!Definitions.isDefinition(object)) {
            return object;
        }
        Obj unpacked = unpack(object);
        int size = 0;
        for (Json version : VERSIONS.in(unpacked).items()) {
            size += sizeUpTo(SCHEMA.in(version), MOST_VALUES_KEPT - size, 0);
        }
        return size < MOST_VALUES_KEPT ? unpacked : omit(object);
    }

    public static Obj omit(Obj object) {
        return change(object, (version, schema) -> Json.ABSENT);
    }

    /** Stands in state for the omitted schemas; "" for any other kind. */
    public static String digest(Obj inputs) {
        if (!Definitions.isDefinition(inputs)) {
            return "";
        }
        Stream<String> schemas = VERSIONS.in(inputs).items().stream()
                .map(SCHEMA::in)
                .map(schema -> schema instanceof Str packed ? packed.value() : JsonText.canonical(schema));
        return Digest.of(schemas.map(schema -> Digest.of(schema, 32)).collect(joining()), 32);
    }

    /** Puts the donor's schemas back into an object that they were omitted from. */
    public static Obj restore(Obj object, Obj donor) {
        return change(object, (version, schema) -> SCHEMA.in(VERSIONS.in(donor).item(version)));
    }

    static Obj change(Obj object, BiFunction<Integer, Json, Json> change) {
        Obj changed = object;
        for (int i = 0;
                Definitions.isDefinition(object)
                        && i < VERSIONS.in(object).items().size();
                i++) {
            FieldPath path = VERSIONS.child(new Step.Index(i)).child("schema").child("openAPIV3Schema");
            changed = path.set(changed, change.apply(i, path.in(object)));
        }
        return changed;
    }

    /** How many values this is. It is the limit for what is larger, or too deep. */
    private static int sizeUpTo(Json value, int limit, int depth) {
        if (depth > DEEPEST_KEPT) {
            return limit;
        }
        int size = 1;
        for (Json child :
                value.fields().isEmpty() ? value.items() : value.fields().values()) {
            if (size >= limit) {
                break;
            }
            size += sizeUpTo(child, limit - size, depth + 1);
        }
        return size;
    }
}
