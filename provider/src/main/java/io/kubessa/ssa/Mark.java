package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Digest;
import io.kubessa.support.Urn;
import java.util.List;

/**
 * The label by which a resource says that it holds an object: {@code holder.kubessa.io/<holder><check>: <stack>.<create>}.
 *
 * <p>{@code holder} hashes the URN, and {@code check} hashes that with the object's identity, so anyone can tell a mark
 * that was copied from another object. {@code stack} hashes the stack, and {@code create} tells one Create from the next.
 */
public record Mark(String key, String value) {
    static final String PREFIX = "holder.kubessa.io/";
    private static final int HOLDER_DIGITS = 12;

    public static Mark fresh(Urn urn, ObjectRef object) {
        return new Mark(
                key(Digest.of(urn.text(), HOLDER_DIGITS), object), Digest.of(urn.stack(), 12) + "." + Digest.random());
    }

    /** The marks that count on a live object. */
    static List<Mark> allOn(Json object) {
        return object.get("metadata", "labels").fields().entrySet().stream()
                .filter(label -> isValidKey(label.getKey(), ObjectRef.of(object)))
                .map(label -> new Mark(label.getKey(), label.getValue().text()))
                .toList();
    }

    /** The object without any mark, as programs and diffs see it. */
    public static Obj strip(Obj object) {
        Obj stripped = object;
        for (String label : object.get("metadata", "labels").fields().keySet()) {
            if (label.startsWith(PREFIX)) {
                stripped = FieldPath.LABELS.child(label).removeWithEmptyParent(stripped);
            }
        }
        return stripped;
    }

    public FieldPath path() {
        return FieldPath.LABELS.child(key);
    }

    public boolean isOfSameStackAs(Mark other) {
        return stack().equals(other.stack());
    }

    public Obj putOn(Obj object) {
        return path().set(object, Json.of(value));
    }

    private String stack() {
        return value.substring(0, Math.max(0, value.indexOf('.')));
    }

    private static boolean isValidKey(String label, ObjectRef object) {
        int holderEnd = PREFIX.length() + HOLDER_DIGITS;
        return label.startsWith(PREFIX)
                && label.length() > holderEnd
                && label.equals(key(label.substring(PREFIX.length(), holderEnd), object));
    }

    private static String key(String holder, ObjectRef object) {
        return PREFIX
                + holder
                + Digest.of(
                        String.join(
                                "/",
                                holder,
                                object.groupKind().group(),
                                object.kind(),
                                object.namespace(),
                                object.name()),
                        8);
    }
}
