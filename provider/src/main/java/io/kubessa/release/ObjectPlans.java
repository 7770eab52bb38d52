package io.kubessa.release;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.SecretData;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.RunFacts;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.planner.DeletePlanner;
import io.kubessa.planner.Planner;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.release.ReleasePlan.PlannedObject;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.resource.Departures;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Plans the single objects of one release, by the planners that serve any object. */
final class ObjectPlans {
    /** Helm 4 applies under this name too, so it meets no conflict with what we wrote. */
    static final String MANAGER = "helm";

    private final ProviderContext context;
    private final DesiredRelease release;
    private final Departures departures;
    private final Planner planner;

    ObjectPlans(ProviderContext context, DesiredRelease release, Departures departures) {
        this.context = context;
        this.release = release;
        this.departures = departures;
        Settings settings = context.settings();
        Settings forced =
                new Settings(settings.config().with(Setting.ENABLE_PATCH_FORCE.key(), Json.of(true)), settings.env());
        planner = new Planner(
                context.cluster(), release.inputs().is("forceUpdate") ? forced : settings, context.ledger());
    }

    Planner planner() {
        return planner;
    }

    /** An object of a revision that stands. */
    PlannedObject drift(Obj inputs) {
        return planned(desired(inputs, Optional.of(inputs), RunFacts.Membership.OF_RELEASE), List.of());
    }

    /** An object of a new revision. {@code before} is what earlier revisions applied. */
    PlannedObject ofRevision(Obj inputs, Optional<Obj> before, List<FieldPath> generated) {
        PlannedObject first = planned(desired(inputs, before, RunFacts.Membership.OF_NEW_REVISION), generated);
        if (first.plan() instanceof Plan.Refused refused
                && refused.reason() instanceof Refusal.Exists
                && mayTake(first.desired().ref())) {
            return planned(takingOver(inputs), generated);
        }
        if (first.plan() instanceof Plan.Unchecked unchecked
                && unchecked.reason().kind() == UncheckedReason.Kind.NAMESPACE_MISSING) {
            return planner.faultAsNew(first.desired())
                    .map(fault -> new PlannedObject(first.desired(), new Plan.Refused(List.of(), fault), generated))
                    .orElse(first);
        }
        return first;
    }

    /** An object of {@code crds/}. */
    PlannedObject definition(Obj inputs, boolean exists) {
        return planned(
                exists ? takingOver(inputs) : desired(inputs, Optional.empty(), RunFacts.Membership.OF_NEW_REVISION),
                List.of());
    }

    /** Whether another holder or another tool looks after an object of {@code crds/}. */
    boolean isAnothers(Obj live) {
        ObjectRef ref = ObjectRef.of(live);
        boolean anotherManager = Ownership.of(live, MANAGER).others().stream()
                .anyMatch(owner ->
                        !owner.fields().at(FieldPath.of("spec", "versions")).isEmpty()
                                && !owner.manager().equals(MANAGER)
                                && !Owner.isPluginsName(owner.manager()));
        return anotherManager
                || !Set.of("", release.inputs().ref().id()).contains(HelmKinds.releaseOf(live))
                || Ownership.of(live, MANAGER).others().stream()
                        .anyMatch(owner -> owner.manager().matches("pulumi-kubernetes(-.*)?"))
                || !Holders.of(live, Optional.of(release.roleFor(ref).mark()), Optional.of(release.savedMarkOf(ref)))
                        .others()
                        .isEmpty();
    }

    Hook checked(Hook hook) {
        Optional<Refusal> refusal =
                planner.faultAsNew(desired(hook.object(), Optional.empty(), RunFacts.Membership.OF_NEW_REVISION));
        return new Hook(hook.event(), hook.object(), hook.deletePolicies(), refusal, false)
                .meeting(readable(hook.ref()));
    }

    /** An object that cannot be read now is looked for again when its hook runs. */
    private Optional<Obj> readable(ObjectRef ref) {
        try {
            return context.cluster().getInAnyVersion(ref);
        } catch (ApiError e) {
            return Optional.empty();
        }
    }

    /** Why the server would refuse the object once the one of its name is gone. */
    Optional<Refusal> faultAsNew(Obj inputs) {
        return planner.faultAsNew(desired(inputs, Optional.empty(), RunFacts.Membership.OF_NEW_REVISION));
    }

    /** The second half of a replacement. */
    DesiredObject successorOf(DesiredObject replaced) {
        return desired(replaced.inputs(), Optional.empty(), RunFacts.Membership.OF_NEW_REVISION);
    }

