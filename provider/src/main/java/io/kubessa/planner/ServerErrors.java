package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.plan.Change;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.UncheckedReason;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads the server's errors as a plan's reasons. */
public final class ServerErrors {
    private ServerErrors() {}

    /** Empty if the error is a verdict on the object. */
    public static Optional<UncheckedReason> unchecked(ApiError error) {
        UncheckedReason.Kind kind = switch (error.kind()) {
            case NAMESPACE_MISSING -> UncheckedReason.Kind.NAMESPACE_MISSING;
            case KIND_NOT_SERVED -> UncheckedReason.Kind.KIND_NOT_SERVED;
            case PREREQUISITE_MISSING, NOT_FOUND -> UncheckedReason.Kind.PREREQUISITE_MISSING;
            case FORBIDDEN -> UncheckedReason.Kind.FORBIDDEN;
            case WEBHOOK_DOWN -> UncheckedReason.Kind.WEBHOOK_DOWN;
            default -> isNoDryRun(error) ? UncheckedReason.Kind.NO_DRY_RUN : null;
        };
        return Optional.ofNullable(kind).map(known -> new UncheckedReason(known, message(error)));
    }

    static Plan.Refused refused(List<Change> changes, ApiError error, boolean alsoAsNew) {
        return new Plan.Refused(changes, new Refusal.ByServer(fault(error), message(error), alsoAsNew));
    }

    /** Throws an error that says nothing about the object. */
    static ApiError rethrowUnlessAboutTheObject(ApiError error) {
        if (error.is(
                ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY, ApiError.Kind.UNAUTHENTICATED, ApiError.Kind.STALE)) {
            throw error;
        }
        return error;
    }

    static String message(ApiError error) {
        return Objects.toString(error.getMessage())
                .replaceFirst("^failed to create typed patch object \\(.*?\\): ", "");
    }

    private static Refusal.Fault fault(ApiError error) {
        if (message(error).contains("duplicate entries")) {
            return Refusal.Fault.DUPLICATE_KEYS;
        }
        if (isDenial(error)) {
            return Refusal.Fault.DENIED;
        }
        return switch (error.kind()) {
            case MALFORMED -> Refusal.Fault.SCHEMA_MISMATCH;
            case INVALID -> Refusal.Fault.INVALID_VALUE;
            default -> Refusal.Fault.OTHER;
        };
    }

    /** Whether a webhook or an admission policy has refused. */
    static boolean isDenial(ApiError error) {
        return message(error).matches("(?s).*denied (the )?request.*");
    }

    /** A webhook that was registered before Kubernetes 1.22 may have side effects, and then refuses every dry run. */
    static boolean isNoDryRun(ApiError error) {
        return message(error).contains("does not support dry run");
    }
}
