package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.AdmissionRules;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Jobs;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.RunFacts;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.plan.Write;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Owner;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns what a resource wants and what is live into a {@link Plan}. Previews and real runs both come through here. */
public final class Planner {
    /** How often to start again when the object moves between reading it and the dry run. */
    private static final int MOST_READS = 5;

    /** A repair takes several dry runs on one version, which an object in a rollout may not keep for long. */
    private static final int MOST_STALE_READS = 100;

    private final ClusterView cluster;
    private final Settings settings;
    private final RunLedger ledger;

    public Planner(ClusterView cluster, Settings settings, RunLedger ledger) {
        this.cluster = cluster;
        this.settings = settings;
        this.ledger = ledger;
    }

    public Plan plan(DesiredObject desired) {
        Plan plan = planRereading(desired);
        if (plan instanceof Plan.Refused && desired.inputs().holds(Json::isNull)) {
            // A null may be meant, in a field that allows it. Elsewhere manifests use it for "not given".
            plan = planRereading(desired.mapInputs(ApplyBody::withoutNulls));
        }
        return inViewOfRun(desired, plan);
    }

    /** Plans the second half of a replacement, as it will be once the old object is gone. */
    public Plan planSuccessor(DesiredObject desired, SavedState predecessor) {
        try {
            WrongCluster.check(Optional.empty(), cluster, settings, ledger);
            return inViewOfRun(
                    desired, new SuccessorPlanner(cluster, desired, predecessor, () -> plan(desired)).plan());
        } catch (ApiError e) {
            return withoutAnswer(desired, e);
        }
    }

    /** What is wrong with the object itself, asked so that neither a missing namespace nor an object of its name is in the way. */
    public Optional<Refusal> faultAsNew(DesiredObject desired) {
        try {
            Optional<ApiError> objection = new CreatePlanner(cluster, desired)
                    .objectionInPlaceOf(cluster.get(desired.ref()).orElse(Obj.EMPTY));
            if (objection
                    .filter(error -> error.is(ApiError.Kind.NAMESPACE_MISSING))
                    .isPresent()) {
                objection = new CreatePlanner(
                                cluster,
                                desired.mapInputs(inputs -> Metadata.NAMESPACE.set(inputs, Json.of("default"))))
                        .objectionInPlaceOf(Obj.EMPTY);
            }
            return objection
                    .filter(error -> error.is(ApiError.Kind.INVALID, ApiError.Kind.MALFORMED)
                            && !ledger.isSchemaChanging(desired.ref().groupKind()))
                    .map(error -> ServerErrors.refused(List.of(), error, true).reason());
        } catch (ApiError e) {
            ServerErrors.rethrowUnlessAboutTheObject(e);
            return Optional.empty();
        }
    }

    /** Whether a successor with this plan is sure enough for the old object to go first. */
    public static boolean allowsDeletingPredecessor(Plan successor, DesiredObject desired) {
        if (successor instanceof Plan.Unchecked unchecked) {
            return Set.of(UncheckedReason.Kind.PREDECESSOR_IN_THE_WAY, UncheckedReason.Kind.TERMINATING)
                    .contains(unchecked.reason().kind());
        }
        // A Patch's successor conflicts with the fields that the old one is about to give up.
        return !(successor instanceof Plan.Refused refused) || (desired.isPatch() && !refused.isInvalid());
    }

    /** The write that creates the object if nothing has its name and the server agrees. It does nothing otherwise. */
    public Optional<Write> unplannedCreate(DesiredObject desired) {
        WrongCluster.check(desired.saved(), cluster, settings, ledger);
        // An aggregated API may ignore the guard, and a custom kind may be served by one.
        boolean safe = desired.saved().isEmpty()
                && !desired.isPatch()
                && BuiltInKinds.contains(desired.ref().groupKind());
        return safe ? Optional.of(CreatePlanner.write(desired)) : Optional.empty();
    }

    /** The JSON patch that puts an object that was just created under its resource's manager. Empty if that takes a plan. */
    public static List<Json> unplannedHandover(DesiredObject desired, Obj created) {
        return Marking.handingOver(desired, created);
    }

