package io.kubessa.resource;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The official SDKs spell seven keys of a CRD's schema with underscores, in inputs and outputs alike. */
final class KeySpelling {
    private static final List<String> SDK_KEYS = Stream.of(
                    "embedded_resource",
                    "int_or_string",
                    "list_map_keys",
                    "list_type",
                    "map_type",
                    "preserve_unknown_fields",
                    "validations")
            .map(key -> "x_kubernetes_" + key)
            .toList();
    private static final Map<String, String> TO_KUBERNETES =
            SDK_KEYS.stream().collect(Collectors.toMap(key -> key, key -> key.replace('_', '-')));
    private static final Map<String, String> TO_SDK =
            SDK_KEYS.stream().collect(Collectors.toMap(key -> key.replace('_', '-'), key -> key));

    private KeySpelling() {}

    static Obj toKubernetes(Obj object) {
        return rename(object, TO_KUBERNETES);
    }

    static Obj toSdk(Obj object) {
        return rename(object, TO_SDK);
    }

    private static Obj rename(Obj object, Map<String, String> names) {
        return object.rewrite(value -> {
                    if (!(value instanceof Obj obj)
                            || Collections.disjoint(names.keySet(), obj.fields().keySet())) {
                        return value;
                    }
                    var renamed = new LinkedHashMap<String, Json>();
                    obj.fields().forEach((key, field) -> renamed.put(names.getOrDefault(key, key), field));
                    return new Obj(renamed);
                })
                .asObj();
    }
}
