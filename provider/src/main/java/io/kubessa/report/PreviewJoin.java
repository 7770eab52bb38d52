package io.kubessa.report;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.TypeToken;
import io.kubessa.support.Tasks;
import io.kubessa.support.Urn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Joins the engine's steps with the plugin's plans, so that each object is told once, by what becomes of it. */
public final class PreviewJoin {
    /** A preview makes no call for a delete, so the command works those out. */
    public interface Deletes {
        /** What becomes of the objects of a resource that leaves the stack. {@code staying} are the plans of the rest. */
        List<ObjectReport> of(
                EngineEvents.State resource, List<EngineEvents.State> leaving, List<PlanSink.Entry> staying);

        /** The same for a Helm release and its objects, also where it makes way for its own replacement. */
        List<ObjectReport> ofRelease(
                EngineEvents.State resource,
                boolean deletesFirst,
                List<EngineEvents.State> leaving,
                List<PlanSink.Entry> staying);

        /** What goes with the object of a resource that is replaced. */
        List<Reason> contentsOf(EngineEvents.State resource, List<EngineEvents.State> leaving);
    }

    private static final Map<String, Action> ACTIONS = Map.of(
            "create",
            Action.CREATED,
            "update",
            Action.UPDATED,
            "replace",
            Action.REPLACED,
            "import",
            Action.ADOPTED,
            "import-replacement",
            Action.ADOPTED,
            "same",
            Action.UNCHANGED);

    private final EngineEvents events;
    private final List<PlanSink.Entry> entries;
    private final Deletes deletes;
    private final Executor workers;
    private final Map<Urn, List<EngineEvents.Step>> steps = new LinkedHashMap<>();
    private final Map<Urn, List<PlanSink.Entry>> plans = new LinkedHashMap<>();
    private final Map<ObjectRef.Identity, List<PlanSink.Entry>> takers = new HashMap<>();
    private final Set<Urn> deletedFirst = new HashSet<>();
    private final List<EngineEvents.State> leaving = new ArrayList<>();
    private final Map<List<Object>, ObjectReport> staying = new LinkedHashMap<>();
    private final List<CompletableFuture<List<ObjectReport>>> departed = new ArrayList<>();
    private final List<Report.OtherResource> others = new ArrayList<>();

    public PreviewJoin(EngineEvents events, List<PlanSink.Entry> entries, Deletes deletes, Executor workers) {
        this.workers = workers;
        this.events = events;
        this.entries = entries;
        this.deletes = deletes;
        sortSteps();
        entries.forEach(entry -> plans.computeIfAbsent(entry.report().urn(), any -> new ArrayList<>())
                .add(entry));
        entries.stream()
                .filter(entry -> entry.purpose() == PlanSink.Purpose.TAKE)
                .forEach(entry -> takers.computeIfAbsent(entry.report().ref().identity(), any -> new ArrayList<>())
                        .add(entry));
        Stream.concat(steps.keySet().stream(), plans.keySet().stream())
                .distinct()
                .forEach(this::addStaying);
        leaving.forEach(this::addLeaving);
        steps.values().stream()
                .flatMap(List::stream)
                .filter(step -> step.op().equals("replace")
                        && TypeToken.isRelease(step.urn().type()))
                .flatMap(step -> step.old().stream())
                .filter(old -> !old.retained())
                .forEach(this::addUninstall);
    }

    public List<ObjectReport> objects() {
        return Stream.concat(
                        staying.values().stream(),
                        departed.stream().map(Tasks::join).flatMap(List::stream))
                .toList();
    }

    public List<Report.OtherResource> otherResources() {
        return List.copyOf(others);
    }

    /** The old half of a replacement belongs to the new. One that an earlier run left to delete stands alone. */
    private void sortSteps() {
        Set<List<Object>> replaced = events.steps().stream()
                .filter(step -> step.op().equals("replace"))
                .flatMap(step -> step.old().stream())
                .map(PreviewJoin::key)
                .collect(toSet());
        var deleted = new HashSet<List<Object>>();
        for (EngineEvents.Step step : events.steps()) {
            if (step.op().matches("delete|delete-replaced")) {
                step.old().map(PreviewJoin::key).ifPresent(deleted::add);
                step.old()
                        .filter(old -> step.op().equals("delete") || !replaced.contains(key(old)))
                        .ifPresent(leaving::add);
            } else if (ACTIONS.containsKey(step.op())) {
                steps.computeIfAbsent(step.urn(), any -> new ArrayList<>()).add(step);
                step.old()
                        .map(PreviewJoin::key)
                        .filter(deleted::contains)
                        .ifPresent(any -> deletedFirst.add(step.urn()));
            }
        }
    }

    private static List<Object> key(EngineEvents.State state) {
        return List.of(state.urn(), state.id());
    }

