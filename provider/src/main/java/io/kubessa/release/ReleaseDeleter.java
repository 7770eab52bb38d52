package io.kubessa.release;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.Cluster;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.report.DeleteMessages;
import io.kubessa.report.Kubectl;
import io.kubessa.resource.Departures;
import io.kubessa.resource.Resources;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Mark;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Delete of a Release. It uninstalls only a release that this resource alone holds, and that nothing is about to need. */
record ReleaseDeleter(ProviderContext context, Cluster cluster, Departures departures) {
    void delete(Resources.Call call) {
        ReleaseState saved = ReleaseState.read(call.outputs(), call.oldInputs());
        ObjectRef ref = saved.inputs().ref();
        if (context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            DeleteMessages.show(
                    new DeletePlan.Leave(DeletePlan.Stays.Plain.CLUSTER_UNREACHABLE),
                    saved.asSavedObject(),
                    call.messages());
            return;
        }
        DesiredRelease release = DesiredRelease.of(call.urn(), saved.inputs(), Optional.of(saved));
        var planner = new ReleasePlanner(context, release, departures, call.messages());
        var writer = new ReleaseWriter(context, cluster, planner, call.timeout(), call.messages());
        var claim = new ReleaseClaim(context, release);
        ReleaseHistory history = planner.history();
        List<Mark> others =
                history.marks(ref).stream().filter(mark -> !release.isOwn(mark)).toList();
        if (others.stream().anyMatch(claim::isOfThisStack)
                || (!history.entries().isEmpty() && isDeclaredByAnother(release, others.isEmpty()))) {
            call.messages().info(ref + ": It stays installed, since another resource of this stack holds it.");
            writer.letGo(history, List.of());
            return;
        }
        List<Removal> removals = planner.removalsOfAll(history, !others.isEmpty());
        if (!others.isEmpty()) {
            call.messages()
                    .info(ref
                            + ": It stays installed, since another stack holds it. If that is no more, run: helm uninstall "
                            + Kubectl.quoted(ref.name()) + " --namespace " + Kubectl.quoted(ref.namespace()));
            writer.letGo(history, removals);
            return;
        }
        claim.requireIdle(history);
        List<String> objections = Stream.concat(
                        ReleaseMessages.objections(removals).stream(), doubtsAboutSuccessor(call, ref))
                .toList();
        if (!objections.isEmpty()) {
            throw new UserError("Nothing of it was deleted.\n" + String.join("\n", objections));
        }
        // The hooks are for an application that goes, and this one lives on in other resources.
        boolean livesOn = removals.stream()
                .anyMatch(removal -> removal.plan() instanceof DeletePlan.LetGo letGo
                        && letGo.reason() != DeletePlan.Stays.Plain.OUTLIVES_ITS_RELEASE);
        String lines = removals.stream()
                .flatMap(removal -> ReleaseMessages.lines(removal, call.messages()).stream())
                .map(line -> "\n  " + line)
                .collect(joining());
        if (!history.entries().isEmpty()) {
            call.messages()
                    .info(ref + ": It is uninstalled"
                            + (livesOn ? " without its hooks, since some of its objects live on." : ".") + lines);
        }
        writer.uninstall(history, removals, !livesOn);
    }

    private boolean isDeclaredByAnother(DesiredRelease release, boolean unmarkedByOthers) {
        SavedState saved = release.saved().orElseThrow().asSavedObject();
        List<RestOfRun.Declarer> nextHolders =
                departures.restOfRun(release.urn(), saved).declarers();
        if (unmarkedByOthers
                && !nextHolders.isEmpty()
                && nextHolders.stream().noneMatch(RestOfRun.Declarer::alreadyHolds)) {
            throw new UserError(DeleteMessages.refusal(
                    new DeletePlan.Objection.NotTakenOver(nextHolders.get(0).urn()), saved.ref()));
        }
        return !nextHolders.isEmpty();
    }

    /** In a replacement that deletes first, the new release must render and be valid before the old one goes. */
    private Stream<String> doubtsAboutSuccessor(Resources.Call call, ObjectRef ref) {
        return context.ledger().successorOf(call.urn(), ref).stream().flatMap(successor -> {
            DesiredRelease next =
                    DesiredRelease.of(successor.getKey(), new ReleaseInputs(successor.getValue()), Optional.empty());
            return new ReleasePlanner(context, next, departures, call.messages()).faultsAsNew().stream();
        });
    }
}
