package io.kubessa.release;

import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DeletePlan;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.report.Action;
import io.kubessa.report.EngineEvents;
import io.kubessa.report.Moves;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.PlanSink;
import io.kubessa.report.Reason;
import io.kubessa.report.Replacements;
import io.kubessa.resource.DeleteForecast;
import io.kubessa.run.ProviderContext;
import io.kubessa.ssa.Mark;
import io.kubessa.state.StackResource;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import io.kubessa.support.Tasks;
import io.kubessa.support.Urn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works out what {@link ReleaseDeleter} will do, which the engine does not ask in a preview. */
public final class UninstallForecast {
    private final ProviderContext context;
    private final Urn urn;
    private final ReleasePlanner planner;
    private final List<PlanSink.Entry> staying;
    private final Map<ObjectRef.Identity, PlanSink.Entry> successors = new HashMap<>();

    /** {@code plans} are those of the whole preview. With {@code deletesFirst}, the resource's own come too late to keep anything. */
    public UninstallForecast(
            ProviderContext context,
            StackResource resource,
            List<PlanSink.Entry> plans,
            boolean deletesFirst,
            Messages messages) {
        this.context = context;
        urn = resource.urn();
        planner = ReleasePlanner.ofSaved(context, resource, messages);
        Predicate<PlanSink.Entry> comesLater =
                entry -> deletesFirst && entry.report().urn().equals(urn);
        staying = plans.stream().filter(comesLater.negate()).toList();
        plans.stream()
                .filter(comesLater)
                .filter(PlanSink.Entry::holds)
                .forEach(entry -> successors.put(entry.report().ref().identity(), entry));
    }

    /** The release, its objects and its hooks. {@code leaving} are the resources that the run deletes. */
    public List<ObjectReport> objects(List<EngineEvents.State> leaving) {
        DesiredRelease release = planner.release();
        ObjectRef ref = release.inputs().ref();
        ReleaseHistory history = planner.history();
        if (history.entries().isEmpty()) {
            return successors.containsKey(ref.identity())
                    ? List.of()
                    : List.of(released("It is gone already, and only leaves the stack.", "already-gone"));
        }
        Optional<ObjectReport> nextHolder = nextHolderOf(ref, ReleaseReport.uidOf(history));
        if (nextHolder.isPresent()) {
            return List.of(
                    nextHolder.get().urn().equals(urn)
                            ? nextHolder.get().as(Action.UPDATED)
                            : Moves.of(
                                    nextHolder.get(),
                                    urn.name(),
                                    nextHolder.get().urn().name()));
        }
        var claim = new ReleaseClaim(context, release);
        List<Mark> others =
                history.marks(ref).stream().filter(mark -> !release.isOwn(mark)).toList();
        if (others.stream().anyMatch(claim::isOfThisStack)) {
            return List.of(released("It is not uninstalled, since another resource of this stack holds it.", ""));
        }
        List<ObjectReport> objects = fates(planner.removalsOfAll(history, !others.isEmpty()), leaving);
        if (!others.isEmpty()) {
            return Stream.concat(
                            Stream.of(released("It is not uninstalled, since another stack holds it.", "")),
                            objects.stream())
                    .toList();
        }
        ObjectReport uninstalled =
                ObjectReport.of(urn, ref, Action.DELETED, Reason.of(Reason.Code.DELETE, "It is uninstalled."));
        boolean livesOn = objects.stream().anyMatch(object -> object.action() == Action.MOVED);
        return Stream.of(List.of(orReplaced(uninstalled)), objects, livesOn ? List.<ObjectReport>of() : hooks(history))
                .flatMap(List::stream)
                .toList();
    }

    private List<ObjectReport> fates(List<Removal> removals, List<EngineEvents.State> leaving) {
        // So that a Namespace or CRD of the release is not said to take along what has a line of its own.
        Stream<EngineEvents.State> own = removals.stream()
                .filter(removal -> removal.plan() instanceof DeletePlan.Delete)
                .map(removal -> new EngineEvents.State(
                        urn.child(removal.ref().token(), removal.ref().id()),
                        "",
                        "",
                        removal.ref(),
                        uidOf(removal),
                        false));
        var forecast =
                new DeleteForecast(context, Stream.concat(leaving.stream(), own).toList());
        return Tasks.forEach(
                        removals,
                        removal -> nextHolderOf(removal.ref(), uidOf(removal))
                                .map(nextHolder -> Moves.of(
                                        nextHolder,
                                        planner.release().inputs().ref().toString(),
                                        holderName(nextHolder)))
                                .or(() -> forecast.of(urn, removal.departure(), staying)
                                        .filter(report -> report.action() != Action.RELEASED
                                                || !successors.containsKey(
                                                        report.ref().identity()))
                                        .map(this::orReplaced)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<ObjectReport> nextHolderOf(ObjectRef ref, String uid) {
        return staying.stream()
                .filter(entry -> entry.holds()
                        && entry.uid().equals(uid)
                        && entry.report().ref().identity().equals(ref.identity()))
                .map(PlanSink.Entry::report)
                .reduce((first, later) -> later);
    }

    /** A release that gets a new name keeps its resource's. */
    private String holderName(ObjectReport nextHolder) {
        return staying.stream()
                .map(PlanSink.Entry::report)
                .filter(report -> report.urn().equals(nextHolder.urn())
                        && report.ref()
                                .groupKind()
                                .equals(planner.release().inputs().ref().groupKind()))
                .map(release -> release.ref().toString())
                .reduce(nextHolder.urn().name(), (earlier, later) -> later);
    }

    private ObjectReport orReplaced(ObjectReport report) {
        PlanSink.Entry successor = successors.get(report.ref().identity());
        return successor != null && report.action() == Action.DELETED
                ? Replacements.ofReinstalling(report, successor.report())
                : report;
    }

    private List<ObjectReport> hooks(ReleaseHistory history) {
        return new ReleaseReport(context, planner.release())
                .hooks(history.installed().stream().reduce((older, newer) -> newer).stream()
                        .flatMap(record -> Stream.of("pre-delete", "post-delete")
                                .flatMap(event -> planner.manifest().hooks(record, event).stream()))
                        .toList());
    }

    private ObjectReport released(String why, String detail) {
        return ObjectReport.of(
                urn,
                planner.release().inputs().ref(),
                Action.RELEASED,
                Reason.of(Reason.Code.RELEASED, why).detailed(detail));
    }

    private static String uidOf(Removal removal) {
        return Metadata.UID.in(removal.departure().saved().object()).text();
    }
}
