package io.kubessa.release;

import io.kubessa.apply.ObjectDeleter;
import io.kubessa.apply.ObjectWriter;
import io.kubessa.await.Waiter;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Verdict;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.release.ReleasePlan.PlannedObject;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.report.DeleteMessages;
import io.kubessa.report.Kubectl;
import io.kubessa.report.PlanLog;
import io.kubessa.report.PlanMessages;
import io.kubessa.report.UncheckedMessages;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import io.kubessa.support.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Carries out the plans of one release's objects. Each is planned afresh as it is written. */
final class ObjectChanges {

    private final ObjectPlans plans;
    private final ObjectWriter writer;
    private final ObjectDeleter deleter;
    private final Waiter waiter;
    private final Duration timeout;
    private final Messages messages;
    private final Set<ObjectRef.Identity> created = ConcurrentHashMap.newKeySet();

    ObjectChanges(ProviderContext context, Cluster cluster, ObjectPlans plans, Duration timeout, Messages messages) {

        this.plans = plans;
        this.timeout = timeout;
        this.messages = messages;
        writer = new ObjectWriter(cluster, context, plans.planner());
        deleter = new ObjectDeleter(cluster, context);
        waiter = new Waiter(cluster, context.settings(), messages);
    }

    /** The objects that are new since this was made. */
    Set<ObjectRef.Identity> created() {
        return Set.copyOf(created);
    }

    /** In order, with neighbours of one kind side by side. Gives the objects as they then are. */
    List<Obj> write(List<PlannedObject> objects) {
        var written = new ArrayList<Obj>();
        for (List<PlannedObject> batch :
                byKind(objects, object -> object.desired().ref())) {
            List<Obj> done =
                    Tasks.forEach(batch, object -> naming(object.desired().ref(), () -> write(object))).stream()
                            .flatMap(Optional::stream)
                            .toList();
            awaitReadiness(done.stream().filter(Definitions::isDefinition).toList());
            written.addAll(done);
        }
        return written;
    }

    void awaitReadiness(List<Obj> objects) {
        var limit = new Waiter.Limit(timeout, System.nanoTime());
        for (Obj object : objects) {
            if (waiter.untilReady(object, object, limit, () -> false).verdict() instanceof Verdict.Failed failed) {
                throw new UserError(ObjectRef.of(object) + " was written, but "
                        + failed.reason().replaceFirst("\\.$", "") + ".");
            }
        }
    }

    /** A custom resource is always waited for, since the operator that clears its finalizers may go next. */
    void remove(List<Removal> removals, boolean waits) {
        var lingering = new ArrayList<Obj>();
        for (List<Removal> batch : byKind(removals, Removal::ref)) {
            List<Obj> going = Tasks.forEach(batch, removal -> naming(removal.ref(), () -> remove(removal))).stream()
                    .flatMap(Optional::stream)
                    .toList();
            if (BuiltInKinds.contains(batch.get(0).ref().groupKind())) {
                lingering.addAll(going);
            } else {
                awaitDeletion(going);
            }
        }
        awaitDeletion(waits ? lingering : List.of());
    }

    private Optional<Obj> write(PlannedObject object) {
        if (object.plan() instanceof Plan.Unchanged unchanged) {
            return unchanged.live();
        }
        boolean isReplaced = object.plan() instanceof Plan.Replace;
        if (isReplaced) {
            deleteForReplacement(object);
        }
        DesiredObject desired = isReplaced ? plans.successorOf(object.desired()) : object.desired();
        ObjectWriter.Outcome outcome = writer.write(() -> desired, timeout, new Retries(messages));
        if (outcome instanceof ObjectWriter.Stopped stopped) {
            throw new UserError(PlanMessages.notCarriedOut(stopped.plan(), desired));
        }
        var done = (ObjectWriter.Done) outcome;
        if (done.created()) {
            created.add(desired.ref().identity());
        }
        return done.object();
    }

    private void deleteForReplacement(PlannedObject object) {
        if (((Plan.Replace) object.plan()).unchecked().isPresent()) {
            throw new UserError(
                    "It must be replaced, and the API server could not check the new object. Nothing of it was deleted.");
        }
        plans.removal(object.desired().inputs(), false).ifPresent(removal -> {
            if (!(removal.plan() instanceof DeletePlan.Delete)) {
                throw new UserError(
                        "It must be replaced, and may not be deleted: it is to be kept, or someone else has a share in it. If you mean to, delete it with: "
                                + Kubectl.delete(removal.ref()));
            }
            awaitDeletion(remove(removal).stream().toList());
        });
    }

    private Optional<Obj> remove(Removal removal) {
        ObjectDeleter.Sent sent = deleter.send(removal.departure(), removal.run(), messages);
        if (sent.plan() instanceof DeletePlan.Refused refused) {
            throw new UserError(DeleteMessages.refusal(refused.reason(), removal.ref()));
        }
        return sent.lingering();
    }

    private void awaitDeletion(List<Obj> objects) {
        objects.forEach(object -> naming(ObjectRef.of(object), () -> {
            waiter.untilGone(object, Obj.EMPTY, timeout);
            return object;
        }));
    }

    private static <T> T naming(ObjectRef ref, Supplier<T> action) {
        try {
            return action.get();
        } catch (UserError e) {
            throw new UserError(ref + ": " + e.getMessage());
        }
    }

    private static <T> List<List<T>> byKind(List<T> items, Function<T, ObjectRef> refOf) {
        var batches = new ArrayList<List<T>>();
        for (int i = 0; i < items.size(); i++) {
            if (i == 0
                    || !refOf.apply(items.get(i))
                            .kind()
                            .equals(refOf.apply(items.get(i - 1)).kind())) {
                batches.add(new ArrayList<>());
            }
            batches.get(batches.size() - 1).add(items.get(i));
        }
        return batches;
    }

    private record Retries(Messages messages) implements ObjectWriter.Progress {
        @Override
        public void retrying(UncheckedReason reason, ObjectRef ref) {
            messages.status("Retrying " + ref + ": " + UncheckedMessages.detail(reason, ref));
        }

        @Override
        public void deleted(Plan.Recreate plan, DesiredObject desired) {
            PlanLog.show(plan, desired, messages);
        }
    }
}
