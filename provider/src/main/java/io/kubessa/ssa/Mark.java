package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Digest;
import io.kubessa.support.Urn;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What records on an object that a resource holds it. It is the name of a field manager,
 * {@code pulumi-kubernetes/<project>/<stack>/<key>.<stack>.<create>}, or in format 1 a label,
 * {@code holder.kubessa.io/<key>: <stack>.<create>}.
 *
 * @param key a hash of the URN, and a hash of that with the object's identity, by which a mark that was copied from
 *     another object does not count
 * @param stack a hash of the stack and its project
 * @param create what tells one Create of the resource from the next
 */
public record Mark(String key, String stack, String create) {
    static final String LABEL_PREFIX = "holder.kubessa.io/";
    static final String MANAGER_PREFIX = "pulumi-kubernetes/";

    private static final int URN_DIGITS = 12;
    private static final int LONGEST_NAME = 30;
    private static final Pattern TEXT = Pattern.compile("([0-9a-f]{20})\\.([0-9a-f]{12})\\.([0-9a-f]{8})");
    private static final Pattern MANAGER =
            Pattern.compile(MANAGER_PREFIX + "([^/]*/[^/]*)/([^/]+)(?:" + Pin.SUFFIX + ")?");

    public static Mark fresh(Urn urn, ObjectRef object) {
        return new Mark(key(Digest.of(urn.text(), URN_DIGITS), object), Digest.of(urn.stack(), 12), Digest.random());
    }

    /** The same in every run, for an object that no Create made. */
    public static Mark ofImport(Urn urn, ObjectRef object) {
        Mark fresh = fresh(urn, object);
        return new Mark(fresh.key, fresh.stack, "00000000");
    }

    /** Reads what {@link #toString} gives. */
    public static Optional<Mark> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? Optional.of(new Mark(parts.group(1), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    public static Optional<Mark> ofManager(String manager) {
        Matcher parts = MANAGER.matcher(manager);
        return parts.matches() ? parse(parts.group(2)) : Optional.empty();
    }

    public static Optional<Mark> ofLabel(String key, String value) {
        return key.startsWith(LABEL_PREFIX)
                ? parse(key.substring(LABEL_PREFIX.length()) + "." + value)
                : Optional.empty();
    }

    /** {@code project/stack}, as a mark's manager spells it. */
    static Optional<String> stackNameIn(String manager) {
        Matcher parts = MANAGER.matcher(manager);
        return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** The object without the labels of format 1, as programs and diffs see it. */
    public static Obj withoutLabels(Obj object) {
        Obj stripped = object;
        for (String label : object.get("metadata", "labels").fields().keySet()) {
            if (label.startsWith(LABEL_PREFIX)) {
                stripped = FieldPath.LABELS.child(label).removeWithEmptyParent(stripped);
            }
        }
        return stripped;
    }

    /** The manager's name. With a pin's suffix it still fits the server's 128 characters. */
    public String manager(Urn urn) {
        return MANAGER_PREFIX + shortened(urn.projectName()) + "/" + shortened(urn.stackName()) + "/" + this;
    }

    public FieldPath labelPath() {
        return FieldPath.LABELS.child(LABEL_PREFIX + key);
    }

    public Obj withLabelOn(Obj object) {
        return labelPath().set(object, Json.of(stack + "." + create));
    }

    /** The same resource's mark for another object. */
    public Mark on(ObjectRef object) {
        return new Mark(key(key.substring(0, URN_DIGITS), object), stack, create);
    }

    /**
     * The server drops an entry of managedFields with its last field. This adds an empty generateName, which is never
     * stored and which no edit takes over, so the entry and its mark stay.
     */
    public static Obj withLastingClaim(Obj body) {
        FieldPath generateName = FieldPath.of("metadata", "generateName");
        return generateName.in(body).isPresent() ? body : generateName.set(body, Json.of(""));
    }

    public boolean isFor(ObjectRef object) {
        return key.equals(key(key.substring(0, URN_DIGITS), object));
    }

    /** Whether the resource with this URN left the mark, on whichever object. */
    public boolean isOf(Urn urn) {
        return key.startsWith(Digest.of(urn.text(), URN_DIGITS));
    }

    public boolean isOfSameStackAs(Mark other) {
        return stack.equals(other.stack);
    }

    @Override
    public String toString() {
        return key + "." + stack + "." + create;
    }

    private static String key(String urnHash, ObjectRef object) {
        return urnHash
                + Digest.of(
                        String.join(
                                "/",
                                urnHash,
                                object.groupKind().group(),
                                object.kind(),
                                object.namespace(),
                                object.name()),
                        8);
    }

    private static String shortened(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceAll("[^\\w.-]", "_");
    }
}