    private Plan planRereading(DesiredObject desired) {
        for (int reads = 1; ; reads++) {
            try {
                return planOnce(desired, reads < MOST_READS);
            } catch (ObjectChangedMeanwhile moved) {
                // Read it again.
            } catch (ApiError e) {
                if (!e.is(ApiError.Kind.STALE)) {
                    return withoutAnswer(desired, e);
                }
                if (reads >= MOST_STALE_READS) {
                    throw new UserError("Others keep changing it, too often to plan this change (" + e.getMessage()
                            + "). Nothing was written: run again when it changes less often.");
                }
            }
        }
    }

    private Plan planOnce(DesiredObject desired, boolean insistOnOneVersion) {
        WrongCluster.check(desired.saved(), cluster, settings, ledger);
        if (desired.saved().isEmpty()) {
            return planNew(desired, insistOnOneVersion);
        }
        SavedState saved = desired.saved().get();

        List<FieldPath> renamed = Renaming.changedPaths(desired, saved);
        if (!renamed.isEmpty()) {
            return policyForRenaming(desired, saved)
                    .decide(
                            new ReplaceReason.Renamed(
                                    Renaming.unknownPaths(desired).isEmpty()),
                            LocalChanges.of(desired),
                            renamed,
                            Optional.empty());
        }
        var dryApply = new EarlyDryRun(cluster, desired);
        dryApply.startEarly(saved);
        Optional<Obj> found = read(desired.ref());
        if (found.isEmpty()) {
            return new VanishedPlanner(cluster, settings, desired, saved).plan();
        }
        Obj live = found.get();
        if (!desired.isPatch()
                && !saved.isSameObjectAs(live)
                && !desired.holdersOf(live).includeThisStack()) {
            return new Plan.Refused(LocalChanges.of(desired), new Refusal.AnotherObject());
        }
        if (!desired.isPatch() && Metadata.isTerminating(live)) {
            return new VanishedPlanner(cluster, settings, desired, saved).planWhileTerminating(live);
        }
        if (!desired.isPatch() && Annotation.REPLACE_UNREADY.isTrueOn(desired.inputs()) && Jobs.isIncomplete(live)) {
            return planAnotherTry(desired, live);
        }
        return UpdatePlanner.plan(cluster, settings, desired, live, dryApply.on(live, insistOnOneVersion));
    }

