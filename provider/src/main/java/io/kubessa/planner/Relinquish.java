package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.Write;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans how a resource lets go of an object that stays. */
record Relinquish(ClusterView cluster, SavedState saved, String manager, boolean patch, Obj live) {
    /** Gives up the mark, and the fields that this resource alone declared if the object can do without them. */
    DeletePlan.LetGo plan(DeletePlan.Stays reason) {
        ManagerMigration migration = ManagerMigration.continuing(Ownership.of(live, manager), saved, patch);
        Ownership ownership = migration.ownership();
        boolean appliesForAnother = saved.holdersOf(live).applyingAs(manager).stream()
                .anyMatch(holder -> !saved.mark().equals(Optional.of(holder.mark())));
        if (ownership.ours().isEmpty() || appliesForAnother) {
            return markOnly(reason, Optional.empty());
        }
        ObjectRef ref = ObjectRef.of(live);
        Obj body = Metadata.UID.set(ref.skeleton(), Metadata.UID.in(live));
        try {
            cluster.dryOverwrite(
                    Metadata.MANAGED_FIELDS.set(LocalApply.prune(live, ownership, body), Json.ABSENT), manager);
        } catch (ApiError e) {
            if (!e.is(ApiError.Kind.INVALID)) {
                throw e;
            }
            return markOnly(reason, Optional.of(ServerErrors.message(e)));
        }
        Stream<Json> migrating = migration.isNeeded()
                ? Stream.of(JsonPatch.add("/metadata/managedFields", ownership.toJson(ref.apiVersion())))
                : Stream.empty();
        List<Json> preparation =
                Stream.concat(migrating, markRemoval().stream()).toList();
        return new DeletePlan.LetGo(
                live, new Write(manager, preparation, Optional.of(body), false, true), reason, Optional.empty());
    }

    DeletePlan.LetGo markOnly(DeletePlan.Stays reason, Optional<String> fieldsStay) {
        return new DeletePlan.LetGo(
                live, new Write(manager, markRemoval(), Optional.empty(), false, true), reason, fieldsStay);
    }

    private List<Json> markRemoval() {
        return saved
                .mark()
                .filter(mark -> saved.holdersOf(live).includeOwn())
                .map(mark -> JsonPatch.remove(mark.path().pointerIn(live)))
                .stream()
                .toList();
    }
}
