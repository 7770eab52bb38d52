package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.cluster.Inventory;
import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.Workloads;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.Occupant;
import io.kubessa.plan.Propagation;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Metadata;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Deletes an object that one resource alone holds, and otherwise lets go of it. In doubt, the object stays. */
public record DeletePlanner(ClusterView cluster, Settings settings) {
    public DeletePlan plan(Departure departure, RestOfRun run) {
        Optional<Obj> found = cluster.getInAnyVersion(departure.saved().ref());
        if (found.isEmpty()) {
            return new DeletePlan.AlreadyGone();
        }
        if (departure.kept().isPresent()) {
            return new LetGoPlanner(cluster, departure, found.get())
                    .markOnly(departure.kept().get(), Optional.empty());
        }
        if (run.successorDoubt().isPresent()) {
            return new DeletePlan.Refused(new DeletePlan.Objection.SuccessorInDoubt(
                    run.successorDoubt().get()));
        }
        return departure.patch() ? forPatch(departure, run, found.get()) : forHolder(departure, run, found.get());
    }

    private DeletePlan forPatch(Departure departure, RestOfRun run, Obj live) {
        if (run.managerInUse()) {
            return new LetGoPlanner(cluster, departure, live)
                    .markOnly(new DeletePlan.Stays.ManagerInUse(departure.manager()), Optional.empty());
        }
        DeletePlan.LetGo letGo = new LetGoPlanner(cluster, departure, live).plan(DeletePlan.Stays.Plain.ONLY_PATCHED);
        return letGo.fieldsStay()
                .<DeletePlan>map(message -> new DeletePlan.Refused(new DeletePlan.Objection.PatchIsNeeded(message)))
                .orElse(letGo);
    }

    private DeletePlan forHolder(Departure departure, RestOfRun run, Obj live) {
        SavedState saved = departure.saved();
        List<DeletePlan.Stays.KnownHolder> others = Holders.of(live).all().stream()
                .filter(holder -> !saved.mark().equals(Optional.of(holder.mark())))
                .map(holder -> identify(holder, departure, run))
                .toList();
        if (!saved.isSameObjectAs(live)) {
            boolean replaced = others.stream().anyMatch(DeletePlan.Stays.KnownHolder::isReplacement);
            return replaced
                    ? new DeletePlan.AlreadyGone()
                    : new DeletePlan.Leave(DeletePlan.Stays.Plain.ANOTHER_OBJECT);
        }
        var letGo = new LetGoPlanner(cluster, departure, live);
        if (!others.isEmpty()) {
            return letGo.plan(new DeletePlan.Stays.Held(others));
        }
        Optional<RestOfRun.Declarer> nextHolder =
                run.declarers().stream().max(Comparator.comparing(RestOfRun.Declarer::alreadyHolds));
        if (nextHolder.isPresent()) {
            return nextHolder.get().alreadyHolds()
                    ? letGo.markOnly(
                            new DeletePlan.Stays.Declared(nextHolder.get().urn()), Optional.empty())
                    : new DeletePlan.Refused(new DeletePlan.Objection.NotTakenOver(
                            nextHolder.get().urn()));
        }
        if (saved.mark().isPresent() && !saved.holdersOf(live).includeOwn()) {
            // Whatever erased this mark may have erased another holder's too.
            return new DeletePlan.Leave(DeletePlan.Stays.Plain.MARK_LOST);
        }
        return withContents(departure, run, live);
    }

    private DeletePlan withContents(Departure departure, RestOfRun run, Obj live) {
        SavedState saved = departure.saved();
        Inventory inside = Contents.of(live)
                .filter(any -> !Metadata.isTerminating(live))
                .map(this::list)
                .orElse(Inventory.EMPTY);
        var policy = new ContentsPolicy(
                settings, saved.mark().orElseGet(() -> Mark.fresh(departure.urn(), saved.ref())), run);
        List<Occupant> occupants = policy.occupants(inside.objects());
        List<Occupant> forbidding =
                occupants.stream().filter(policy::forbidsDeleting).toList();
        if (!forbidding.isEmpty()
                && !settings.allowsDeletingContentsOf(saved.ref().name())) {
            return new DeletePlan.Refused(new DeletePlan.Objection.Occupied(forbidding));
        }
        boolean waits = !(Annotation.SKIP_AWAIT.isTrueOn(saved.inputs())
                && Workloads.deletionWaitsForPods(saved.ref().groupKind()));
        Optional<Propagation> chosen = Propagation.chosenIn(saved.inputs());
        return new DeletePlan.Delete(
                live, chosen.orElse(Propagation.ORPHAN), chosen.isEmpty(), waits, occupants, inside.unreadable());
    }

    public Inventory list(Contents contents) {
        if (contents instanceof Contents.OfKind defined) {
            return defined.apiVersion()
                    .map(version -> cluster.inventoryOfKind(
                            new ObjectRef(version, defined.kind().kind(), "", ""), Integer.MAX_VALUE))
                    .orElse(new Inventory(List.of(), List.of(defined.kind().toString())));
        }
        return cluster.inventoryOfNamespace(((Contents.InNamespace) contents).name());
    }

    private static DeletePlan.Stays.KnownHolder identify(Holder holder, Departure departure, RestOfRun run) {
        Mark mark = holder.mark();
        return new DeletePlan.Stays.KnownHolder(
                holder,
                run.declarers().stream()
                        .map(RestOfRun.Declarer::urn)
                        .filter(mark::isOf)
                        .findFirst(),
                mark.isOf(departure.urn()),
                Mark.fresh(departure.urn(), departure.saved().ref()).isOfSameStackAs(mark));
    }
}