    private ReplacementPolicy policyForRenaming(DesiredObject desired, SavedState saved) {
        try {
            return cluster.getInAnyVersion(saved.ref())
                    .filter(saved::isSameObjectAs)
                    .map(live -> ReplacementPolicy.forLive(
                            settings, desired.holding(saved.mark()), live, ApplyBody.of(desired.inputs()), List.of()))
                    .orElseGet(() -> ReplacementPolicy.forGone(settings, desired));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.FORBIDDEN)) {
                return ReplacementPolicy.forUnread(settings, desired);
            }
            throw e;
        }
    }

    private Plan planNew(DesiredObject desired, boolean insistOnOneVersion) {
        var creating = new CreatePlanner(cluster, desired);
        if (!Renaming.unknownPaths(desired).isEmpty()) {
            return creating.uncheckedForUnknowns();
        }
        if (!desired.isPatch()
                && !desired.inputs().holdsUnknown()
                && BuiltInKinds.contains(desired.ref().groupKind())) {
            // Most new objects are new to the cluster too, and then the dry run alone says all.
            Optional<Plan> fresh = creating.planIfNameIsFree();
            if (fresh.isPresent()) {
                return fresh.get();
            }
        }
        Optional<Obj> found = cluster.get(desired.ref());
        if (found.isEmpty()) {
            return desired.isPatch()
                    ? new Plan.Unchecked(
                            List.of(), true, new UncheckedReason(UncheckedReason.Kind.TARGET_MISSING, ""), List.of())
                    : creating.plan();
        }
        Obj live = found.get();
        if (!desired.isPatch() && Metadata.isTerminating(live)) {
            return new Plan.Unchecked(List.of(), true, UncheckedReason.terminating(live), List.of());
        }
        Holders holders = desired.holdersOf(live);
        if (!desired.isPatch()
                && !holders.includeThisStack()
                && !desired.run().adopt()
                && !(desired.run().replacing() == RunFacts.Replacing.BY_OPTION && holders.isEmpty())) {
            return new Plan.Refused(List.of(), new Refusal.Exists(Owner.managersOf(live), holders.all()));
        }
        if (Annotation.REPLACE_UNREADY.isTrueOn(desired.inputs())
                && Jobs.hasFailed(live)
                && !holders.includeOwn()
                && !holders.ofThisResource().isEmpty()) {
            return planAnotherTry(desired, live);
        }
        Plan takeover = UpdatePlanner.plan(
                cluster, settings, desired, live, new EarlyDryRun(cluster, desired).on(live, insistOnOneVersion));
        // The object may be this resource's without bearing its mark: it was imported, or the resource has an alias.
        if (desired.run().replacing() == RunFacts.Replacing.BY_OPTION
                && takeover instanceof Plan.Refused refused
                && refused.reason() instanceof Refusal.CannotReplace cannot
                && cannot.obstacle() == Refusal.Obstacle.BEING_TAKEN_OVER) {
            return new Plan.Unchecked(
                    refused.changes(),
                    true,
                    new UncheckedReason(UncheckedReason.Kind.PREDECESSOR_IN_THE_WAY, ""),
                    List.of());
        }
        return takeover;
    }

    /** An object whose whole kind is gone has vanished; one that another version still serves has not. */
    private Optional<Obj> read(ObjectRef ref) {
        try {
            return cluster.get(ref);
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.KIND_NOT_SERVED)
                    && cluster.getInAnyVersion(ref).isEmpty()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Plan planAnotherTry(DesiredObject desired, Obj live) {
        List<Change> changes = LocalChanges.of(desired);
        Optional<ApiError> objection = new CreatePlanner(cluster, desired).objectionInPlaceOf(live);
        Optional<UncheckedReason> unchecked = objection.flatMap(ServerErrors::unchecked);
        if (objection.isPresent() && unchecked.isEmpty()) {
            return ServerErrors.refused(changes, objection.get(), true);
        }
        return ReplacementPolicy.forLive(settings, desired, live, ApplyBody.of(desired.inputs()), List.of())
                .decide(new ReplaceReason.Unfinished(), changes, List.of(FieldPath.of("spec")), unchecked);
    }

    private Plan withoutAnswer(DesiredObject desired, ApiError error) {
        // A cluster may be built later in the run, but one that a stack already lives on must answer.
        Optional<UncheckedReason> reason = error.is(ApiError.Kind.UNREACHABLE)
                        && desired.saved().isEmpty()
                ? Optional.of(new UncheckedReason(UncheckedReason.Kind.UNREACHABLE, ServerErrors.message(error)))
                : ServerErrors.unchecked(ServerErrors.rethrowUnlessAboutTheObject(error));
        List<Change> changes = LocalChanges.of(desired);
        if (reason.isEmpty()) {
            return ServerErrors.refused(changes, error, true);
        }
        ReplacementPolicy policy = ReplacementPolicy.forUnread(settings, desired);
        List<FieldPath> forcedBy = policy.conventional(changes);
        return forcedBy.isEmpty()
                ? new Plan.Unchecked(changes, desired.saved().isEmpty() || !changes.isEmpty(), reason.get(), List.of())
                : policy.decide(new ReplaceReason.Convention(), changes, forcedBy, reason);
    }

    /** A refusal counts for little while the definition or the rule behind it is about to change. */
    private Plan inViewOfRun(DesiredObject desired, Plan plan) {
        if (!(plan instanceof Plan.Refused refused && refused.reason() instanceof Refusal.ByServer refusal)) {
            return plan;
        }
        boolean schemaChanges =
                refusal.alsoAsNew() && ledger.isSchemaChanging(desired.ref().groupKind());
        if (!schemaChanges
                && ledger.changingRules().stream()
                        .noneMatch(rule -> AdmissionRules.isBehind(rule, desired.inputs(), refusal.serverMessage()))) {
            return plan;
        }
        UncheckedReason.Kind kind =
                schemaChanges ? UncheckedReason.Kind.SCHEMA_CHANGING : UncheckedReason.Kind.ADMISSION_CHANGING;
        return new Plan.Unchecked(
                refused.changes(), true, new UncheckedReason(kind, refusal.serverMessage()), List.of());
    }
}
