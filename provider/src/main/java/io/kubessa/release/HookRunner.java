package io.kubessa.release;

import io.kubessa.apply.DirectWriter;
import io.kubessa.await.Waiter;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.Verdict;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the hooks of one event as Helm does: one at a time, each Job or Pod to its end. */
record HookRunner(ProviderContext context, DirectWriter writer, Duration timeout, Messages messages) {
    void run(List<Hook> hooks) {
        var done = new ArrayList<Hook>();
        for (Hook hook : hooks) {
            messages.status("Running the " + hook.event() + " hook " + hook.ref());
            try {
                start(hook).ifPresent(failure -> {
                    deleteIf(Hook.FAILED, List.of(hook));
                    throw new UserError(failure);
                });
            } catch (UserError e) {
                if (!context.cancellation().isCancelled()) {
                    deleteIf(Hook.SUCCEEDED, done);
                }
                throw new UserError("The " + hook.event() + " hook " + hook.ref() + " failed: " + e.getMessage());
            }
            done.add(0, hook);
        }
        deleteIf(Hook.SUCCEEDED, done);
    }

    /** Gives the reason if it ran and failed. */
    private Optional<String> start(Hook hook) {
        Optional<Obj> existing = context.cluster().getInAnyVersion(hook.ref());
        if (hook.meeting(existing).isBlocked()) {
            throw new UserError(ReleaseMessages.nameIsTaken(hook));
        }
        if (hook.meeting(existing).isSuperfluous()) {
            return Optional.empty();
        }
        if (existing.isPresent() && hook.isMadeAnew()) {
            delete(hook);
        }
        Obj object = writer.apply(hook.object(), ObjectPlans.MANAGER);
        if (!HelmKinds.runsToItsEnd(object) && !Definitions.isDefinition(object)) {
            return Optional.empty();
        }
        var waiter = new Waiter(context.cluster(), context.settings(), messages);
        var limit = new Waiter.Limit(timeout, System.nanoTime());
        Waiter.Outcome outcome = waiter.untilReady(object, HelmKinds.waitingToItsEnd(object), limit, () -> false);
        context.cancellation().check();
        return outcome.verdict() instanceof Verdict.Failed failed ? Optional.of(failed.reason()) : Optional.empty();
    }

    private void deleteIf(String policy, List<Hook> hooks) {
        hooks.stream().filter(hook -> hook.isDeletedWhen(policy)).forEach(this::delete);
    }

    private void delete(Hook hook) {
        writer.delete(hook.ref())
                .ifPresent(lingering -> new Waiter(context.cluster(), context.settings(), messages)
                        .untilGone(lingering, Obj.EMPTY, timeout));
    }
}
