package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Mark;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns what a resource wants and what is live into a {@link Plan}. Previews and real runs both come through here. */
public final class Planner {
    /** How often to start again when the object moves between reading it and the dry run. */
    private static final int MOST_READS = 5;

    /** A repair takes several dry runs on one version, which an object in a rollout may not keep for long. */
    private static final int MOST_STALE_READS = 100;

    private final ClusterView cluster;
    private final Settings settings;
    private final Predicate<GroupKind> schemaIsChanging;

    public Planner(ClusterView cluster, Settings settings, Predicate<GroupKind> schemaIsChanging) {
        this.cluster = cluster;
        this.settings = settings;
        this.schemaIsChanging = schemaIsChanging;
    }

    /** Like {@link #plan}, but spares the requests where it is certain, or the user's wish, that nothing is to do. */
    public Plan planUnlessSettled(Intent intent) {
        Saved saved = intent.saved().orElseThrow();
        boolean mayRest = !intent.inputsChanged()
                && intent.formerMark().isEmpty()
                && !Annotation.REPLACE_UNREADY.isTrueOn(intent.inputs());
        if (mayRest
                && (settings.drift() == DriftPolicy.IGNORE
                        || (!settings.isOn(Setting.DRY_RUN_EVERYTHING) && Settled.holds(intent, saved, cluster)))) {
            return new Plan.Unchanged(Optional.empty(), List.of());
        }
        return plan(intent);
    }

    public Plan plan(Intent intent) {
        Plan plan = planRereading(intent);
        if (plan instanceof Plan.Refused && intent.inputs().holds(Json::isNull)) {
            // A null may be meant, in a field that allows it. Elsewhere manifests use it for "not given".
            plan = planRereading(intent.withoutNulls());
        }
        return inViewOfSchema(intent, plan);
    }

    /** Previews the second half of a replacement, while the old object, which a preview never deletes, has the name. */
    public Plan planSuccessor(Intent intent, Saved predecessor) {
        try {
            Optional<Obj> old = cluster.get(intent.ref()).filter(predecessor::isSameObjectAs);
            boolean goes = old.filter(live -> Mark.allOn(live).stream()
                            .allMatch(mark -> predecessor
                                    .mark()
                                    .or(intent::mark)
                                    .orElseThrow()
                                    .key()
                                    .equals(mark.key())))
                    .isPresent();
            return goes
                    ? inViewOfSchema(intent, new CreatePlanner(cluster, intent).planAfter(old.get()))
                    : plan(intent);
        } catch (ApiError e) {
            return withoutAnswer(intent, e);
        }
    }

    /** Why the inputs would not do as a new object in place of this one. */
    public Optional<String> objectionToSuccessor(Intent intent, Obj live) {
        return NewObjectProbe.objection(cluster, intent, live).map(Wording::detail);
    }

    /** The write that creates the object if nothing has its name and the server agrees. It does nothing otherwise. */
    public static Optional<Write> blindCreate(Intent intent) {
        // An aggregated API may ignore the guard, and a custom kind may be served by one.
        boolean safe = intent.saved().isEmpty()
                && !intent.isPatch()
                && BuiltInKinds.contains(intent.ref().groupKind());
        return safe ? Optional.of(Write.creating(intent.marked(Body.of(intent.inputs())))) : Optional.empty();
    }

    private Plan planRereading(Intent intent) {
        for (int reads = 1; ; reads++) {
            try {
                return planOnce(intent, reads < MOST_READS);
            } catch (ObjectMoved moved) {
                // Read it again.
            } catch (ApiError e) {
                if (!e.is(ApiError.Kind.STALE)) {
                    return withoutAnswer(intent, e);
                }
                if (reads >= MOST_STALE_READS) {
                    throw new UserError("Others keep changing it, too often to plan this change (" + e.getMessage()
                            + "). Nothing was written: run again when it is calmer.");
                }
            }
        }
    }

