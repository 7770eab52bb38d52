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
 * @param laterWaits where a wait that gives way goes; empty if it may not give way
 * @param failure the error for a wait that gave way and then failed
 */
public record ReadinessWait(
        ProviderContext context,
        Duration timeout,
        Messages progress,
        Optional<WaitHandover> laterWaits,
        Function<Verdict.Failed, UserError> failure) {
    private static final Duration PATIENCE_WITH_PODS = Duration.ofSeconds(2);

    /** Programs read an address from the outputs, so its wait gives way only as a last resort. */
    private static final Duration PATIENCE_WITH_ADDRESSES = Duration.ofSeconds(30);

    /** Nobody declared that followers wait, so the object may need one of them to become ready. */
    private static final Duration PATIENCE_OF_FOLLOWERS = Duration.ofSeconds(30);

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
                .occupyWhile(() -> waiter.untilReady(written, inputs, limit, () -> givesWay(written, limit)));
        if (outcome.verdict() instanceof Verdict.Waiting) {
            laterWaits.orElseThrow().accept(() -> {
                if (waiter.untilReady(outcome.object(), inputs, limit, () -> false)
                                .verdict()
                        instanceof Verdict.Failed failed) {
                    throw failure.apply(failed);
                }
            });
        }
        return outcome;
    }

    private boolean givesWay(Obj written, Waiter.Limit limit) {
        Duration patience = Services.waitsForAddress(written) ? PATIENCE_WITH_ADDRESSES : PATIENCE_WITH_PODS;
        return laterWaits.isPresent()
                && ((laterWaits.get().hasFollowers() && limit.hasUsedHalfOr(PATIENCE_OF_FOLLOWERS))
                        || (context.workers().areStarving() && limit.hasUsedHalfOr(patience)));
    }
}
