package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Workloads;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.SavedState;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Deletes an object that one resource alone holds, and otherwise lets go of it. In doubt, the object stays. */
public record DeletePlanner(ClusterView cluster, Settings settings) {
    public DeletePlan plan(Departure departure) {
        SavedState saved = departure.saved();
        WrongCluster.check(saved, cluster);
        Optional<Obj> found = cluster.getInAnyVersion(saved.ref());
        if (found.isEmpty()) {
            return new DeletePlan.AlreadyGone();
        }
        if (departure.successorDoubt().isPresent()) {
            return new DeletePlan.Refused(new DeletePlan.Objection.SuccessorInDoubt(
                    departure.successorDoubt().get()));
        }
        var relinquish = new Relinquish(cluster, saved, departure.manager(), departure.patch(), found.get());
        return departure.patch() ? forPatch(departure, relinquish) : forHolder(departure, relinquish, found.get());
    }

    private static DeletePlan forPatch(Departure departure, Relinquish relinquish) {
        if (departure.managerInUse()) {
            return new DeletePlan.Leave(new DeletePlan.Stays.ManagerInUse(departure.manager()));
        }
        DeletePlan.LetGo letGo = relinquish.plan(DeletePlan.Stays.Plain.ONLY_PATCHED);
        return letGo.fieldsStay()
                .<DeletePlan>map(message -> new DeletePlan.Refused(new DeletePlan.Objection.PatchIsNeeded(message)))
                .orElse(letGo);
    }

    private DeletePlan forHolder(Departure departure, Relinquish relinquish, Obj live) {
        SavedState saved = departure.saved();
        if (!saved.isSameObjectAs(live)) {
            return new DeletePlan.Leave(DeletePlan.Stays.Plain.ANOTHER_OBJECT);
        }
        List<DeletePlan.Stays.KnownHolder> others = Holders.of(live).all().stream()
                .filter(holder -> !saved.mark().equals(Optional.of(holder.mark())))
                .map(holder -> identify(holder, departure))
                .toList();
        if (!others.isEmpty()) {
            return relinquish.plan(new DeletePlan.Stays.Held(others));
        }
        if (!departure.declarers().isEmpty()) {
            Departure.Declarer heir = departure.declarers().get(0);
            return heir.inState()
                    ? relinquish.markOnly(new DeletePlan.Stays.Declared(heir.urn()), Optional.empty())
                    : new DeletePlan.Refused(new DeletePlan.Objection.NotTakenOver(heir.urn()));
        }
        boolean waits = !(Annotation.SKIP_AWAIT.isTrueOn(saved.inputs())
                && Workloads.isSlowToGo(saved.ref().groupKind()));
        return new DeletePlan.Delete(live, propagation(saved.inputs()), waits);
    }

    private static DeletePlan.Stays.KnownHolder identify(Holder holder, Departure departure) {
        ObjectRef ref = departure.saved().ref();
        Predicate<Urn> isIts =
                urn -> Mark.fresh(urn, ref).key().equals(holder.mark().key());
        return new DeletePlan.Stays.KnownHolder(
                holder,
                departure.declarers().stream()
                        .map(Departure.Declarer::urn)
                        .filter(isIts)
                        .findFirst(),
                isIts.test(departure.urn()),
                Mark.fresh(departure.urn(), ref).isOfSameStackAs(holder.mark()));
    }

    private static String propagation(Obj inputs) {
        return switch (Annotation.DELETION_PROPAGATION_POLICY.on(inputs).toLowerCase(Locale.ROOT)) {
            case "orphan" -> "Orphan";
            case "background" -> "Background";
            default -> "Foreground";
        };
    }
}
