package io.kubessa.run;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.AdmissionRules;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Namespaces;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Previewed;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.RunFacts;
import io.kubessa.plan.SavedState;
import io.kubessa.support.Urn;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** What this process has seen of the run so far, which the engine does not pass from one call to the next. */
public final class RunLedger {
    /**
     * What a component knows about one of its children.
     *
     * @param namespace the component's, for an object whose kind turns out to be namespaced; or ""
     * @param handover takes over a wait that would keep its siblings from starting; empty if none may be handed over
     */
    public record Child(
            Urn urn,
            ObjectRef object,
            String namespace,
            String origin,
            boolean adopt,
            Optional<WaitHandover> handover) {}

    /** A resource's Diff. If it was certain to be an update in place, it has no plan yet, and has shown the program's changes. */
    public record Diffed(DesiredObject desired, Optional<Plan> plan, List<Change> shownUnchecked) {
        boolean differs() {
            return plan.map(Plan::differs).orElse(true);
        }
    }

    /**
     * A resource that the engine has checked.
     *
     * @param savedAs the object that its saved inputs name; empty if the engine gave none
     * @param pending its Diff, until the engine acts on it
     * @param toCreate its inputs from a Check without old ones, until the Create that follows has succeeded
     */
    private record Progress(
            Optional<ObjectRef.Identity> savedAs,
            Optional<ObjectRef.Identity> declares,
            Optional<Diffed> pending,
            Optional<Obj> toCreate) {
        Progress withPending(Optional<Diffed> diffed) {
            return new Progress(savedAs, declares, diffed, toCreate);
        }
    }

    private final Map<Urn, Progress> resources = new ConcurrentHashMap<>();
    private final Map<ObjectRef.Identity, Map<Urn, Obj>> declared = new HashMap<>();
    private final Map<Urn, Obj> skipped = new ConcurrentHashMap<>();
    private final Map<String, Child> children = new ConcurrentHashMap<>();
    private final Map<GroupKind, Boolean> scopes = new ConcurrentHashMap<>();
    private final Set<GroupKind> changingSchemas = ConcurrentHashMap.newKeySet();
    private final Set<String> appliedPatches = ConcurrentHashMap.newKeySet();
    private final Map<ObjectRef.Identity, Set<Urn>> replacing = new ConcurrentHashMap<>();
    private final Map<ObjectRef.Identity, List<Child>> childrenByObject = new ConcurrentHashMap<>();
    private final Set<Urn> deleting = ConcurrentHashMap.newKeySet();
    private volatile String savedCluster = "";
    private volatile boolean configChecked;
    private volatile CommandFacts command = CommandFacts.UNKNOWN;
    private final List<Obj> changingRules = new CopyOnWriteArrayList<>();
    private final Optional<PreviewRecord> preview;
    private final GeneratedValues generatedValues = new GeneratedValues();

    /** Without a record, it knows nothing of the command's preview. */
    public RunLedger(Optional<PreviewRecord> preview) {
        this.preview = preview;
    }

    public GeneratedValues generatedValues() {
        return generatedValues;
    }

    public void noteCommand(CommandFacts facts) {
        command = facts;
    }

    /** The engine checks a provider's configuration only if the program declares that provider. */
    public void noteConfigChecked() {
        configChecked = true;
    }

    public boolean isConfigChecked() {
        return configChecked;
    }

    public boolean isUpdate() {
        return !command.destroys().orElse(!configChecked);
    }

    /**
     * Notes a resource's checked inputs, and fails if another resource wants something else of the same object.
     *
     * @param savedAs the object that its old inputs name. The engine gives none before a Create, also a replacement's
     * @param holds empty for a Patch, and for an object whose name is not known yet
     */
    public synchronized void noteChecked(
            Urn urn, Optional<ObjectRef.Identity> savedAs, Optional<ObjectRef.Identity> holds, Obj inputs) {
        Optional<Progress> earlier = progress(urn);
        earlier.flatMap(Progress::declares).map(declared::get).ifPresent(declarers -> declarers.remove(urn));
        resources.put(
                urn,
                new Progress(
                        earlier.flatMap(Progress::savedAs).or(() -> savedAs),
                        holds,
                        earlier.flatMap(Progress::pending),
                        savedAs.isEmpty() ? Optional.of(inputs) : Optional.empty()));
        if (savedAs.isEmpty() && holds.isPresent()) {
            savedObjectOf(urn)
                    .ifPresent(old -> replacing
                            .computeIfAbsent(old, any -> ConcurrentHashMap.newKeySet())
                            .add(urn));
        }
        noteDefinition(inputs);
        holds.ifPresent(object -> declare(urn, object, inputs));
    }

