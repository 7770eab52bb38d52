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
 * whose Java SDK cannot read deep ones: they are one string each in inputs, and left out of outputs.
 */
public final class CrdSchemas {
    private static final FieldPath VERSIONS = FieldPath.of("spec", "versions");
    private static final FieldPath SCHEMA = FieldPath.of("schema", "openAPIV3Schema");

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
}
