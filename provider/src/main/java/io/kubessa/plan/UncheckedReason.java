package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;

/**
 * Why the server could not check a change.
 *
 * @param serverMessage "" if the server was not asked
 * @param names the paths that are not known yet, or the finalizers that a deletion waits for
 */
public record UncheckedReason(Kind kind, String serverMessage, List<String> names) {
    public enum Kind {
        UNKNOWN_VALUES,
        NAMESPACE_MISSING,
        KIND_NOT_SERVED,
        PREREQUISITE_MISSING,
        SCHEMA_CHANGING,
        ADMISSION_CHANGING,
        NO_DRY_RUN,
        TARGET_MISSING,
        PREDECESSOR_IN_THE_WAY,
        TERMINATING,
        FORBIDDEN,
        WEBHOOK_DOWN,
        UNREACHABLE
    }

    public UncheckedReason(Kind kind, String serverMessage) {
        this(kind, serverMessage, List.of());
    }

    public static UncheckedReason unknownValues(List<FieldPath> paths) {
        return new UncheckedReason(
                Kind.UNKNOWN_VALUES, "", paths.stream().map(FieldPath::toString).toList());
    }

    public static UncheckedReason terminating(Obj live) {
        return new UncheckedReason(
                Kind.TERMINATING,
                "",
                live.get("metadata", "finalizers").items().stream()
                        .map(Json::text)
                        .toList());
    }
}
