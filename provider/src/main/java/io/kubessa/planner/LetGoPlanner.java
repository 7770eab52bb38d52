package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.Role;
import io.kubessa.plan.Write;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.Pin;
import io.kubessa.ssa.UnownedKeys;
import io.kubessa.support.Digest;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Metadata;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans how a resource lets go of an object that stays. */
record LetGoPlanner(ClusterView cluster, Departure departure, Obj live) {
    /** Gives up the mark, and the fields that this resource alone declared if the object can do without them. */
    DeletePlan.LetGo plan(DeletePlan.Stays reason) {
        Ownership now = Ownership.of(live, departure.manager());
        Ownership ownership =
                withoutOwnPin(ManagerMigration.continuing(now, departure.saved(), departure.patch(), Set.of())
                        .ownership());
        if (ownership.ours().isEmpty() || appliesForAnotherHolder()) {
            return markOnly(reason, Optional.empty());
        }
        Obj skeleton = Metadata.UID.set(ObjectRef.of(live).skeleton(), Metadata.UID.in(live));
        Obj result = LocalApply.prune(live, ownership, UnownedKeys.keptIn(skeleton, live, ownership));
        try {
            cluster.dryOverwrite(Metadata.MANAGED_FIELDS.set(result, Json.ABSENT), departure.manager());
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.INVALID)) {
                return markOnly(reason, Optional.of(ServerErrors.message(e)));
            }
            if (!ServerErrors.isNoDryRun(e)) {
                throw e;
            }
        }
        // No entry of ours may stay to keep such a map, so its keys go by the patch and not by the apply.
        var removals = new LinkedHashSet<>(ownLabels());
        for (FieldPath map : UnownedKeys.atRisk(skeleton, live, ownership)) {
            map.in(live).fields().keySet().stream()
                    .map(map::child)
                    .filter(key -> !key.in(result).isPresent())
                    .forEach(removals::add);
            ownership = ownership.without(map);
        }
        return new DeletePlan.LetGo(live, write(ownership, removals, Optional.of(skeleton)), reason, Optional.empty());
    }

    /** The fields stay, under a manager whose name is no mark. */
    DeletePlan.LetGo markOnly(DeletePlan.Stays reason, Optional<String> fieldsStay) {
        Ownership ownership = withoutOwnPin(Ownership.of(live, departure.manager()));
        if (Mark.ofManager(departure.manager()).isPresent() && !ownership.ours().isEmpty()) {
            ownership = ownership.renamed(unmarkedManager());
        }
        return new DeletePlan.LetGo(live, write(ownership, ownLabels(), Optional.empty()), reason, fieldsStay);
    }

    private Write write(Ownership ownership, Collection<FieldPath> removals, Optional<Obj> body) {
        var patch = new ArrayList<Json>();
        if (!ownership.equals(Ownership.of(live, departure.manager()))) {
            patch.add(ownership.asPatch(ObjectRef.of(live).apiVersion()));
        }
        removals.forEach(path -> patch.add(JsonPatch.remove(path.pointerIn(live))));
        return new Write(body.isPresent() ? departure.manager() : unmarkedManager(), patch, body, false, true, false);
    }

    private String unmarkedManager() {
        return "pulumi-kubernetes-" + Digest.of(departure.manager(), 8);
    }

    private Ownership withoutOwnPin(Ownership ownership) {
        Optional<Mark> own = departure.saved().mark();
        return ownership.withPins(ownership.pins().stream()
                .filter(pin -> departure.patch()
                        ? !Pin.isOfPatch(pin, Role.Patches.of(departure.urn()).id())
                        : own.isEmpty() || !Mark.ofManager(pin.manager()).equals(own))
                .toList());
    }

    private List<FieldPath> ownLabels() {
        return Holders.of(live).all().stream()
                .filter(holder -> holder.hasLabel() && isOwn(holder))
                .map(holder -> holder.mark().labelPath())
                .toList();
    }

    private boolean appliesForAnotherHolder() {
        return Holders.of(live).applyingAs(departure.manager()).stream().anyMatch(holder -> !isOwn(holder));
    }

    private boolean isOwn(Holder holder) {
        return departure.saved().mark().equals(Optional.of(holder.mark()));
    }
}
