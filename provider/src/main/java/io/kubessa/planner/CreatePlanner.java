package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.ServerAllocatedFields;
import io.kubessa.kinds.Services;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.plan.Write;
import io.kubessa.support.Digest;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;

/** Plans an object that does not exist, or will not by then. */
record CreatePlanner(ClusterView cluster, DesiredObject desired) {
    Plan plan() {
        if (desired.inputs().holdsUnknown()) {
            return uncheckedForUnknowns();
        }
        Write write = write(desired);
        Obj body = write.body().orElseThrow();
        try {
            return new Plan.Create(
                    write,
                    ServerAllocatedFields.asUnknown(cluster.dryApply(body, write.manager()), body, Obj.EMPTY),
                    List.of());
        } catch (ApiError e) {
            if (!ServerErrors.isNoDryRun(e)) {
                throw e;
            }
            return new Plan.Create(write, desired.inputs(), List.of(Note.Plain.NO_DRY_RUN));
        }
    }

    /** Empty if the answer may be another for an object that exists. */
    Optional<Plan> planIfNameIsFree() {
        try {
            return Optional.of(plan()).filter(plan -> !plan.notes().contains(Note.Plain.NO_DRY_RUN));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.NAMESPACE_MISSING, ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    Plan planAfter(Obj predecessor) {
        if (desired.inputs().holdsUnknown()) {
            return uncheckedForUnknowns();
        }
        Optional<ApiError> objection = objectionInPlaceOf(predecessor);
        if (objection.isPresent()) {
            throw objection.get();
        }
        requireRightToApply();
        return new Plan.Create(write(desired), desired.inputs(), List.of());
    }

    /** Asks whether the inputs would do as a new object while the old one has the name. Empty if only that is in the way. */
    Optional<ApiError> objectionInPlaceOf(Obj old) {
        Obj known = desired.inputs()
                .rewrite(value -> value.isUnknown() ? Json.ABSENT : value)
                .asObj();
        try {
            cluster.dryCreate(Services.withoutPortsHeldBy(old, ApplyBody.of(known)), desired.manager());
            return Optional.empty();
        } catch (ApiError e) {
            return Optional.of(ServerErrors.rethrowUnlessAboutTheObject(e))
                    .filter(error -> !error.is(ApiError.Kind.ALREADY_EXISTS)
                            && !(ServerErrors.isNoDryRun(error)
                                    && Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs())));
        }
    }

    /** What the inputs would give as a new object of another name. Empty if the server will not say. */
    Optional<Obj> sampleBeside(Obj old) {
        Obj body = Services.withoutPortsHeldBy(
                old, Metadata.NAME.set(ApplyBody.of(desired.inputs()), Json.of("sample-" + Digest.random())));
        try {
            return Optional.of(cluster.dryCreate(body, desired.manager()));
        } catch (ApiError e) {
            ServerErrors.rethrowUnlessAboutTheObject(e);
            return Optional.empty();
        }
    }

    Plan uncheckedForUnknowns() {
        return new Plan.Unchecked(
                List.of(),
                true,
                UncheckedReason.unknownValues(FieldPath.allWhere(desired.inputs(), Json::isUnknown)),
                List.of());
    }

    static Write write(DesiredObject desired) {
        return Marking.creating(desired, ApplyBody.of(desired.inputs()));
    }

    /** The probe is a POST, but the new object comes by an apply. */
    private void requireRightToApply() {
        Write write = write(desired);
        try {
            cluster.dryApply(write.body().orElseThrow(), write.manager());
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.FORBIDDEN)) {
                throw e;
            }
        }
    }
}
