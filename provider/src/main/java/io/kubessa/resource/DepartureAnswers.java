package io.kubessa.resource;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Contents;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.Planner;
import io.kubessa.report.PlanMessages;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Tells a Delete, in this process or another, what this provider's resources have to do with its object. */
record DepartureAnswers(ProviderContext context, Planner planner) {
    RestOfRun answerLocally(DepartureQuestion question) {
        return answer(question, () -> true);
    }

    RestOfRun answerAnotherProvider(DepartureQuestion question) {
        return answer(question, () -> reachesTheSameCluster(question));
    }

    private RestOfRun answer(DepartureQuestion question, BooleanSupplier sameCluster) {
        RunLedger ledger = context.ledger();
        SavedState saved = question.saved();
        ledger.noteDeleting(question.urn());
        // A Release's own Delete looks at its successor.
        Optional<DesiredObject> successor = ledger.successorOf(question.urn(), saved.ref())
                .filter(found -> found.getKey().equals(question.urn()) || sameCluster.getAsBoolean())
                .filter(found -> !found.getKey().type().equals(SdkContract.RELEASE))
                .map(found -> DesiredObjects.ofNew(found.getKey(), found.getValue(), context));
        Optional<String> doubt = successor.flatMap(desired -> doubt(desired, saved));
        List<RestOfRun.Declarer> declarers = ledger.otherDeclarersOf(saved.ref(), question.urn());
        Set<ObjectRef.Identity> contents =
                Contents.of(saved.object()).map(ledger::declaredAmong).orElse(Set.of());
        boolean managerInUse = ledger.isPatchedBy(saved.manager(), saved.ref());
        return (declarers.isEmpty() && contents.isEmpty() && !managerInUse) || !sameCluster.getAsBoolean()
                ? new RestOfRun(List.of(), Set.of(), doubt, false, successor.isPresent(), ledger.isUpdate())
                : new RestOfRun(declarers, contents, doubt, managerInUse, successor.isPresent(), ledger.isUpdate());
    }

    private Optional<String> doubt(DesiredObject successor, SavedState predecessor) {
        Plan plan = planner.planSuccessor(successor, predecessor);
        return Planner.allowsDeletingPredecessor(plan, successor)
                ? Optional.empty()
                : Optional.of(context.secrets().apply(PlanMessages.notCarriedOut(plan, successor)));
    }

    /** A cluster that does not answer may be the same. */
    private boolean reachesTheSameCluster(DepartureQuestion question) {
        try {
            String id = context.cluster().id();
            return (id.isEmpty() || question.cluster().isEmpty())
                    ? context.cluster().server().equals(question.server())
                    : id.equals(question.cluster());
        } catch (UserError e) {
            return true;
        }
    }
}
