package io.kubessa.report;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One thing that a reviewer should know of an object, beyond its changes.
 *
 * @param detail a code that narrows {@code code} down, or ""
 * @param items the fields, objects or resources that the message is about
 */
public record Reason(Code code, String detail, String message, List<String> items) {
    public enum Code {
        REFUSED,
        DELETE,
        /** The program asks for a delete that the run will refuse. */
        DELETE_REFUSED,
        TAKES_ALONG,
        DATA_LOSS,
        REPLACE,
        RESTART,
        /** The object is no longer in the cluster, or another has its name. */
        GONE,
        UNCHECKED,
        WARNING,
        MOVED,
        ADOPTED,
        HANDED_OVER,
        RELEASED,
        /** Helm's record of a release gets a new revision. */
        REVISION,
        HOOK,
        NOTE;

        boolean isRisk() {
            return compareTo(RESTART) <= 0;
        }

        boolean isRemark() {
            return compareTo(MOVED) >= 0;
        }
    }

    public static Reason of(Code code, String message) {
        return new Reason(code, "", message, List.of());
    }

    public Reason about(List<?> subjects) {
        return new Reason(
                code, detail, message, subjects.stream().map(Object::toString).toList());
    }

    public Reason detailed(String narrower) {
        return new Reason(code, narrower, message, items);
    }

    Reason mapText(UnaryOperator<String> change) {
        return new Reason(
                code, detail, change.apply(message), items.stream().map(change).toList());
    }
}
