package io.kubessa.resource;

import io.kubessa.apply.ObjectDeleter;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.Planner;
import io.kubessa.report.DeleteMessages;
import io.kubessa.report.UncheckedMessages;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Setting;
import io.kubessa.support.Urn;
import java.util.Optional;

/** A Delete: gathers what the run means for the object, and has the plan for it carried out. */
record Deleter(ProviderContext context, Planner planner, ObjectDeleter deleter) {
    void delete(Resources.Call call) {
        SavedState saved = call.state().saved();
        DeletePlan plan;
        if (context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            plan = new DeletePlan.Leave(DeletePlan.Stays.Plain.CLUSTER_UNREACHABLE);
        } else {
            context.ledger().requireRightCluster();
            plan = deleter.delete(departure(call.urn(), saved), call.timeout(), call.messages());
        }
        if (plan instanceof DeletePlan.Refused refused) {
            throw new UserError(DeleteMessages.refusal(refused.reason()));
        }
        DeleteMessages.show(plan, saved.ref(), call.messages());
    }

    private Departure departure(Urn urn, SavedState saved) {
        RunLedger ledger = context.ledger();
        String manager = DesiredObjects.manager(urn, Obj.EMPTY, Optional.of(saved), false);
        return new Departure(
                urn,
                saved,
                manager,
                TypeToken.parse(urn.type()).isPatchOf(saved.ref().kind()),
                ledger.otherDeclarersOf(saved.ref(), urn),
                ledger.pendingDiffOf(saved.ref(), urn).flatMap(diffed -> doubt(diffed, saved)),
                ledger.isPatchedBy(manager, saved.ref()));
    }

    /** The resource's options can turn any change into a replacement that deletes first. */
    private Optional<String> doubt(RunLedger.Diffed diffed, SavedState saved) {
        DesiredObject successor = diffed.desired();
        if (diffed.plan() instanceof Plan.Replace replace) {
            return replace.unchecked().map(reason -> UncheckedMessages.detail(reason, successor.ref()));
        }
        if (diffed.plan() instanceof Plan.Unchecked unchecked && unchecked.differs()) {
            return Optional.of(UncheckedMessages.detail(unchecked.reason(), successor.ref()));
        }
        return successor.isPatch()
                ? Optional.empty()
                : planner.objectionToSuccessor(successor, saved.object().plain().asObj());
    }
}
