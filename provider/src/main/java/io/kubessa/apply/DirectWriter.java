package io.kubessa.apply;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Backoff;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.Propagation;
import io.kubessa.plan.Write;
import io.kubessa.run.ProviderContext;
import io.kubessa.ssa.Owner;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Writes the objects that are no part of what a program declares, and so have no plan: Helm's records and hooks. */
public record DirectWriter(Cluster cluster, ProviderContext context) {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Fails if the name is taken, unless by this very write, whose reply was lost. */
    public Obj create(Obj object, String manager) {
        Obj body = Write.creating(object, manager).body().orElseThrow();
        return retrying(() -> cluster.get(ObjectRef.of(object)), () -> cluster.apply(body, manager, true), manager);
    }

    /** Creates the object, or makes the one of its name like it. */
    public Obj apply(Obj object, String manager) {
        return retrying(Optional::empty, () -> cluster.apply(object, manager, true), manager);
    }

    /** Patches the object as it is now. It does nothing if that is gone, or the patch is empty. */
    public void patch(ObjectRef ref, Function<Obj, List<Json>> patch, String manager) {
        withLive(ref, live -> {
            List<Json> operations = patch.apply(live);
            return operations.isEmpty() ? Optional.empty() : Optional.of(cluster.patch(live, operations, manager));
        });
    }

    /** Gives the object if it lingers. */
    public Optional<Obj> delete(ObjectRef ref) {
        return withLive(ref, live -> cluster.delete(live, Propagation.BACKGROUND.apiName()));
    }

    private Optional<Obj> withLive(ObjectRef ref, Function<Obj, Optional<Obj>> write) {
        var backoff = new Backoff(context.cancellation());
        while (true) {
            try {
                return cluster.getInAnyVersion(ref).flatMap(write);
            } catch (ApiError e) {
                if (!e.is(ApiError.Kind.STALE) || backoff.hasLasted(PATIENCE)) {
                    throw new UserError(ref + " cannot be changed: " + e.getMessage());
                }
                backoff.pause(Duration.ZERO);
            }
        }
    }

    private Obj retrying(Supplier<Optional<Obj>> existing, Supplier<Obj> write, String manager) {
        var backoff = new Backoff(context.cancellation());
        while (true) {
            try {
                return write.get();
            } catch (ApiError e) {
                Optional<Obj> found = e.is(ApiError.Kind.STALE) ? existing.get() : Optional.empty();
                if (found.isPresent()) {
                    return found.filter(live -> Owner.applyEntry(live, manager).isPresent())
                            .orElseThrow(() -> new UserError("Someone else has just made " + ObjectRef.of(found.get())
                                    + ". Run again when they are done."));
                }
                boolean mayPass = e.is(
                        ApiError.Kind.STALE,
                        ApiError.Kind.PREREQUISITE_MISSING,
                        ApiError.Kind.WEBHOOK_DOWN,
                        ApiError.Kind.KIND_NOT_SERVED);
                if (!mayPass || backoff.hasLasted(PATIENCE)) {
                    throw e;
                }
                backoff.pause(Duration.ZERO);
            }
        }
    }
}
