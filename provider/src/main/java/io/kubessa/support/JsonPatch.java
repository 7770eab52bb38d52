package io.kubessa.support;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;

/** Operations of a JSON patch (RFC 6902). */
public final class JsonPatch {
    private JsonPatch() {}

    public static Json add(String pointer, Json value) {
        return operation("add", pointer).with("value", value);
    }

    public static Json replace(String pointer, Json value) {
        return operation("replace", pointer).with("value", value);
    }

    public static Json test(String pointer, Json value) {
        return operation("test", pointer).with("value", value);
    }

    public static Json remove(String pointer) {
        return operation("remove", pointer);
    }

    private static Obj operation(String name, String pointer) {
        return Obj.EMPTY.with("op", name).with("path", pointer);
    }
}
