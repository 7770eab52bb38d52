package io.kubessa.resource;

import io.kubessa.apply.ObjectWriter;
import io.kubessa.apply.ReadinessWait;
import io.kubessa.await.Waiter;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Verdict;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.UnchangedCheck;
import io.kubessa.report.PlanLog;
import io.kubessa.report.PlanMessages;
import io.kubessa.report.UncheckedMessages;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.state.ResourceState;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** A real Create or Update: write, wait until ready, and say what the stack should remember. */
record Deployer(ProviderContext context, ObjectWriter writer) {
    Resources.State deploy(Resources.Call call, Optional<ResourceState> before) {
        RunLedger ledger = context.ledger();
        ledger.requireRightCluster();
        boolean onlyWaitsAgain = ledger.takeDiff(call.urn()).isEmpty() && before.isPresent();
        ledger.noteChanging(call.inputs());
        ObjectWriter.Done done = write(call, before.map(ResourceState::saved));
        DesiredObject desired = done.desired();
        ledger.noteWritten(desired);
        if (done.object().isEmpty()) {
            return call.unchanged();
        }
        Obj written = done.object().get();
        var wait = new ReadinessWait(
                context,
                call.timeout(),
                call.messages(),
                ledger.child(call.urn()).flatMap(RunLedger.Child::laterWaits),
                failed -> new UserError(notReady(call, failed)));
        Waiter.Outcome outcome = wait.await(
                written,
                call.inputs(),
                onlyWaitsAgain ? Optional.empty() : desired.saved().map(SavedState::object));
        var state = new ResourceState(
                saved(call, done, written, outcome.object()),
                before.map(ResourceState::initialApiVersion)
                        .orElse(desired.ref().apiVersion()),
                CrdSchemas.digest(call.inputs()),
                outcome.verdict() instanceof Verdict.Waiting);
        var reply = new Resources.State(
                ObjectRef.of(outcome.object()).id(),
                Outputs.afterWrite(call.urn(), state, desired.saved(), context),
                call.inputs());
        if (outcome.verdict() instanceof Verdict.Failed failed) {
            throw new Resources.NotReady(reply, notReady(call, failed));
        }
        return reply;
    }

    private ObjectWriter.Done write(Resources.Call call, Optional<SavedState> before) {
        ObjectWriter.Outcome outcome = writer.write(
                wanted(call, before),
                call.timeout(),
                (reason, ref) -> call.messages().status("Retrying: " + UncheckedMessages.detail(reason, ref)));
        if (outcome instanceof ObjectWriter.Stopped stopped) {
            throw new UserError(PlanMessages.notCarriedOut(stopped.plan(), stopped.desired()));
        }
        var done = (ObjectWriter.Done) outcome;
        done.plan().ifPresent(plan -> PlanLog.show(plan, done.desired(), call.messages()));
        return done;
    }

    /** Keeps one mark through all tries, so that a write whose reply was lost is known again as this one. */
    private Supplier<DesiredObject> wanted(Resources.Call call, Optional<SavedState> before) {
        var last = new AtomicReference<>(DesiredObjects.of(call, call.inputs(), before, context));
        return () -> last.updateAndGet(desired -> {
            boolean sameObject =
                    before.isPresent() || context.refOf(call.inputs()).equals(desired.ref());
            return sameObject ? desired : DesiredObjects.of(call, call.inputs(), Optional.empty(), context);
        });
    }

    private SavedState saved(Resources.Call call, ObjectWriter.Done done, Obj written, Obj ready) {
        DesiredObject desired = done.desired();
        boolean settled = done.plan().map(Plan::isComplete).orElse(true)
                && (UnchangedCheck.between(written, ready, desired.manager())
                        || UnchangedCheck.differOnlyInStatus(written, ready));
        String cluster = context.cluster().id();
        return new SavedState(
                ready,
                call.inputs(),
                desired.manager(),
                desired.holdersOf(written)
                        .ofThisResource()
                        .or(() -> desired.saved().flatMap(SavedState::mark)),
                cluster.isEmpty() ? desired.saved().map(SavedState::cluster).orElse("") : cluster,
                settled ? Optional.of(UnchangedCheck.under(desired.ignored())) : Optional.empty());
    }

    private String notReady(Resources.Call call, Verdict.Failed failed) {
        return Subjects.of(call.urn(), call.inputs(), context.ledger()) + " was written, but "
                + failed.reason().replaceFirst("\\.$", "")
                + ". It stays in the stack, and the next `pulumi up` waits for it again.";
    }
}
