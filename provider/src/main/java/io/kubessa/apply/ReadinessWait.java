package io.kubessa.apply;

import io.kubessa.await.Waiter;
import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Services;
import io.kubessa.kinds.Verdict;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.WaitHandover;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * The wait that follows a write. A component's child hands it over to the component when it would keep its siblings
 * from starting.
 *
 * @param timeout zero unless the program set one
 * @param handover takes over the rest of the wait; empty if the wait must end within this call
 * @param failure the error for a wait that failed after it was handed over
 */
public record ReadinessWait(
        ProviderContext context,
        Duration timeout,
        Messages progress,
        Optional<WaitHandover> handover,
        Function<Verdict.Failed, UserError> failure) {
    private static final Duration PATIENCE_WITH_PODS = Duration.ofSeconds(2);

    /** Programs read an address from the outputs, so its wait is handed over only as a last resort. */
    private static final Duration PATIENCE_WITH_ADDRESSES = Duration.ofSeconds(30);

    /** The order is only implied, so the object may need one of those that are held back to become ready. */
    private static final Duration PATIENCE_WHILE_HOLDING_BACK = Duration.ofSeconds(30);

    /** {@code before} is the object as it was saved, if this write changed it. */
    public Waiter.Outcome await(Obj written, Obj inputs, Optional<Obj> before) {
        // Whatever mends the pods behind a Service may be waiting for the Service's update to end.
        if (Annotation.WAIT_FOR.on(written).isEmpty()
                && before.filter(old -> Services.keepsItsEndpoints(old, written))
                        .isPresent()) {
            return new Waiter.Outcome(written, Verdict.READY);
        }
        var waiter = new Waiter(context.cluster(), context.settings(), progress);
        Waiter.Limit limit = Waiter.Limit.fromNow(timeout, inputs, written);
        Waiter.Outcome outcome = context.workers()
                .occupyWhile(() -> waiter.untilReady(written, inputs, limit, () -> isHandedOver(written, limit)));
        if (outcome.verdict() instanceof Verdict.Waiting) {
            handover.orElseThrow().accept(() -> {
                if (waiter.untilReady(outcome.object(), inputs, limit, () -> false)
                                .verdict()
                        instanceof Verdict.Failed failed) {
                    throw failure.apply(failed);
                }
            });
        }
        return outcome;
    }

    private boolean isHandedOver(Obj written, Waiter.Limit limit) {
        Duration patience = Services.waitsForAddress(written) ? PATIENCE_WITH_ADDRESSES : PATIENCE_WITH_PODS;
        return handover.isPresent()
                && ((handover.get().holdsBackOthers() && limit.hasUsedHalfOr(PATIENCE_WHILE_HOLDING_BACK))
                        || (context.workers().areAllBlockedByWaits() && limit.hasUsedHalfOr(patience)));
    }
}
