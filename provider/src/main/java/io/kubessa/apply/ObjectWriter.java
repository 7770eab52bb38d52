package io.kubessa.apply;

import io.kubessa.await.Waiter;
import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Backoff;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.Plan;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.plan.Write;
import io.kubessa.planner.Planner;
import io.kubessa.planner.ServerErrors;
import io.kubessa.run.ProviderContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes a fresh plan for an object and carries it out, again while what stops it may pass. */
public final class ObjectWriter {
    /** How long to go on planning anew while others keep writing the object. */
    static final Duration CONTENTION_PATIENCE = Duration.ofSeconds(60);

    /** Hears what happens on the way. */
    public interface Progress {
        void retrying(UncheckedReason reason, ObjectRef ref);

        void deleted(Plan.Recreate plan, DesiredObject desired);
    }

    public sealed interface Outcome {}

    /** {@code plan} is empty for a create that needed none. {@code object} is empty if it is gone and stays so. */
    public record Done(DesiredObject desired, Optional<Plan> plan, Optional<Obj> object, boolean created)
            implements Outcome {}

    /** Nothing was written: the plan is a refusal or a replacement, or stayed unchecked for too long. */
    public record Stopped(DesiredObject desired, Plan plan) implements Outcome {}

    private final Cluster cluster;
    private final ProviderContext context;
    private final Planner planner;

    public ObjectWriter(Cluster cluster, ProviderContext context, Planner planner) {
        this.cluster = cluster;
        this.context = context;
        this.planner = planner;
    }

    /**
     * @param wanted asked anew with each try: a kind that was unknown may have turned out to be cluster-scoped
     * @param timeout zero unless the program set one
     */
    public Outcome write(Supplier<DesiredObject> wanted, Duration timeout, Progress progress) {
        DesiredObject desired = wanted.get();
        Optional<Obj> created = createUnplanned(desired);
        Optional<Obj> complete = created.isPresent() ? underItsManager(desired, created.get()) : created;
        if (complete.isPresent()) {
            return new Done(desired, Optional.empty(), complete, true);
        }
        boolean isNew = created.isPresent();
        var backoff = new Backoff(context.cancellation());
        for (; ; desired = wanted.get()) {
            Plan plan = planner.plan(desired);
            try {
                if (plan instanceof Plan.Recreate recreate) {
                    cluster.delete(recreate.live(), recreate.propagation().apiName());
                    progress.deleted(recreate, desired);
                } else if (!(plan instanceof Plan.Unchecked)) {
                    Outcome outcome = carryOut(plan, desired, isNew || plan instanceof Plan.Create);
                    isNew |= plan instanceof Plan.Create;
                    if (!(plan instanceof Plan.Create && outcome instanceof Done done)) {
                        return outcome;
                    }
                    complete = underItsManager(desired, done.object().orElseThrow());
                    if (complete.isPresent()) {
                        return new Done(desired, done.plan(), complete, true);
                    }
                }
            } catch (ApiError e) {
                plan = afterFailure(plan, e, backoff);
            }
            if (plan instanceof Plan.Unchecked unchecked) {
                if (backoff.hasLasted(patience(unchecked.reason().kind(), desired, timeout))) {
                    return new Stopped(desired, plan);
                }
                progress.retrying(unchecked.reason(), desired.ref());
            }
            backoff.pause(Duration.ZERO);
        }
    }

    static Obj send(Cluster cluster, Write write, Obj live) {
        Obj prepared = write.preparation().isEmpty() ? live : cluster.patch(live, write.preparation(), write.manager());
        Obj applied = apply(cluster, write, prepared);
        return write.twice() ? apply(cluster, write, applied) : applied;
    }

    private static Obj apply(Cluster cluster, Write write, Obj current) {
        return write.bodyFor(current)
                .map(body -> cluster.apply(body, write.manager(), write.force()))
                .orElse(current);
    }

    /** A new object is written under its mark, so a manager of another name must take over. Empty if the next plan is to do that. */
    private Optional<Obj> underItsManager(DesiredObject desired, Obj created) {
        if (desired.holdersOf(created).managersOfThisResource().stream().allMatch(desired.manager()::equals)) {
            return Optional.of(created);
        }
        try {
            return Optional.of(Planner.unplannedHandover(desired, created))
                    .filter(patch -> !patch.isEmpty())
                    .map(patch -> cluster.patchAnyVersion(ObjectRef.of(created), patch, desired.manager()));
        } catch (ApiError e) {
            return Optional.empty();
        }
    }

    /** This write is its own dry run. Whatever stops it, the plan that follows explains. */
    private Optional<Obj> createUnplanned(DesiredObject desired) {
        try {
            return planner.unplannedCreate(desired).map(write -> send(cluster, write, Obj.EMPTY));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Outcome carryOut(Plan plan, DesiredObject desired, boolean created) {
        Optional<Obj> object;
        if (plan instanceof Plan.Create create) {
            object = Optional.of(send(cluster, create.write(), Obj.EMPTY));
        } else if (plan instanceof Plan.Update update) {
            object = Optional.of(update.write()
                    .map(write -> send(cluster, write, update.live()))
                    .orElse(update.live()));
        } else if (plan instanceof Plan.Unchanged unchanged) {
            object = unchanged.live();
        } else {
            return new Stopped(desired, plan);
        }
        return new Done(desired, Optional.of(plan), object, created);
    }

    /** Throws unless another try may go better. */
    private static Plan afterFailure(Plan plan, ApiError error, Backoff backoff) {
        Optional<UncheckedReason> reason = ServerErrors.unchecked(error);
        if (reason.isEmpty() && (!error.is(ApiError.Kind.STALE) || backoff.hasLasted(CONTENTION_PATIENCE))) {
            throw new UserError((plan.notes().contains(Note.Plain.NO_DRY_RUN)
                            ? "The write failed: "
                            : "The write failed although its dry run passed: ")
                    + error.getMessage());
        }
        return reason.<Plan>map(why -> new Plan.Unchecked(plan.changes(), true, why, List.of()))
                .orElse(plan);
    }

    /** Short unless this run is known to bring what is missing: each wait holds one of the engine's workers. */
    private Duration patience(UncheckedReason.Kind reason, DesiredObject desired, Duration timeout) {
        ObjectRef ref = desired.ref();
        Duration usual = Duration.ofSeconds(
                switch (reason) {
                    case NAMESPACE_MISSING -> context.ledger().hasNamespace(ref.namespace()) ? 60 : 10;
                    case KIND_NOT_SERVED ->
                        context.ledger().isNamespaced(ref.groupKind()).isPresent() ? 60 : 5;
                    case SCHEMA_CHANGING, ADMISSION_CHANGING -> 10;
                    case PREREQUISITE_MISSING, TARGET_MISSING -> 30;
                    case WEBHOOK_DOWN -> 120;
                    case TERMINATING -> 600;
                    case FORBIDDEN, NO_DRY_RUN, UNREACHABLE, PREDECESSOR_IN_THE_WAY, UNKNOWN_VALUES -> 0;
                });
        return Waiter.chosenTimeout(timeout, desired.inputs())
                .filter(chosen -> reason == UncheckedReason.Kind.TERMINATING || chosen.compareTo(usual) < 0)
                .orElse(usual);
    }
}
