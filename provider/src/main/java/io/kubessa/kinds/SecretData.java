package io.kubessa.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import java.util.Base64;
import java.util.LinkedHashMap;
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

    /** The server never stores {@code stringData}, so it could not remove a key or report a conflict there. */
    public static Obj foldStringData(Obj object) {
        Json strings = object.get("stringData");
        if (!isSecret(object) || !strings.isPresent()) {
            return object;
        }
        if (strings.isUnknown() || object.get("data").isUnknown()) {
            return object.without("stringData").with("data", Json.UNKNOWN);
        }
        var data = new LinkedHashMap<>(object.get("data").fields());
        strings.fields()
                .forEach((key, value) -> data.put(
                        key,
                        value.isUnknown()
                                ? Json.UNKNOWN
                                : Json.of(Base64.getEncoder()
                                        .encodeToString(value.text().getBytes(UTF_8)))));
        return object.without("stringData").with("data", new Obj(data));
    }

    /** Whether the place is in the data of a Secret. */
    public static boolean contains(ObjectRef ref, FieldPath path) {
        return ref.groupKind().equals(Kinds.SECRET) && path.isWithin(FieldPath.of("data"));
    }
}