    private void addStaying(Urn urn) {
        Optional<EngineEvents.Step> step = stepOf(urn);
        Action action = step.map(found -> ACTIONS.getOrDefault(found.op(), Action.UNCHANGED))
                .orElse(Action.UNCHANGED);
        List<PlanSink.Entry> own = plans.getOrDefault(urn, List.of());
        boolean isRelease = TypeToken.isRelease(urn.type());
        if (own.isEmpty() && !isRelease && !TypeToken.isOfAnObject(urn.type())) {
            addOther(urn, action);
        } else if (own.isEmpty()) {
            step.flatMap(EngineEvents.Step::next).ifPresent(next -> put(unplanned(next, action)));
        } else if (isRelease) {
            own.forEach(entry -> put(entry.report()));
        } else if (action == Action.REPLACED) {
            put(replacement(step.flatMap(EngineEvents.Step::old).orElseThrow(), own, deletedFirst.contains(urn)));
        } else {
            ObjectReport last = own.get(own.size() - 1).report();
            put(action == Action.ADOPTED && last.action() != Action.REFUSED ? last.as(action) : last);
        }
    }

    private Optional<EngineEvents.Step> stepOf(Urn urn) {
        return steps.getOrDefault(urn, List.of()).stream()
                .reduce((first, later) -> first.op().equals("replace") ? first : later);
    }

    private void put(ObjectReport object) {
        staying.put(List.of(object.urn(), object.ref().identity()), object);
    }

    private void addOther(Urn urn, Action action) {
        boolean isDefaultProvider =
                urn.type().startsWith("pulumi:providers:") && urn.name().matches("default(_.*)?");
        if (action.isChange() && !isDefaultProvider) {
            others.add(new Report.OtherResource(urn, action));
        }
    }

    private static ObjectReport unplanned(EngineEvents.State resource, Action action) {
        var object = new ObjectReport(resource.ref(), resource.urn(), action, List.of(), List.of(), List.of());
        Reason unchecked = Reason.of(
                        Reason.Code.UNCHECKED,
                        "Kubessa made no plan, as when the provider's configuration is not known yet. This is only Pulumi's step.")
                .detailed("no-plan");
        return action.isChange()
                ? object.with(
                        action == Action.REPLACED ? List.of(unchecked, Replacements.BY_OPTION) : List.of(unchecked))
                : object;
    }

    private ObjectReport replacement(EngineEvents.State old, List<PlanSink.Entry> own, boolean deletesFirst) {
        ObjectReport object = Replacements.of(old, own, deletesFirst);
        return object.action() == Action.REPLACED && Contents.hasAny(old.ref().groupKind()) && !old.retained()
                ? object.with(deletes.contentsOf(old, leaving))
                : object;
    }

    private void addLeaving(EngineEvents.State old) {
        boolean isRelease = TypeToken.isRelease(old.urn().type());
        boolean isObject = isRelease
                || TypeToken.isOfAnObject(old.urn().type())
                || (!old.uid().isEmpty() && !old.ref().kind().isEmpty());
        if (!isObject) {
            addOther(old.urn(), old.retained() ? Action.RELEASED : Action.DELETED);
        }
        Optional<PlanSink.Entry> nextHolder = isObject
                        && !TypeToken.parse(old.urn().type())
                                .isPatchOf(old.ref().kind())
                ? nextHolderOf(old)
                : Optional.empty();
        if (nextHolder.isPresent()) {
            put(Moves.of(
                    staying.getOrDefault(
                            List.of(nextHolder.get().report().urn(), old.ref().identity()),
                            nextHolder.get().report()),
                    old.urn().name(),
                    nextHolder.get().report().urn().name()));
        } else if (isObject && old.retained()) {
            put(DeleteReport.retained(old.urn(), old.ref()));
        } else if (isRelease) {
            addUninstall(old);
        } else if (isObject) {
            departed.add(CompletableFuture.supplyAsync(() -> deletes.of(old, leaving, entries), workers));
        }
    }

    /** What is said of an object that lives on takes the place of its plan. */
    private void addUninstall(EngineEvents.State release) {
        deletes.ofRelease(release, deletedFirst.contains(release.urn()), leaving, entries)
                .forEach(this::put);
    }

    /** The same name on another cluster is another object. Where no uid says so, the provider must be the same. */
    private Optional<PlanSink.Entry> nextHolderOf(EngineEvents.State old) {
        return takers.getOrDefault(old.ref().identity(), List.of()).stream()
                .filter(taker -> {
                    boolean sameProvider = stepOf(taker.report().urn())
                            .flatMap(EngineEvents.Step::next)
                            .filter(next -> next.provider().equals(old.provider()))
                            .isPresent();
                    boolean mayExist = !taker.uid().isEmpty() || taker.report().has(Reason.Code.UNCHECKED);
                    boolean hasBothUids = !taker.uid().isEmpty() && !old.uid().isEmpty();
                    return hasBothUids ? taker.uid().equals(old.uid()) : sameProvider && mayExist;
                })
                .findFirst();
    }
}
