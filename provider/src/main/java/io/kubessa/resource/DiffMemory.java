package io.kubessa.resource;

import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.Intent;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Saved;
import io.kubessa.plan.WrongCluster;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What earlier calls of this run mean for later ones, which the engine does not pass on. */
final class DiffMemory {
    /** A resource's Diff. The plan is kept only until the engine acts on it. */
    record Diffed(Intent intent, Plan plan) {}

    /** Tells one resource's saved state from any other's. */
    private record Holding(ObjectRef object, String manager, Optional<Mark> mark) {
        Holding(Saved saved) {
            this(saved.ref(), saved.manager(), saved.mark());
        }
    }

    private final Map<Urn, Diffed> pending = new ConcurrentHashMap<>();
    private final Set<Urn> inState = ConcurrentHashMap.newKeySet();
    private final Map<Holding, Urn> currentUrns = new ConcurrentHashMap<>();
    private final Map<Urn, String> vetoes = new ConcurrentHashMap<>();
    private final Set<String> appliedPatches = ConcurrentHashMap.newKeySet();
    private final Map<Urn, Obj> skipped = new ConcurrentHashMap<>();
    private volatile Optional<WrongCluster> wrongCluster = Optional.empty();

    void remember(Urn urn, Diffed diffed) {
        inState.add(urn);
        if (!Annotation.PATCH_FIELD_MANAGER.on(diffed.intent().inputs()).isEmpty()) {
            // Its manager may be that of an earlier Patch, whose Delete is still to come.
            notePatch(diffed.intent());
        }
        Plan plan = diffed.plan();
        if (!(plan instanceof Plan.Unchanged)) {
            pending.put(urn, diffed);
            diffed.intent().saved().ifPresent(saved -> currentUrns.put(new Holding(saved), urn));
        }
        // The resource's options can turn any change into a replacement that deletes first.
        if (plan instanceof Plan.Replace replace) {
            replace.doubt().ifPresent(doubt -> vetoes.put(urn, doubt));
        } else if (plan instanceof Plan.Refused refused && refused.invalid()) {
            vetoes.put(urn, refused.reason());
        } else if (plan instanceof Plan.Unchecked unchecked && unchecked.differs()) {
            vetoes.put(urn, unchecked.detail());
        }
    }

    Optional<Diffed> take(Urn urn) {
        return Optional.ofNullable(pending.remove(urn));
    }

    /** The Diff of a resource whose Create or Update is still to come. */
    Optional<Diffed> pending(Urn urn) {
        return Optional.ofNullable(pending.get(urn));
    }

    void noteSkipped(Urn urn, Obj inputs) {
        skipped.put(urn, inputs);
    }

    /** A skipped resource that may mean this object. Its inputs are unchecked, and may lack what the failure left unknown. */
    Optional<Urn> skippedHeirOf(ObjectRef object) {
        return skipped.entrySet().stream()
                .filter(entry -> {
                    Json metadata = entry.getValue().get("metadata");
                    return GroupKind.of(entry.getValue()).equals(object.groupKind())
                            && (metadata.isUnknown()
                                    || metadata.get("name").isUnknown()
                                    || metadata.text("name").equals(object.name()));
                })
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** A resource that is renamed by an alias has its Diff under the new URN, and its Delete under the old. */
    Urn currentUrn(Saved saved, Urn urnInState) {
        return currentUrns.getOrDefault(new Holding(saved), urnInState);
    }

    boolean isInState(Urn urn) {
        return inState.contains(urn);
    }

    /** Why the resource's object must not be deleted yet: its successor is not known to be acceptable. */
    Optional<String> veto(Urn urn) {
        return Optional.ofNullable(vetoes.get(urn));
    }

    void noteWritten(Urn urn, Intent intent) {
        vetoes.remove(urn);
        notePatch(intent);
    }

    private void notePatch(Intent intent) {
        if (intent.isPatch()) {
            appliedPatches.add(intent.manager() + " " + intent.ref().identity());
        }
    }

    /** Whether a Patch of this run applies under this manager, so that releasing it would undo that. */
    boolean isPatchedBy(String manager, ObjectRef ref) {
        return appliedPatches.contains(manager + " " + ref.identity());
    }

    void noteWrongCluster(WrongCluster error) {
        wrongCluster = Optional.of(error);
    }

    /** A new resource has no state that could tell, so it goes by what the others found. */
    void requireRightCluster() {
        if (wrongCluster.isPresent()) {
            throw wrongCluster.get();
        }
    }
}
