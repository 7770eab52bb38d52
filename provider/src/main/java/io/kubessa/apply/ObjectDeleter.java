package io.kubessa.apply;

import io.kubessa.await.Waiter;
import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Backoff;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.UserError;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.planner.DeletePlanner;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import java.time.Duration;

/** Carries out delete plans, with a fresh one whenever the object changes under it. */
public final class ObjectDeleter {
    private final Cluster cluster;
    private final ProviderContext context;

    public ObjectDeleter(Cluster cluster, ProviderContext context) {
        this.cluster = cluster;
        this.context = context;
    }

    /** Gives the plan that was carried out, or the refusal. {@code timeout} is zero unless the program set one. */
    public DeletePlan delete(Departure departure, Duration timeout, Messages progress) {
        var planner = new DeletePlanner(cluster, context.settings());
        var backoff = new Backoff(context.cancellation());
        while (true) {
            try {
                DeletePlan plan = planner.plan(departure);
                if (plan instanceof DeletePlan.LetGo letGo) {
                    ObjectWriter.send(cluster, letGo.write(), letGo.live());
                } else if (plan instanceof DeletePlan.Delete delete) {
                    cluster.delete(delete.live(), delete.propagation())
                            .filter(lingering -> delete.waitsUntilGone())
                            .ifPresent(lingering -> new Waiter(cluster, context.settings(), progress)
                                    .untilGone(lingering, departure.saved().inputs(), timeout));
                }
                return plan;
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
}
