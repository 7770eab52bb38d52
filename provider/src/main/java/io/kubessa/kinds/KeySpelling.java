package io.kubessa.kinds;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.regex.Pattern;

/** The official SDKs spell seven keywords of a CRD's schema with underscores, in inputs and outputs alike. */
public final class KeySpelling {
    private static final Pattern KEYWORD = Pattern.compile(
            "x[-_]kubernetes[-_](embedded.resource|int.or.string|list.map.keys|list.type|map.type|preserve.unknown.fields|validations)");

    /** Keywords whose value is a schema, or a list of schemas. */
    private static final Set<String> NESTED =
            Set.of("items", "additionalItems", "additionalProperties", "allOf", "anyOf", "oneOf", "not");

    /** Keywords whose value maps the user's names to schemas. */
    private static final Set<String> NAMED = Set.of("properties", "patternProperties", "definitions", "dependencies");

    private KeySpelling() {}

    public static Obj toKubernetes(Obj object) {
        return CrdSchemas.change(object, (version, schema) -> respell(schema, '_', '-'));
    }

    /** For state that was saved with such keys respelt at any place of any kind. */
    public static Obj toKubernetesEverywhere(Obj object) {
        return object.rewrite(value -> {
                    if (!(value instanceof Obj)
                            || value.fields().keySet().stream().noneMatch(key -> key.startsWith("x_"))) {
                        return value;
                    }
                    var fields = new LinkedHashMap<String, Json>();
                    value.fields().forEach((key, field) -> fields.put(respell(key, '_', '-'), field));
                    return new Obj(fields);
                })
                .asObj();
    }

    public static Obj toSdk(Obj object) {
        return CrdSchemas.change(object, (version, schema) -> respell(schema, '-', '_'));
    }

    private static Json respell(Json schema, char from, char to) {
        if (schema instanceof Secret secret) {
            return Json.secret(respell(secret.value(), from, to));
        }
        if (schema instanceof Arr) {
            return Json.array(schema.items().stream().map(item -> respell(item, from, to)));
        }
        if (!(schema instanceof Obj)) {
            return schema;
        }
        var fields = new LinkedHashMap<String, Json>();
        schema.fields().forEach((key, value) -> {
            Json respelt = NESTED.contains(key) ? respell(value, from, to) : value;
            if (NAMED.contains(key) && value instanceof Obj) {
                var named = new LinkedHashMap<>(value.fields());
                named.replaceAll((name, nested) -> respell(nested, from, to));
                respelt = new Obj(named);
            }
            fields.put(respell(key, from, to), respelt);
        });
        return new Obj(fields);
    }

    private static String respell(String key, char from, char to) {
        return key.startsWith("x") && KEYWORD.matcher(key).matches() ? key.replace(from, to) : key;
    }
}
