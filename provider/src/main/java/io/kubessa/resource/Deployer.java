package io.kubessa.resource;

import io.kubessa.apply.ObjectWriter;
import io.kubessa.apply.ReadinessWait;
import io.kubessa.await.Waiter;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Jobs;
import io.kubessa.kinds.Verdict;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.planner.UnchangedCheck;
import io.kubessa.report.PlanLog;
import io.kubessa.report.PlanMessages;
import io.kubessa.report.UncheckedMessages;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.state.ResourceState;
import io.kubessa.support.Messages;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** A real Create or Update: write, wait until ready, and say what the stack should remember. */
record Deployer(ProviderContext context, ObjectWriter writer, StrayObjects strays) {
    Resources.State deploy(Resources.Call call, Optional<ResourceState> before) {
        RunLedger ledger = context.ledger();

        boolean onlyWaitsAgain = ledger.diffOf(call.urn()).isEmpty() && before.isPresent();
        ledger.noteChanging(call.inputs());
        // Without a difference, the engine calls Update only after a failure, which older state does not record.
        ObjectWriter.Done done = write(
                call,
                before.map(state ->
                        onlyWaitsAgain && !state.unconfirmed() ? state.saved().asFailed() : state.saved()));
        DesiredObject desired = done.desired();
        ledger.noteWritten(call.urn(), desired);
        if (before.isEmpty()) {
            strays.warnOfThoseBeside(desired, call.urn(), call.messages());
        }
        if (done.object().isEmpty()) {
            return call.unchanged();
        }
        Obj written = done.object().get();
        // The outcome of a wait that is handed over is not saved, and such a Job leaves no other trace of it.
        var wait = new ReadinessWait(
                context,
                call.timeout(),
                call.messages(),
                ledger.child(call.urn())
                        .filter(child -> !Jobs.removesItself(written))
                        .flatMap(RunLedger.Child::handover),
                failed -> new UserError(notReady(call, failed)));
        Waiter.Outcome outcome = wait.await(
                written,
                call.inputs(),
                onlyWaitsAgain ? Optional.empty() : desired.saved().map(SavedState::object));
        var state = new ResourceState(
                saved(call, done, written, outcome),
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
        ObjectWriter.Outcome outcome =
                writer.write(wanted(call, before), call.timeout(), new ShownProgress(call.messages()));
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

    private SavedState saved(Resources.Call call, ObjectWriter.Done done, Obj written, Waiter.Outcome outcome) {
        Obj ready = outcome.object();
        DesiredObject desired = done.desired();
        boolean settled = done.plan().map(Plan::isComplete).orElse(true)
                && (UnchangedCheck.isUnchangedBetween(written, ready, desired.manager())
                        || UnchangedCheck.differOnlyInStatus(written, ready));
        String cluster = context.cluster().id();
        return new SavedState(
                ready,
                call.inputs(),
                desired.manager(),
                desired.mark()
                        .filter(own -> desired.holdersOf(written).includeOwn())
                        .or(() -> desired.saved().flatMap(SavedState::mark)),
                cluster.isEmpty() ? desired.saved().map(SavedState::cluster).orElse("") : cluster,
                settled ? Optional.of(UnchangedCheck.digestOfIgnored(desired.ignored())) : Optional.empty(),
                outcome.verdict() instanceof Verdict.Failed);
    }

    private String notReady(Resources.Call call, Verdict.Failed failed) {
        return Subjects.of(call.urn(), call.inputs(), context.ledger()) + " was written, but "
                + failed.reason().replaceFirst("\\.$", "")
                + ". It stays in the stack, and the next `pulumi up` waits for it again.";
    }

    private record ShownProgress(Messages messages) implements ObjectWriter.Progress {
        @Override
        public void retrying(UncheckedReason reason, ObjectRef ref) {
            messages.status("Retrying: " + UncheckedMessages.detail(reason, ref));
        }

        @Override
        public void deleted(Plan.Recreate plan, DesiredObject desired) {
            PlanLog.show(plan, desired, messages);
        }
    }
}
