package io.kubessa.resource;

import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.planner.Additions;
import io.kubessa.planner.Planner;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.PlanReport;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.InputNormalizer;
import io.kubessa.state.StackResource;
import io.kubessa.support.Messages;
import io.kubessa.support.Urn;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Compares one saved resource with the cluster, by the plan that a preview of the same inputs would make. */
public record DriftCheck(ProviderContext context, Messages messages) {
    public ObjectReport of(StackResource resource) {
        Obj inputs = InputNormalizer.normalize(
                resource.inputs(), TypeToken.parse(resource.urn().type()));
        var call = new Resources.Call(
                resource.urn(),
                resource.id(),
                inputs,
                resource.outputs(),
                resource.inputs(),
                resource.ignoreChanges(),
                Duration.ZERO,
                true,
                messages);
        DesiredObject desired =
                DesiredObjects.of(call, inputs, Optional.of(call.state().saved()), context);
        return of(
                resource.urn(),
                desired,
                new Planner(context.cluster(), context.settings(), context.ledger()).plan(desired));
    }

    public ObjectReport of(Urn urn, DesiredObject desired, Plan plan) {

        // A plan without the object may also mean that it cannot be read, which must not pass for "no drift".
        Optional<Obj> live = plan.knownLive().or(() -> context.cluster().getInAnyVersion(desired.ref()));
        List<Change> additions = live.map(object -> Additions.of(desired, object, context.settings()))
                .orElse(List.of());
        return PlanReport.ofDrift(urn, desired, plan, additions, context.secrets());
    }
}
