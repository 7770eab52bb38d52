package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;

/** The contents of a Secret. */
public final class SecretData {
    private SecretData() {}

    public static boolean isSecret(Json object) {
        return GroupKind.of(object).equals(Kinds.SECRET);
    }

    /** Marks the data of a Secret as secret, whatever the program said about it. */
    public static Obj mark(Obj object) {
        if (!isSecret(object)) {
            return object;
        }
        Obj marked = object;
        for (String key : List.of("data", "stringData")) {
            Json contents = object.get(key);
            marked = contents.isNull() ? marked : marked.with(key, Json.secret(contents.plain()));
        }
        return marked;
    }
}