    /** Notes all the objects that a Helm release means to hold, in place of any that it meant to before. */
    public synchronized void noteHeld(Urn release, Map<ObjectRef.Identity, Obj> objects) {
        declared.values().forEach(declarers -> declarers.remove(release));
        objects.forEach((object, inputs) -> declare(release, object, inputs));
    }

    private void declare(Urn urn, ObjectRef.Identity object, Obj inputs) {
        Map<Urn, Obj> declarers = declared.computeIfAbsent(object, any -> new LinkedHashMap<>());
        declarers.forEach((other, theirs) -> Disagreement.refuse(other, theirs, urn, inputs));
        declarers.put(urn, inputs);
    }

    /** The object that the resource had before this run. */
    public Optional<ObjectRef.Identity> savedObjectOf(Urn urn) {
        return progress(urn).flatMap(Progress::savedAs);
    }

    public boolean wasChecked(Urn urn) {
        return resources.containsKey(urn);
    }

    public synchronized Map<Urn, Obj> declarationsOf(ObjectRef.Identity object) {
        return new LinkedHashMap<>(declared.getOrDefault(object, Map.of()));
    }

    public boolean hasNamespace(String name) {
        return !declarationsOf(Namespaces.named(name).identity()).isEmpty();
    }

    /** The engine leaves the resource out, since something that it depends on has failed. */
    public void noteSkipped(Urn urn, Obj inputs) {
        skipped.put(urn, inputs);
    }

    public boolean wasSkipped(Urn urn) {
        return skipped.containsKey(urn);
    }

    public void noteDeleting(Urn urn) {
        deleting.add(urn);
    }

    /** The resources that mean to hold the object, apart from the one that has it under this URN in the state. */
    public List<RestOfRun.Declarer> otherDeclarersOf(ObjectRef object, Urn urnInState) {
        Stream<Urn> leftOut = skipped.entrySet().stream()
                .filter(entry -> mayName(entry.getValue(), object))
                .map(Map.Entry::getKey);
        Stream<Urn> untargeted = childrenByObject.getOrDefault(object.identity(), List.of()).stream()
                .filter(this::staysUnchecked)
                .map(Child::urn);
        return Stream.of(declarationsOf(object.identity()).keySet().stream(), leftOut, untargeted)
                .flatMap(urns -> urns)
                .filter(urn -> !urn.equals(urnInState) && !replaces(urn, object))
                .map(urn -> new RestOfRun.Declarer(urn, savedObjectOf(urn).equals(Optional.of(object.identity()))))
                .toList();
    }

    /** The objects among these contents that some resource means to hold. */
    public synchronized Set<ObjectRef.Identity> declaredAmong(Contents contents) {
        Stream<ObjectRef.Identity> checked = declared.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(Map.Entry::getKey);
        Stream<ObjectRef.Identity> leftOut =
                skipped.values().stream().map(inputs -> ObjectRef.of(inputs).identity());
        Stream<ObjectRef.Identity> untargeted = childrenByObject.values().stream()
                .flatMap(List::stream)
                .filter(this::staysUnchecked)
                .map(child -> child.object().identity());
        return Stream.of(checked, leftOut, untargeted)
                .flatMap(objects -> objects)
                .filter(contents::includes)
                .collect(toSet());
    }

    public void noteDiffed(Urn urn, Diffed diffed) {
        if (!Annotation.PATCH_FIELD_MANAGER.on(diffed.desired().inputs()).isEmpty()) {
            // Its manager may be that of an earlier Patch, whose Delete is still to come.
            notePatch(diffed.desired());
        }
        if (savedCluster.isEmpty()) {
            savedCluster = diffed.desired().saved().map(SavedState::cluster).orElse("");
        }
        noteShown(urn, diffed.plan().stream().flatMap(Previewed::digestsOf));
        if (diffed.differs() && AdmissionRules.isRule(diffed.desired().inputs())) {
            changingRules.add(diffed.desired().inputs());
        }
        if (diffed.plan().filter(Plan.Unchanged.class::isInstance).isEmpty()) {
            resources.computeIfPresent(urn, (key, progress) -> progress.withPending(Optional.of(diffed)));
        }
    }

    /** The resource's Diff, if it found something to do and that is not done yet. */
    public Optional<Diffed> diffOf(Urn urn) {
        return progress(urn).flatMap(Progress::pending);
    }

