package io.kubessa.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.secrets.SecretMask;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The contents of a Secret. */
public final class SecretData {
    private static final FieldPath DATA = FieldPath.of("data");
    private static final FieldPath STRING_DATA = FieldPath.of("stringData");
    private static final Set<String> PUBLIC_KEYS = Set.of("apiVersion", "kind", "metadata", "type", "immutable");
    private static final Set<String> METADATA_KEYS = Set.of(
            "name",
            "generateName",
            "namespace",
            "labels",
            "annotations",
            "finalizers",
            "ownerReferences",
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "managedFields",
            "selfLink");

    /** Longer than a uid, and shorter than any encoding of a whole object. */
    private static final int SHORTEST_COPY = 64;

    private SecretData() {}

    public static boolean isSecret(Json object) {
        return GroupKind.of(object).equals(Kinds.SECRET);
    }

    /**
     * Marks the contents of a Secret as secret, whatever the program said about them. The CLI prints inputs before the
     * server has refused them, so this covers a misspelt kind, and a misspelt or misplaced key, too.
     */
    public static Obj mark(Obj object) {
        boolean meant = isMeantAsSecret(object);
        Obj marked = markKeys(
                object,
                key -> meant
                        ? !PUBLIC_KEYS.contains(key) && !key.startsWith("__")
                        : key.equalsIgnoreCase("stringData"));
        return meant && object.get("metadata") instanceof Obj metadata
                ? marked.with("metadata", markKeys(metadata, key -> !METADATA_KEYS.contains(key)))
                : marked;
    }

    /** Also marks each annotation in which another tool may keep a copy of the contents, in whatever encoding. */
    public static Obj markWithCopies(Obj object, Obj declared) {
        Obj marked = mark(object);
        for (String key :
                isSecret(object) ? FieldPath.ANNOTATIONS.in(object).fields().keySet() : Set.<String>of()) {
            FieldPath path = FieldPath.ANNOTATIONS.child(key);
            Json value = path.in(object);
            if (!value.equals(path.in(declared))
                    && (value.text().length() >= SHORTEST_COPY || quotesData(value.text(), object))) {
                marked = path.set(marked, Json.secret(value));
            }
        }
        return marked;
    }

    /** Whether this value, at this place of the object, is a Secret's data or may be a copy of it. */
    public static boolean contains(ObjectRef ref, FieldPath path, Json value) {
        return ref.groupKind().equals(Kinds.SECRET)
                && (path.isWithin(DATA)
                        || (path.isWithin(FieldPath.ANNOTATIONS) && value.text().length() >= SHORTEST_COPY));
    }

    /** Where the server stores what is declared at this place. */
    public static FieldPath asStored(FieldPath path) {
        return path.isWithin(STRING_DATA) ? DATA.then(new FieldPath(path.steps().subList(1, path.size()))) : path;
    }

    /** The places of a Secret's data; none for another kind. */
    public static List<FieldPath> mapsOf(Obj object) {
        return isSecret(object) ? List.of(DATA, STRING_DATA) : List.of();
    }

    public static Optional<FieldPath> firstValueThatIsNoString(Obj object) {
        return isSecret(object)
                ? STRING_DATA.in(object).fields().entrySet().stream()
                        .filter(entry -> !isStringOrOpen(entry.getValue()))
                        .findFirst()
                        .map(entry -> STRING_DATA.child(entry.getKey()))
                : Optional.empty();
    }

    /**
     * The server never stores {@code stringData}, so it could not remove a key or report a conflict there. What is not a
     * map of strings stays as it is, to be refused.
     */
    public static Obj foldStringData(Obj object) {
        Json strings = STRING_DATA.in(object);
        if (!isSecret(object)
                || !strings.isPresent()
                || !isMapOrOpen(strings)
                || !isMapOrOpen(DATA.in(object))
                || firstValueThatIsNoString(object).isPresent()) {
            return object;
        }
        if (strings.isUnknown() || DATA.in(object).isUnknown()) {
            return object.without("stringData").with("data", Json.UNKNOWN);
        }
        var data = new LinkedHashMap<>(DATA.in(object).fields());
        strings.fields()
                .forEach((key, value) ->
                        data.put(key, value.isUnknown() ? Json.UNKNOWN : Json.of(base64(value.text()))));
        return object.without("stringData").with("data", new Obj(data));
    }

    /** Only Kubernetes itself has groups without a dot, so an unknown kind in one is a slip. */
    private static boolean isMeantAsSecret(Obj object) {
        GroupKind kind = GroupKind.of(object);
        return kind.equals(Kinds.SECRET)
                || (!kind.group().contains(".")
                        && !BuiltInKinds.contains(kind)
                        && (kind.kind().equalsIgnoreCase(Kinds.SECRET.kind())
                                || object.get("data").isPresent()));
    }

    private static Obj markKeys(Obj map, Predicate<String> isSecret) {
        Obj marked = map;
        for (var field : map.fields().entrySet()) {
            marked = isSecret.test(field.getKey()) && !field.getValue().isNull()
                    ? marked.with(field.getKey(), Json.secret(field.getValue().plain()))
                    : marked;
        }
        return marked;
    }

    private static boolean quotesData(String text, Obj secret) {
        var contents = new SecretMask();
        contents.learn(Json.secret(DATA.in(secret)));
        return contents.isRevealedBy(text);
    }

    private static boolean isStringOrOpen(Json value) {
        return value.unwrapped() instanceof Str || value.isUnknown() || value.isNull();
    }

    private static boolean isMapOrOpen(Json value) {
        return value.unwrapped() instanceof Obj || !value.isPresent() || value.isUnknown() || value.isNull();
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
