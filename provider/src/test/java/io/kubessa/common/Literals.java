package io.kubessa.common;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;

/** Values for tests, written in YAML. The strings "?" and "!text" stand for an unknown and a secret. */
public final class Literals {
    private Literals() {}

    public static Json json(String yaml) {
        return YamlText.read("---\n" + yaml, "literal").stream()
                .findFirst()
                .map(YamlText.Document::value)
                .orElse(Json.NULL)
                .rewrite(value -> {
                    if (!(value instanceof Str text)) {
                        return value;
                    }
                    return text.value().equals("?")
                            ? Json.UNKNOWN
                            : text.value().startsWith("!")
                                    ? Json.secret(Json.of(text.value().substring(1)))
                                    : value;
                });
    }

    public static Obj object(String yaml) {
        return json(yaml).asObj();
    }

    public static FieldPath path(String text) {
        return FieldPath.parse(text).orElseThrow();
    }
}