    /**
     * The resource whose Create is to follow this Delete, with its inputs. One that is renamed by an alias is checked
     * under the new URN, and deleted under the old.
     */
    public Optional<Map.Entry<Urn, Obj>> successorOf(Urn urnInState, ObjectRef object) {
        return Stream.concat(Stream.of(urnInState), replacing.getOrDefault(object.identity(), Set.of()).stream())
                .flatMap(
                        urn -> progress(urn).flatMap(Progress::toCreate).map(inputs -> Map.entry(urn, inputs)).stream())
                .findFirst();
    }

    public void noteWritten(Urn urn, DesiredObject desired) {
        noteCreated(urn);
        notePatch(desired);
    }

    /** The resource's Create or Update has been made. */
    public void noteCreated(Urn urn) {
        resources.computeIfPresent(
                urn,
                (key, progress) ->
                        new Progress(progress.savedAs(), progress.declares(), Optional.empty(), Optional.empty()));
    }

    private void notePatch(DesiredObject desired) {
        if (desired.isPatch()) {
            appliedPatches.add(desired.manager() + " " + desired.ref().identity());
        }
    }

    /** Whether a Patch of this run applies under this manager, so that releasing it would undo that. */
    public boolean isPatchedBy(String manager, ObjectRef ref) {
        return appliedPatches.contains(manager + " " + ref.identity());
    }

    /** Learns a kind's scope if the object is a CustomResourceDefinition. */
    public void noteDefinition(Obj object) {
        if (Definitions.isDefinition(object)) {
            scopes.put(
                    Definitions.kindDefinedBy(object),
                    !object.text("spec", "scope").equals("Cluster"));
        }
    }

    public Optional<Boolean> isNamespaced(GroupKind kind) {
        return Optional.ofNullable(scopes.get(kind));
    }

    /** Notes that this run writes the object, which matters if it is a CustomResourceDefinition. */
    public void noteChanging(Obj object) {
        if (Definitions.isDefinition(object)) {
            changingSchemas.add(Definitions.kindDefinedBy(object));
        }
    }

    /** The new inputs of the objects that this run changes, and by which the server admits others. */
    public List<Obj> changingRules() {
        return List.copyOf(changingRules);
    }

    public boolean isSchemaChanging(GroupKind kind) {
        return changingSchemas.contains(kind);
    }

    public void expectChild(Child child) {
        children.put(child.urn().typeAndName(), child);
        childrenByObject
                .computeIfAbsent(child.object().identity(), any -> new CopyOnWriteArrayList<>())
                .add(child);
    }

    public Optional<Child> child(Urn urn) {
        return Optional.ofNullable(children.get(urn.typeAndName()));
    }

    /** The cluster that the state of a resource of this provider names, or "". */
    public String savedCluster() {
        return savedCluster;
    }

    private Optional<Progress> progress(Urn urn) {
        return Optional.ofNullable(resources.get(urn));
    }

    /** A skipped resource's inputs are unchecked, and may lack what the failure left unknown. */
    private static boolean mayName(Obj inputs, ObjectRef object) {
        Json metadata = inputs.get("metadata");
        return GroupKind.of(inputs).equals(object.groupKind())
                && (metadata.isUnknown()
                        || metadata.get("name").isUnknown()
                        || metadata.text("name").equals(object.name()));
    }

    /** Whether the resource had the object, and is yet to create its successor. */
    private boolean replaces(Urn urn, ObjectRef object) {
        return progress(urn)
                .filter(progress ->
                        progress.toCreate().isPresent() && progress.savedAs().equals(Optional.of(object.identity())))
                .isPresent();
    }

    /** The engine makes no call for a child that --target or --exclude leaves out. */
    private boolean staysUnchecked(Child child) {
        return !wasChecked(child.urn()) && !deleting.contains(child.urn());
    }

    public Previewed previewed(Urn urn) {
        return wasChecked(urn) ? previewedUnder(urn) : Previewed.NOTHING;
    }

    /** Remembers for this command's update what its preview shows. The key may stand for one object of a resource. */
    public void noteShown(Urn key, Stream<String> digests) {
        preview.ifPresent(record -> record.noteShown(key, digests));
    }

    public Previewed previewedUnder(Urn key) {
        return new Previewed(preview.flatMap(record -> record.shownOf(key)), command.planSavedAt());
    }

    public RunFacts.Replacing replacing(Urn urn, ObjectRef object) {
        if (diffOf(urn).isPresent()) {
            return RunFacts.Replacing.AFTER_DIFF;
        }
        if (command.replaces(urn)) {
            return RunFacts.Replacing.ASKED_FOR;
        }
        return replaces(urn, object) ? RunFacts.Replacing.BY_OPTION : RunFacts.Replacing.UNKNOWN;
    }
}
