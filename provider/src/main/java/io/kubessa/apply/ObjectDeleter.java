package io.kubessa.apply;

import io.kubessa.await.Waiter;
import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Backoff;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.Occupant;
import io.kubessa.plan.RestOfRun;
import io.kubessa.planner.DeletePlanner;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries out delete plans, with a fresh one whenever the object changes under it. */
public final class ObjectDeleter {
    /** How long to look out for the Deletes of objects that have no mark to show that they are this stack's. */
    private static final Duration PATIENCE_WITH_CONTENTS = Duration.ofSeconds(5);

    /** The plan that was carried out or refused, and the object if it is to be waited for. */
    public record Sent(DeletePlan plan, Optional<Obj> lingering) {}

    private final Cluster cluster;
    private final ProviderContext context;

    public ObjectDeleter(Cluster cluster, ProviderContext context) {
        this.cluster = cluster;
        this.context = context;
    }

    /**
     * Gives the plan that was carried out, or the refusal.
     *
     * @param timeout zero unless the program set one
     * @param sent hears of the plan once its writes are made, and before any wait
     */
    public DeletePlan delete(
            Departure departure, RestOfRun run, Duration timeout, Messages progress, Consumer<DeletePlan> sent) {
        Sent outcome = send(departure, run, progress);
        sent.accept(outcome.plan());
        try {
            outcome.lingering()
                    .ifPresent(object -> new Waiter(cluster, context.settings(), progress)
                            .untilGone(object, departure.saved().inputs(), timeout));
        } catch (ApiError e) {
            throw new UserError("It cannot be deleted: " + e.getMessage());
        }
        return outcome.plan();
    }

    /** The same without the wait. */
    public Sent send(Departure departure, RestOfRun run, Messages progress) {
        var planner = new DeletePlanner(cluster, context.settings());
        var backoff = new Backoff(context.cancellation());
        while (true) {
            try {
                DeletePlan plan = planner.plan(departure, run);
                if (mayClearByItself(plan) && !backoff.hasLasted(PATIENCE_WITH_CONTENTS)) {
                    backoff.pause(Duration.ofSeconds(1));
                    continue;
                }
                return new Sent(plan, send(plan));
            } catch (ApiError e) {
                if (!e.is(ApiError.Kind.STALE, ApiError.Kind.WEBHOOK_DOWN)
                        || backoff.hasLasted(ObjectWriter.CONTENTION_PATIENCE)) {
                    throw new UserError("It cannot be deleted: " + e.getMessage());
                }
                progress.status("Retrying: " + e.getMessage());
                backoff.pause(Duration.ZERO);
            }
        }
    }

    /** Gives the object if it is to be waited for. */
    private Optional<Obj> send(DeletePlan plan) {
        if (plan instanceof DeletePlan.LetGo letGo) {
            ObjectWriter.send(cluster, letGo.write(), letGo.live());
        }
        return plan instanceof DeletePlan.Delete delete
                ? cluster.delete(delete.live(), delete.propagation().apiName())
                        .filter(lingering -> delete.waitsUntilGone())
                : Optional.empty();
    }

    private static boolean mayClearByItself(DeletePlan plan) {
        return plan instanceof DeletePlan.Refused refused
                && refused.reason() instanceof DeletePlan.Objection.Occupied occupied
                && occupied.occupants().stream()
                        .allMatch(occupant -> occupant.claimant() == Occupant.Claimant.SOME_STACK);
    }
}
