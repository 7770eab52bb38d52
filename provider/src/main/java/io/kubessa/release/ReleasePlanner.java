package io.kubessa.release;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.HelmValues;
import io.kubessa.helm.RecordStore;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.SecretData;
import io.kubessa.manifest.ChartAnalysis;
import io.kubessa.plan.NotRestored;
import io.kubessa.plan.Plan;
import io.kubessa.planner.WrongCluster;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.release.ReleasePlan.Operation;
import io.kubessa.release.ReleasePlan.PlannedObject;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.report.PlanMessages;
import io.kubessa.resource.Departures;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.state.StackResource;
import io.kubessa.support.Messages;
import io.kubessa.support.Tasks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what a resource wants, its release's records and the live objects into a {@link ReleasePlan}. It cannot write. */
final class ReleasePlanner {
    private final ProviderContext context;
    private final DesiredRelease release;
    private final ReleaseInputs inputs;
    private final ReleaseManifest manifest;
    private final ObjectPlans objects;
    private @Nullable ReleaseRenderer renderer;

    ReleasePlanner(ProviderContext context, DesiredRelease release, Departures departures, Messages messages) {
        this.context = context;
        this.release = release;
        inputs = release.inputs();
        manifest = new ReleaseManifest(context, inputs, messages);
        objects = new ObjectPlans(context, release, departures);
    }

    DesiredRelease release() {
        return release;
    }

    ReleaseManifest manifest() {
        return manifest;
    }

    ObjectPlans objects() {
        return objects;
    }

    ReleaseHistory history() {
        WrongCluster.check(
                release.saved().map(ReleaseState::asSavedObject),
                context.cluster(),
                context.settings(),
                context.ledger());
        return ReleaseHistory.read(context, inputs);
    }

    ReleasePlan plan() {
        ReleaseHistory history = history();
        new ReleaseClaim(context, release).require(history);
        Json values = values(history);
        var policy = new RevisionPolicy(inputs, values, renderer().digest(), release.saved(), history.latest());
        RevisionPolicy.Cause cause = policy.decide();
        if (cause == RevisionPolicy.Cause.UNSURE) {
            cause = renderer().reproduces(history.latest().orElseThrow(), values)
                    ? RevisionPolicy.Cause.NONE
                    : policy.orByHand(RevisionPolicy.Cause.CHART);
        }
        return cause == RevisionPolicy.Cause.NONE || isLeftAsItIs(cause, policy)
                ? ReleasePlan.withoutRevision(history, cause, policy.digest(), drift(history))
                : newRevision(history, cause, policy);
    }

    /** The plan once its CRDs are created: templates may ask for the new kinds, and the server can now check their objects. */
    ReleasePlan planWithNewKinds(ReleasePlan before) {
        ReleasePlan.Revision revision = before.revision().orElseThrow();
        boolean stands = Stream.concat(
                                before.objects().stream()
                                        .map(object -> object.desired().ref()),
                                revision.hooks().map(Hook::ref))
                        .allMatch(ref -> BuiltInKinds.contains(ref.groupKind()))
                && before.objects().stream().noneMatch(object -> object.plan() instanceof Plan.Unchecked)
                && !renderer().asksTheCluster(revision.record().values());
        return stands ? before : plan();
    }

    /** Those that a new revision would have. */
    Json values(ReleaseHistory history) {
        Json reused = inputs.reusesValues()
                ? history.deployed()
                        .or(history::latest)
                        .map(record -> history.secretPlaces().markValues(record.values()))
                        .orElse(Obj.EMPTY)
                : Obj.EMPTY;
        return HelmValues.merge(reused, inputs.values());
    }

    /** For a command, which has no chart and no other provider to ask. */
    static ReleasePlanner ofSaved(ProviderContext context, StackResource resource, Messages messages) {
        ReleaseState saved = ReleaseState.read(resource.outputs(), resource.inputs());
        return new ReleasePlanner(
                context,
                DesiredRelease.of(resource.urn(), saved.inputs(), Optional.of(saved)),
                new Departures(context, question -> List.of()),
                messages);
    }

    /** One more revision with what was last deployed. Of the objects that it lacks, only the {@code created} are deleted. */
    ReleasePlan planRollback(ReleasePlan failed, ReleaseRecord target, Set<ObjectRef.Identity> created) {
        ReleaseHistory history = history();
        SecretPlaces places = history.secretPlaces();
        ReleaseRecord record = pending(target, Operation.ROLLBACK, history)
                .withInfo("description", "Rollback to " + target.revision());
        Map<ObjectRef.Identity, Obj> wanted = manifest.objects(manifest.parse(target), places);
        Map<ObjectRef.Identity, Obj> applied = manifest.applied(history.installed(), places);
        context.ledger().noteHeld(release.holder(), wanted);
        return new ReleasePlan(
                history,
                failed.cause(),
                Optional.of(revision(Operation.ROLLBACK, record, places)),
                failed.digest(),
                List.of(),
                List.of(),
                plan(wanted, applied, Map.of()),
                removals(applied, wanted, id -> !created.contains(id)));
    }