    /** {@code stays} has the object lose only its mark. Empty if it is gone. */
    Optional<Removal> removal(Obj inputs, boolean stays) {
        return context.cluster().getInAnyVersion(ObjectRef.of(inputs)).map(live -> {
            Departure departure = departure(inputs, live, stays);
            RestOfRun run = departures.restOfRun(release.holder(), departure.saved());
            return new Removal(
                    departure, run, new DeletePlanner(context.cluster(), context.settings()).plan(departure, run));
        });
    }

    /** The key under which a preview's plan for the object is remembered for the update. */
    Urn keyOf(ObjectRef ref) {
        return release.urn().child(ref.groupKind().toString(), ref.id());
    }

    private Departure departure(Obj inputs, Obj live, boolean stays) {
        ObjectRef ref = ObjectRef.of(live);
        Optional<Mark> mark = Stream.of(release.roleFor(ref).mark(), release.savedMarkOf(ref))
                .filter(own -> Holders.of(live, own).includeOwn())
                .findFirst();
        String named = HelmKinds.releaseOf(live);
        Optional<DeletePlan.Stays> kept = Optional.empty();
        if (stays || HelmOutput.isKept(inputs) || HelmOutput.isKept(live)) {
            kept = Optional.of(DeletePlan.Stays.Plain.OUTLIVES_ITS_RELEASE);
        } else if (!named.equals(release.inputs().ref().id()) && (mark.isEmpty() || !named.isEmpty())) {
            kept = Optional.of(DeletePlan.Stays.Plain.LEFT_ITS_RELEASE);
        }
        // Helm deletes in the background.
        Obj deleted = Annotation.DELETION_PROPAGATION_POLICY.on(inputs).isEmpty()
                ? Annotation.DELETION_PROPAGATION_POLICY.path().set(inputs, Json.of("background"))
                : inputs;
        return new Departure(
                release.holder(),
                SavedState.unwritten(
                        SecretData.mark(live),
                        deleted,
                        MANAGER,
                        mark,
                        context.cluster().id()),
                MANAGER,
                false,
                kept);
    }

    /** As in Helm, an object is the release's if its annotations say so. */
    private boolean mayTake(ObjectRef ref) {
        Stream<String> own = Stream.concat(
                Stream.of(release.inputs().ref().id()),
                context.ledger().savedObjectOf(release.urn()).stream()
                        .map(former -> former.namespace() + "/" + former.name()));
        String named = context.cluster().get(ref).map(HelmKinds::releaseOf).orElse("");
        return adopts() || own.anyMatch(named::equals);
    }

    private boolean adopts() {
        return release.inputs().is("takeOwnership") || context.settings().isOn(Setting.UPSERT_EXISTING_OBJECTS);
    }

    private DesiredObject takingOver(Obj inputs) {
        return desired(inputs, Optional.of(ObjectRef.of(inputs).skeleton()), RunFacts.Membership.OF_NEW_REVISION);
    }

    private PlannedObject planned(DesiredObject desired, List<FieldPath> generated) {
        Plan plan = planner.plan(desired);
        boolean isAnothers = plan instanceof Plan.Update update && isTakenByAnotherRelease(desired, update.live());
        return new PlannedObject(
                desired,
                isAnothers
                        ? new Plan.Refused(
                                List.of(),
                                new Refusal.OfAnotherRelease(HelmKinds.releaseOf(((Plan.Update) plan).live())))
                        : plan,
                generated);
    }

    /** All releases apply under one manager, so no conflict would tell of it. */
    private boolean isTakenByAnotherRelease(DesiredObject desired, Obj live) {
        boolean wasDeclared = desired.saved()
                .filter(saved -> !HelmKinds.releaseOf(saved.inputs()).isEmpty())
                .isPresent();
        return wasDeclared
                && !adopts()
                && !Set.of("", release.inputs().ref().id()).contains(HelmKinds.releaseOf(live));
    }

    private DesiredObject desired(Obj inputs, Optional<Obj> before, RunFacts.Membership membership) {
        ObjectRef ref = ObjectRef.of(inputs);
        return new DesiredObject(
                ref,
                inputs,
                before.map(applied ->
                        SavedState.unwritten(applied, applied, MANAGER, Optional.of(release.savedMarkOf(ref)), "")),
                MANAGER,
                release.roleFor(ref),
                List.of(),
                new RunFacts(
                        Annotation.ADOPT.isTrueOn(inputs),
                        RunFacts.Replacing.UNKNOWN,
                        context.ledger().previewedUnder(keyOf(ref)),
                        membership));
    }
}
