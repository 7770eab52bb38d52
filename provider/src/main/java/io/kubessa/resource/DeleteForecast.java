package io.kubessa.resource;

import static java.util.stream.Collectors.toSet;

import io.kubessa.cluster.Inventory;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.Storage;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.Occupant;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.Authorship;
import io.kubessa.planner.DeletePlanner;
import io.kubessa.planner.WrongCluster;
import io.kubessa.report.Action;
import io.kubessa.report.DeleteReport;
import io.kubessa.report.EngineEvents;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.PlanSink;
import io.kubessa.report.Reason;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.StackResource;
import io.kubessa.state.StateCodec;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what a Delete will do, which the engine does not ask in a preview.
 *
 * @param leaving the resources that this run deletes
 */
public record DeleteForecast(ProviderContext context, List<EngineEvents.State> leaving) {
    /** {@code staying} are the plans of the resources that stay. Empty if another resource's forecast tells it. */
    public Optional<ObjectReport> of(StackResource resource, List<PlanSink.Entry> staying) {
        SavedState saved = savedBy(resource);
        Urn urn = resource.urn();
        String manager = saved.manager().isEmpty() ? DesiredObjects.managerOfImport(urn, saved.ref()) : saved.manager();
        var departure = new Departure(
                urn,
                saved,
                manager,
                TypeToken.parse(urn.type()).isPatchOf(saved.ref().kind()));
        return of(urn, departure, staying);
    }

    /** For one of the objects that the resource {@code urn} lets go of. */
    public Optional<ObjectReport> of(Urn urn, Departure departure, List<PlanSink.Entry> staying) {
        SavedState saved = departure.saved();
        String uid = Metadata.UID.in(saved.object()).text();
        List<PlanSink.Entry> onIt =
                staying.stream().filter(entry -> entry.uid().equals(uid)).toList();
        Inventory inside = contentsOf(saved);
        DeletePlan plan = new DeletePlanner(context.cluster(), context.settings())
                .plan(departure, restOfRun(onIt, inside, staying));

        List<Urn> others = othersLeavingWith(plan);
        if (others.stream().anyMatch(other -> other.text().compareTo(urn.text()) > 0)) {
            return Optional.empty();
        }
        // Nothing shows that this is the cluster on which an object without a recorded one still lives.
        boolean mayLiveElsewhere = plan instanceof DeletePlan.AlreadyGone
                && (saved.cluster().isEmpty() || context.cluster().id().isEmpty())
                && !departure.patch();
        List<Json> otherPatches = onIt.stream()
                .filter(entry -> entry.purpose() == PlanSink.Purpose.PATCH)
                .map(PlanSink.Entry::manifest)
                .toList();
        ObjectReport report = mayLiveElsewhere || !others.isEmpty() || isOccupiedOnlyByWhatLeaves(plan, inside)
                ? DeleteReport.deleted(urn, saved.ref())
                : DeleteReport.of(urn, saved, plan, otherPatches, context.secrets());
        return Optional.of(
                report.action() == Action.DELETED
                        ? report.without(Reason.Code.TAKES_ALONG).with(takenAlong(inside, plan))
                        : report);
    }

    /** For an object that is replaced. */
    public List<Reason> contentsOf(StackResource resource) {
        return takenAlong(contentsOf(savedBy(resource)), new DeletePlan.AlreadyGone());
    }

    private SavedState savedBy(StackResource resource) {
        SavedState saved = StateCodec.read(resource.urn(), resource.outputs(), resource.inputs(), Obj.EMPTY)
                .saved();
        WrongCluster.check(Optional.of(saved), context.cluster(), context.settings(), context.ledger());
        return saved;
    }

    private Inventory contentsOf(SavedState saved) {
        return Contents.of(saved.object())
                .map(new DeletePlanner(context.cluster(), context.settings())::list)
                .orElse(Inventory.EMPTY);
    }

    private static RestOfRun restOfRun(List<PlanSink.Entry> onIt, Inventory inside, List<PlanSink.Entry> staying) {

        Set<String> declared = inside.objects().isEmpty()
                ? Set.of()
                : staying.stream()
                        .filter(PlanSink.Entry::holds)
                        .filter(entry -> entry.report().action() != Action.REPLACED)
                        .map(PlanSink.Entry::uid)
                        .collect(toSet());
        return new RestOfRun(
                onIt.stream()
                        .filter(PlanSink.Entry::holds)
                        .filter(entry -> entry.report().action() != Action.REPLACED)
                        .map(entry -> new RestOfRun.Declarer(entry.report().urn(), true))
                        .toList(),
                inside.objects().stream()
                        .filter(object ->
                                declared.contains(Metadata.UID.in(object).text()))
                        .map(object -> ObjectRef.of(object).identity())
                        .collect(toSet()),
                Optional.empty(),
                false,
                false,
                true);
    }

    /** The object's other holders, if this run deletes them all: then the last of them deletes the object. */
    private List<Urn> othersLeavingWith(DeletePlan plan) {
        if (!(plan instanceof DeletePlan.LetGo letGo && letGo.reason() instanceof DeletePlan.Stays.Held held)) {
            return List.of();
        }
        List<Urn> others = held.holders().stream()
                .flatMap(known -> leaving.stream()
                        .filter(state ->
                                !state.retained() && known.holder().mark().isOf(state.urn()))
                        .limit(1))
                .map(EngineEvents.State::urn)
                .toList();
        return others.size() == held.holders().size() ? others : List.of();
    }

    /** Objects without a mark look like anyone's, and are gone by the time of this Delete. */
    private boolean isOccupiedOnlyByWhatLeaves(DeletePlan plan, Inventory inside) {
        Set<ObjectRef> left = notLeaving(inside).map(ObjectRef::of).collect(toSet());
        return plan instanceof DeletePlan.Refused refused
                && refused.reason() instanceof DeletePlan.Objection.Occupied occupied
                && occupied.occupants().stream().map(Occupant::ref).noneMatch(left::contains);
    }

    /** All that no other line of the report names, bar what controllers made and can make again. */
    private List<Reason> takenAlong(Inventory inside, DeletePlan plan) {
        Set<ObjectRef> missed = plan instanceof DeletePlan.Delete delete
                ? delete.takenAlong().stream().map(Occupant::ref).collect(toSet())
                : Set.of();
        List<ObjectRef> objects = notLeaving(inside)
                .filter(object -> Authorship.standsAlone(object)
                        || missed.contains(ObjectRef.of(object))
                        || Storage.isVolumeOrClaim(GroupKind.of(object)))
                .sorted(Comparator.comparing(object -> !Storage.mayHoldData(object)))
                .map(ObjectRef::of)
                .toList();
        return DeleteReport.contents(objects, inside.unreadable());
    }

    private Stream<Obj> notLeaving(Inventory inside) {
        Set<String> deleted = inside.objects().isEmpty()
                ? Set.of()
                : leaving.stream()
                        .filter(state -> !state.retained()
                                && state.urn().type().endsWith(":" + state.ref().kind()))
                        .map(EngineEvents.State::uid)
                        .collect(toSet());
        return inside.objects().stream()
                .filter(object -> !deleted.contains(Metadata.UID.in(object).text()));
    }
}
