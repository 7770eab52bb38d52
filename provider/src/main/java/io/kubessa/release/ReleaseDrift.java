package io.kubessa.release;

import io.kubessa.helm.ReleaseRecord;
import io.kubessa.report.Action;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.Reason;
import io.kubessa.resource.DriftCheck;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.StackResource;
import io.kubessa.support.Messages;
import io.kubessa.support.Tasks;
import java.util.List;
import java.util.stream.Stream;

/** Compares a saved release with its records, and its objects with the last revision. It needs neither helm nor the chart. */
public record ReleaseDrift(ProviderContext context, Messages messages) {
    public List<ObjectReport> of(StackResource resource) {
        ReleasePlanner planner = ReleasePlanner.ofSaved(context, resource, messages);
        var report = new ReleaseReport(context, planner.release());
        var check = new DriftCheck(context, messages);
        ReleaseHistory history = planner.history();
        Stream<ObjectReport> objects = Tasks.forEach(
                planner.drift(history),
                object -> report.inStandingRevision(check.of(resource.urn(), object.desired(), object.plan()), object))
                .stream();
        return Stream.concat(Stream.of(itself(planner, history, report)), objects)
                .toList();
    }

    private ObjectReport itself(ReleasePlanner planner, ReleaseHistory history, ReleaseReport report) {
        DesiredRelease release = planner.release();
        ReleaseState saved = release.saved().orElseThrow();
        var policy = new RevisionPolicy(
                release.inputs(),
                planner.values(history),
                saved.digest().orElse(""),
                release.saved(),
                history.latest());
        RevisionPolicy.Cause cause = policy.decide();
        if (cause == RevisionPolicy.Cause.CHANGED_BY_HAND || cause == RevisionPolicy.Cause.UNINSTALLED_BY_HAND) {
            return report.changedByHand(history, !planner.isLeftAsItIs(cause, policy));
        }
        ObjectReport unchanged = ObjectReport.of(release.urn(), release.inputs().ref(), Action.UNCHANGED);
        ReleaseRecord latest = history.latest().orElseThrow();
        if (cause == RevisionPolicy.Cause.UNFINISHED) {
            return unchanged.with(List.of(Reason.of(
                    Reason.Code.WARNING, "Its revision " + latest.revision() + " is " + latest.status() + ".")));
        }
        return cause == RevisionPolicy.Cause.NONE || latest.revision() == saved.revision()
                ? unchanged
                : unchanged.with(List.of(Reason.of(
                                Reason.Code.UNCHECKED,
                                "Its revision " + latest.revision()
                                        + " was made outside Pulumi, with the same version and values. A preview tells whether the chart was the same.")
                        .detailed("revision")));
    }
}
