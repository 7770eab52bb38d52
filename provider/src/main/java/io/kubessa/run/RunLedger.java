package io.kubessa.run;

import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Namespaces;
import io.kubessa.plan.Departure;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.support.Urn;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What this process has seen of the run so far, which the engine does not pass from one call to the next. */
public final class RunLedger {
    /**
     * What a component knows about one of its children.
     *
     * @param laterWaits where to put a wait that gives way to siblings; empty if it may not
     */
    public record Child(String origin, boolean adopt, Optional<WaitHandover> laterWaits) {}

    /** A resource's Diff. */
    public record Diffed(DesiredObject desired, Plan plan) {}

    /**
     * A resource that the engine has checked.
     *
     * @param savedAs the object that its saved inputs name; empty if the engine gave none
     * @param pending its Diff, until the engine acts on it
     */
    private record Progress(Optional<ObjectRef.Identity> savedAs, Optional<Diffed> pending) {}

    private final Map<Urn, Progress> resources = new ConcurrentHashMap<>();
    private final Map<ObjectRef.Identity, Map<Urn, Obj>> declared = new HashMap<>();
    private final Map<Urn, Obj> skipped = new ConcurrentHashMap<>();
    private final Map<String, Child> children = new ConcurrentHashMap<>();
    private final Map<GroupKind, Boolean> scopes = new ConcurrentHashMap<>();
    private final Set<GroupKind> changingSchemas = ConcurrentHashMap.newKeySet();
    private final Set<String> appliedPatches = ConcurrentHashMap.newKeySet();
    private volatile Optional<UserError> wrongCluster = Optional.empty();

    public void noteChecked(Urn urn, Optional<ObjectRef.Identity> savedAs) {
        resources.putIfAbsent(urn, new Progress(savedAs, Optional.empty()));
    }

    public boolean wasChecked(Urn urn) {
        return resources.containsKey(urn);
    }

    /** Notes a resource's checked inputs, and fails if another resource wants something else of the same object. */
    public synchronized void declare(Urn urn, ObjectRef ref, Obj inputs) {
        noteDefinition(inputs);
        Map<Urn, Obj> declarers = declared.computeIfAbsent(ref.identity(), any -> new LinkedHashMap<>());
        declarers.forEach((other, theirs) -> {
            if (!other.equals(urn)) {
                Disagreement.refuse(other, theirs, urn, inputs);
            }
        });
        declarers.put(urn, inputs);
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

    /** The resources that mean to hold the object, apart from the one that has it under this URN in the state. */
    public List<Departure.Declarer> otherDeclarersOf(ObjectRef object, Urn urnInState) {
        Stream<Urn> leftOut = skipped.entrySet().stream()
                .filter(entry -> mayName(entry.getValue(), object))
                .map(Map.Entry::getKey);
        return Stream.concat(declarationsOf(object.identity()).keySet().stream(), leftOut)
                .filter(urn -> !urn.equals(urnInState) && !isBeingChanged(urn, object))
                .map(urn -> new Departure.Declarer(
                        urn, progress(urn).flatMap(Progress::savedAs).isPresent()))
                .toList();
    }

    public void noteDiffed(Urn urn, Diffed diffed) {
        if (!Annotation.PATCH_FIELD_MANAGER.on(diffed.desired().inputs()).isEmpty()) {
            // Its manager may be that of an earlier Patch, whose Delete is still to come.
            noteWritten(diffed.desired());
        }
        if (!(diffed.plan() instanceof Plan.Unchanged)) {
            resources.computeIfPresent(urn, (key, progress) -> new Progress(progress.savedAs(), Optional.of(diffed)));
        }
    }

    /** The resource's Diff, for the Create or Update that acts on it. */
    public Optional<Diffed> takeDiff(Urn urn) {
        Optional<Diffed> diffed = progress(urn).flatMap(Progress::pending);
        resources.computeIfPresent(urn, (key, progress) -> new Progress(progress.savedAs(), Optional.empty()));
        return diffed;
    }

    /** A resource that is renamed by an alias has its Diff under the new URN, and its Delete under the old. */
    public Optional<Diffed> pendingDiffOf(ObjectRef object, Urn urnInState) {
        return Stream.concat(
                        Stream.of(urnInState),
                        declarationsOf(object.identity()).keySet().stream().filter(urn -> isBeingChanged(urn, object)))
                .flatMap(urn -> progress(urn).flatMap(Progress::pending).stream())
                .findFirst();
    }

    public void noteWritten(DesiredObject desired) {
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

    public boolean isSchemaChanging(GroupKind kind) {
        return changingSchemas.contains(kind);
    }

    public void expectChild(String type, String name, Child child) {
        children.put(type + "::" + name, child);
    }

    public Optional<Child> child(Urn urn) {
        return Optional.ofNullable(children.get(urn.type() + "::" + urn.name()));
    }

    public void noteWrongCluster(UserError error) {
        wrongCluster = Optional.of(error);
    }

    /** A new resource has no state that could tell, so it goes by what the others found. */
    public void requireRightCluster() {
        if (wrongCluster.isPresent()) {
            throw wrongCluster.get();
        }
    }

    private Optional<Progress> progress(Urn urn) {
        return Optional.ofNullable(resources.get(urn));
    }

    private boolean isBeingChanged(Urn urn, ObjectRef object) {
        return progress(urn)
                .filter(progress ->
                        progress.pending().isPresent() && progress.savedAs().equals(Optional.of(object.identity())))
                .isPresent();
    }

    /** A skipped resource's inputs are unchecked, and may lack what the failure left unknown. */
    private static boolean mayName(Obj inputs, ObjectRef object) {
        Json metadata = inputs.get("metadata");
        return GroupKind.of(inputs).equals(object.groupKind())
                && (metadata.isUnknown()
                        || metadata.get("name").isUnknown()
                        || metadata.text("name").equals(object.name()));
    }
}