    /** Why the server would refuse the release if it were installed anew. */
    List<String> faultsAsNew() {
        ChartAnalysis<ReleaseRecord> analysis = renderer().render(inputs.values(), 0);
        List<Obj> wanted = List.copyOf(
                manifest.objects(analysis.manifests(), SecretPlaces.NONE).values());
        return Tasks.forEach(
                        wanted,
                        object -> objects.faultAsNew(object)
                                .map(fault -> ReleaseMessages.fault(ObjectRef.of(object), fault)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** What a person did with helm is drift. A release that is gone returns only on a cluster that is known to be its own. */
    boolean isLeftAsItIs(RevisionPolicy.Cause cause, RevisionPolicy policy) {
        boolean gone = cause == RevisionPolicy.Cause.UNINSTALLED_BY_HAND;
        if (gone
                && (release.saved().orElseThrow().cluster().isEmpty()
                        || context.cluster().id().isEmpty())) {
            if (policy.isProgramChanged()) {
                throw new UserError(PlanMessages.notRestored(
                        new NotRestored.UnknownCluster(context.cluster().describe())));
            }
            return true;
        }
        return (gone || cause == RevisionPolicy.Cause.CHANGED_BY_HAND)
                && context.settings().drift() != DriftPolicy.RESTORE
                && !policy.isProgramChanged();
    }

    List<PlannedObject> drift(ReleaseHistory history) {
        Map<ObjectRef.Identity, Obj> stored = manifest.applied(
                history.installed(), history.secretPlaces().and(SecretPlaces.ofValues(inputs.values())));
        context.ledger().noteHeld(release.holder(), stored);
        return context.settings().drift() == DriftPolicy.IGNORE
                ? List.of()
                : Tasks.forEach(List.copyOf(stored.values()), objects::drift);
    }

    /** Made when it is first needed, since a delete must work without the chart's files. */
    private synchronized ReleaseRenderer renderer() {
        if (renderer == null) {
            renderer = new ReleaseRenderer(context, inputs, manifest);
        }
        return renderer;
    }

    private ReleasePlan newRevision(ReleaseHistory history, RevisionPolicy.Cause cause, RevisionPolicy policy) {
        Operation operation = history.deployed().isPresent() ? Operation.UPGRADE : Operation.INSTALL;
        Json values = policy.values();
        if (operation == Operation.UPGRADE && inputs.is("lint")) {
            renderer().lint(values);
        }
        ReleaseRenderer.Rendered rendered =
                renderer().renderWithDefinitions(values, operation == Operation.UPGRADE ? history.latestRevision() : 0);
        List<Obj> crds = rendered.definitions();
        crds.forEach(context.ledger()::noteDefinition);
        ChartAnalysis<ReleaseRecord> analysis = rendered.templates();
        ReleaseRecord record = pending(analysis.rendered(), operation, history).with("config", values.plain());
        if (!RecordStore.fits(record)) {
            throw new UserError(
                    "Its record would be larger than the 1 MiB that Kubernetes stores. Leave large files out of the chart with .helmignore, or use a Chart, which needs no record.");
        }
        SecretPlaces own = secretPlaces(analysis).and(SecretPlaces.ofValues(values));
        SecretPlaces places = history.secretPlaces().and(own);
        Map<ObjectRef.Identity, Obj> wanted = manifest.objects(analysis.manifests(), places);
        Map<ObjectRef.Identity, Obj> applied = manifest.applied(history.installed(), places);
        context.ledger().noteHeld(release.holder(), wanted);

        var left = new CopyOnWriteArrayList<ObjectRef>();
        List<PlannedObject> definitions = Tasks.forEach(crds, crd -> definition(crd, left)).stream()
                .flatMap(Optional::stream)
                .toList();
        List<PlannedObject> planned = plan(wanted, applied, renderer().byObject(analysis, analysis.generated()));
        // A CRD that the chart no longer brings only loses its mark.
        Set<ObjectRef.Identity> brought =
                crds.stream().map(crd -> ObjectRef.of(crd).identity()).collect(toSet());
        Stream<Removal> former = release.saved().stream()
                .flatMap(state -> state.definitions().stream())
                .filter(ref -> !brought.contains(ref.identity()) && !wanted.containsKey(ref.identity()))
                .flatMap(ref -> objects.removal(ref.skeleton(), true).stream());
        // One that moves from the templates to crds/ must not be deleted on its way.
        applied.keySet().removeAll(brought);
        return new ReleasePlan(
                history,
                cause,
                Optional.of(revision(operation, record, own)),
                policy.digest(),
                definitions,
                List.copyOf(left),
                planned,
                Stream.concat(removals(applied, wanted, id -> false).stream(), former)
                        .toList());
    }

    private Optional<PlannedObject> definition(Obj crd, List<ObjectRef> left) {
        Optional<Obj> live = context.cluster().get(ObjectRef.of(crd));
        PlannedObject planned = objects.definition(crd, live.isPresent());
        if (live.filter(objects::isAnothers).isPresent()) {
            if (planned.changesContent()) {
                left.add(ObjectRef.of(crd));
            }
            return Optional.empty();
        }
        return Optional.of(noted(planned));
    }

    /** Definitions come first, since a refusal of a custom resource counts for little while its definition changes. */
    private List<PlannedObject> plan(
            Map<ObjectRef.Identity, Obj> wanted,
            Map<ObjectRef.Identity, Obj> applied,
            Map<ObjectRef.Identity, List<FieldPath>> generated) {
        var planned = new ConcurrentHashMap<ObjectRef.Identity, PlannedObject>();
        for (boolean builtIn : List.of(true, false)) {
            Tasks.forEach(
                            wanted.keySet().stream()
                                    .filter(id -> BuiltInKinds.contains(id.groupKind()) == builtIn)
                                    .toList(),
                            id -> noted(objects.ofRevision(
                                    requireNonNull(wanted.get(id)),
                                    Optional.ofNullable(applied.get(id)),
                                    generated.getOrDefault(id, List.of()))))
                    .forEach(object -> planned.put(object.desired().ref().identity(), object));
        }
        return wanted.keySet().stream()
                .map(id -> requireNonNull(planned.get(id)))
                .toList();
    }

    /** A new CRD has no older schema by which the server could still judge, so a refusal under it is final. */
    private PlannedObject noted(PlannedObject object) {
        if (object.changesContent() && !(object.plan() instanceof Plan.Create)) {
            context.ledger().noteChanging(object.desired().inputs());
        }
        return object;
    }

    /** What an uninstall does to each object. With {@code stay} they only lose their marks. */
    List<Removal> removalsOfAll(ReleaseHistory history, boolean stay) {
        return Stream.concat(
                        removals(manifest.applied(history.installed(), history.secretPlaces()), Map.of(), id -> stay)
                                .stream(),
                        release.saved().stream()
                                .flatMap(saved -> saved.definitions().stream())
                                .flatMap(crd -> objects.removal(crd.skeleton(), true).stream()))
                .toList();
    }

    /** In the reverse of the manifest's order. */
    List<Removal> removals(
            Map<ObjectRef.Identity, Obj> applied,
            Map<ObjectRef.Identity, Obj> wanted,
            Predicate<ObjectRef.Identity> stays) {
        var leaving = new ArrayList<>(applied.entrySet().stream()
                .filter(entry -> !wanted.containsKey(entry.getKey()))
                .toList());
        Collections.reverse(leaving);
        return Tasks.forEach(leaving, entry -> objects.removal(entry.getValue(), stays.test(entry.getKey()))).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private SecretPlaces secretPlaces(ChartAnalysis<ReleaseRecord> analysis) {
        return IntStream.range(0, analysis.manifests().size())
                .filter(i -> !SecretData.isSecret(analysis.manifests().get(i).object()))
                .mapToObj(i -> SecretPlaces.ofObject(
                        ObjectRef.of(
                                manifest.inNamespace(analysis.manifests().get(i).object())),
                        Stream.concat(analysis.secret().get(i).stream(), analysis.generated().get(i).stream())
                                .toList()))
                .reduce(SecretPlaces.NONE, SecretPlaces::and);
    }

    private ReleasePlan.Revision revision(Operation operation, ReleaseRecord record, SecretPlaces places) {
        boolean withoutHooks = inputs.is(operation == Operation.INSTALL ? "disableWebhooks" : "disableCRDHooks");
        Function<String, List<Hook>> hooks = when -> withoutHooks
                ? List.of()
                : Tasks.forEach(manifest.hooks(record, when + operation.word()), objects::checked);
        return new ReleasePlan.Revision(operation, record, places, hooks.apply("pre-"), hooks.apply("post-"));
    }

    private static ReleaseRecord pending(ReleaseRecord record, Operation operation, ReleaseHistory history) {
        String now = Instant.now().toString();
        return record.with("version", Json.of(history.latestRevision() + 1))
                .with("apply_method", Json.of("ssa"))
                .withStatus("pending-" + operation.word(), "Preparing " + operation.word())
                .withInfo("last_deployed", now)
                .withInfo(
                        "first_deployed",
                        history.deployed()
                                .map(before -> before.json().text("info", "first_deployed"))
                                .filter(time -> !time.isEmpty())
                                .orElse(now));
    }
}