    private Plan planOnce(Intent intent, boolean insistOnOneVersion) {
        if (intent.saved().isEmpty()) {
            return planNew(intent, insistOnOneVersion);
        }
        Saved saved = intent.saved().get();
        saved.requireSameCluster(cluster);
        List<FieldPath> renamed = Renaming.changedPaths(intent, saved);
        if (!renamed.isEmpty()) {
            return new Plan.Replace(
                    LocalChanges.of(intent),
                    renamed,
                    false,
                    Optional.empty(),
                    intent.isPatch() ? List.of() : Replacement.notes(intent.ref(), Wording.list(renamed) + " changed"));
        }
        var dryApply = new DryApply(cluster, intent);
        dryApply.startEarly(saved);
        Optional<Obj> found = read(intent.ref());
        if (found.isEmpty()) {
            return new VanishedPlanner(cluster, settings, intent, saved).plan();
        }
        Obj live = found.get();
        if (!intent.isPatch() && !saved.isSameObjectAs(live) && !wasRestoredByThisStack(intent, live)) {
            return new Plan.Refused(LocalChanges.of(intent), Wording.RECREATED, false);
        }
        if (!intent.isPatch() && live.get("metadata", "deletionTimestamp").isPresent()) {
            return new VanishedPlanner(cluster, settings, intent, saved).planWhileTerminating(live);
        }
        if (isUnfinishedJobToReplace(intent, live)) {
            return new Plan.Replace(
                    LocalChanges.of(intent),
                    List.of(FieldPath.of("spec")),
                    true,
                    objectionToSuccessor(intent, live),
                    Replacement.notes(
                            intent.ref(), "it has not completed and asks for " + Annotation.REPLACE_UNREADY.key()));
        }
        return new UpdatePlanner(cluster, settings, intent.knowing(live), live, dryApply.on(live, insistOnOneVersion))
                .plan();
    }

    private Plan planNew(Intent intent, boolean insistOnOneVersion) {
        var creating = new CreatePlanner(cluster, intent);
        if (!Renaming.unknownPaths(intent).isEmpty()) {
            return creating.uncheckedForUnknowns();
        }
        if (!intent.isPatch()
                && !intent.inputs().holdsUnknown()
                && BuiltInKinds.contains(intent.ref().groupKind())) {
            // Most new objects are new to the cluster too, and then the dry run alone says all.
            Optional<Plan> fresh = creating.planIfNameIsFree();
            if (fresh.isPresent()) {
                return fresh.get();
            }
        }
        Optional<Obj> found = cluster.get(intent.ref());
        if (found.isEmpty()) {
            return intent.isPatch()
                    ? new Plan.Unchecked(List.of(), true, Gap.TARGET_MISSING, "it does not exist", List.of())
                    : creating.plan();
        }
        Obj live = found.get();
        if (!intent.isPatch() && live.get("metadata", "deletionTimestamp").isPresent()) {
            return Wording.terminating(live, List.of());
        }
        if (!intent.isPatch() && !intent.isHeldByThisStack(live) && !intent.adopt()) {
            return new Plan.Refused(List.of(), Wording.exists(live), false);
        }
        return new UpdatePlanner(
                        cluster, settings, intent, live, new DryApply(cluster, intent).on(live, insistOnOneVersion))
                .plan();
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

    private Plan withoutAnswer(Intent intent, ApiError error) {
        // A cluster may be built later in the run, but one that a stack already lives on must answer.
        Optional<Gap> gap =
                error.is(ApiError.Kind.UNREACHABLE) && intent.saved().isEmpty()
                        ? Optional.of(Gap.UNREACHABLE)
                        : Gap.behind(Forecaster.verdict(error));
        List<Change> changes = LocalChanges.of(intent);
        if (gap.isEmpty()) {
            return new Plan.Refused(changes, Wording.refusal(error), true);
        }
        String detail = gap.get() == Gap.KIND_NOT_SERVED ? Wording.notServed(intent.ref()) : Wording.detail(error);
        List<FieldPath> forcedBy = Replacement.conventional(intent, changes, settings);
        return forcedBy.isEmpty()
                ? new Plan.Unchecked(
                        changes, intent.saved().isEmpty() || !changes.isEmpty(), gap.get(), detail, List.of())
                : new Plan.Replace(
                        changes,
                        forcedBy,
                        true,
                        Optional.of(detail),
                        Replacement.notes(intent.ref(), Wording.list(forcedBy) + " changed"));
    }

    /** What the server says about a custom resource counts for little while its definition is about to change. */
    private Plan inViewOfSchema(Intent intent, Plan plan) {
        if (plan instanceof Plan.Refused refused
                && refused.invalid()
                && schemaIsChanging.test(intent.ref().groupKind())) {
            return new Plan.Unchecked(refused.changes(), true, Gap.SCHEMA_CHANGING, refused.reason(), List.of());
        }
        return plan;
    }

    private static boolean wasRestoredByThisStack(Intent intent, Obj live) {
        Mark own = intent.knowing(live).mark().orElseThrow();
        return own.isOn(live) || intent.otherHolders(live).stream().anyMatch(own::isOfSameStackAs);
    }

    private static boolean isUnfinishedJobToReplace(Intent intent, Obj live) {
        return !intent.isPatch()
                && intent.ref().groupKind().equals(GroupKind.JOB)
                && Annotation.REPLACE_UNREADY.isTrueOn(intent.inputs())
                && live.get("status", "conditions").items().stream()
                        .noneMatch(condition -> condition.text("type").equals("Complete")
                                && condition.text("status").equals("True"));
    }
}
