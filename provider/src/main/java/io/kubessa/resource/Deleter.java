package io.kubessa.resource;

import io.kubessa.apply.ObjectDeleter;
import io.kubessa.common.UserError;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.WrongCluster;
import io.kubessa.report.DeleteMessages;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import java.util.Optional;

/** A Delete: gathers what the run means for the object, and has the plan for it carried out. */
record Deleter(ProviderContext context, Departures departures, ObjectDeleter deleter) {
    void delete(Resources.Call call) {
        SavedState saved = call.state().saved();
        if (context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            DeleteMessages.show(
                    new DeletePlan.Leave(DeletePlan.Stays.Plain.CLUSTER_UNREACHABLE), saved, call.messages());
            return;
        }
        WrongCluster.check(Optional.of(saved), context.cluster(), context.settings(), context.ledger());
        String manager =
                saved.manager().isEmpty() ? DesiredObjects.managerOfImport(call.urn(), saved.ref()) : saved.manager();
        var departure = new Departure(
                call.urn(), saved, manager, call.token().isPatchOf(saved.ref().kind()));
        DeletePlan plan = deleter.delete(
                departure,
                departures.restOfRun(call.urn(), saved),
                call.timeout(),
                call.messages(),
                done -> DeleteMessages.show(done, saved, call.messages()));
        if (plan instanceof DeletePlan.Refused refused) {
            throw new UserError(DeleteMessages.refusal(refused.reason(), saved.ref()));
        }
    }
}
