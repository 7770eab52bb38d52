package io.kubessa.release;

import io.kubessa.apply.DirectWriter;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.RecordStore;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.Namespaces;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.release.ReleasePlan.Operation;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.release.ReleasePlan.Revision;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Carries out one release's plan, in Helm's order and with Helm's records. */
final class ReleaseWriter {
    /**
     * The latest revision afterwards.
     *
     * @param failure why it is not deployed
     */
    record Outcome(ReleaseRecord record, Optional<String> failure) {}

    private final ProviderContext context;
    private final ReleasePlanner planner;
    private final ReleaseInputs inputs;
    private final DirectWriter direct;
    private final ObjectChanges changes;
    private final HookRunner hooks;
    private final RecordWriter records;
    private final Messages messages;

    ReleaseWriter(
            ProviderContext context,
            Cluster cluster,
            ReleasePlanner planner,
            Duration timeoutOption,
            Messages messages) {
        this.context = context;
        this.planner = planner;
        this.messages = messages;
        inputs = planner.release().inputs();
        direct = new DirectWriter(cluster, context);
        changes = new ObjectChanges(context, cluster, planner.objects(), inputs.timeout(timeoutOption), messages);
        hooks = new HookRunner(context, direct, inputs.timeout(timeoutOption), messages);
        records = new RecordWriter(direct, ReleaseHistory.storeFor(context, inputs.namespace()), planner.release());
    }

    /** Puts drift right, and marks the records. */
    void restore(ReleasePlan plan) {
        records.mark(plan.history(), new ReleaseClaim(context, planner.release())::isOfThisStack);
        await(changes.write(
                plan.objects().stream().filter(ReleasePlan::restores).toList()));
    }

    /** Throws if the release is as it was, or is so again. */
    Outcome deploy(ReleasePlan shown) {
        changes.write(shown.definitions());
        ReleasePlan plan = changes.created().isEmpty() ? shown : planner.planWithNewKinds(shown);
        new PreviewedRelease(context.ledger(), planner.release().urn()).require(plan);
        requireNoObstacle(plan);
        Revision revision = plan.revision()
                .orElseThrow(
                        () -> new UserError("Someone else has just changed it. Run again to see what is left to do."));
        if (revision.operation() == Operation.INSTALL && inputs.is("createNamespace")) {
            createNamespace();
        }
        Outcome outcome = carryOut(plan);
        if (outcome.failure().isEmpty() || context.cancellation().isCancelled()) {
            return outcome;
        }
        String failure = outcome.failure().get();
        if (inputs.is("atomic")) {
            throw new UserError(failure + " " + undo(plan, outcome.record()));
        }
        if (inputs.is("cleanupOnFail") && revision.operation() == Operation.UPGRADE) {
            attempt(() -> changes.remove(removalsOfCreated(plan), false))
                    .ifPresent(problem -> messages.warn("cleanupOnFail could not finish. " + problem));
        }
        return outcome;
    }

    void uninstall(ReleaseHistory history, List<Removal> removals, boolean runsHooks) {
        Optional<ReleaseRecord> latest = history.installed().stream().reduce((older, newer) -> newer);
        Function<String, List<Hook>> hooksOf = event -> latest.filter(any -> runsHooks)
                .map(record -> planner.manifest().hooks(record, event))
                .orElse(List.of());
        // A second try goes on after the hooks that have run.
        if (latest.filter(record -> !record.status().equals(ReleaseRecord.UNINSTALLING))
                .isPresent()) {
            hooks.run(hooksOf.apply("pre-delete"));
            records.update(latest.get()
                    .withStatus(ReleaseRecord.UNINSTALLING, "Deletion in progress")
                    .withInfo("deleted", Instant.now().toString()));
        }
        changes.remove(removals, !inputs.is("skipAwait"));
        hooks.run(hooksOf.apply("post-delete"));
        records.delete(history.entries());
    }

    /** Leaves the release to the resource that holds it too. */
    void letGo(ReleaseHistory history, List<Removal> removals) {
        changes.remove(removals, false);
        history.entries().stream()
                .filter(entry ->
                        ReleaseHistory.marksOn(entry, inputs.ref()).stream().anyMatch(planner.release()::isOwn))
                .forEach(entry -> records.unmark(entry, planner.release()::isOwn));
    }

    static void requireNoObstacle(ReleasePlan plan) {
        List<String> obstacles = ReleaseMessages.obstacles(plan, true);
        if (!obstacles.isEmpty()) {
            throw new UserError("None of its objects was written.\n" + String.join("\n", obstacles));
        }
    }

    private Outcome carryOut(ReleasePlan plan) {
        Revision revision = plan.revision().orElseThrow();
        ReleaseHistory history = plan.history();
        history.latest()
                .filter(ReleaseRecord::isPending)
                .ifPresent(left -> records.update(
                        left.withStatus(ReleaseRecord.FAILED, "Left " + left.status() + " by a run that did not end")));
        records.create(revision, history);
        Optional<String> failure = attempt(() -> {
            hooks.run(revision.before());
            List<Obj> written = changes.write(plan.objects());
            changes.remove(plan.removals(), false);
            await(written);
            hooks.run(revision.after());
            records.supersede(history);
            records.update(deployed(revision));
        });
        if (failure.isPresent()) {
            // Anyone who may read the record can read its description.
            ReleaseRecord failed = revision.record()
                    .withStatus(ReleaseRecord.FAILED, context.secrets().apply(failure.get()));
            attempt(() -> records.update(failed))
                    .ifPresent(problem -> messages.warn("Its record stays pending until the next run. " + problem));
            return new Outcome(failed, failure);
        }
        long limit = inputs.json().get("maxHistory").numberOr(0);
        List<RecordStore.Entry> older = history.entries();
        attempt(() -> records.delete(older.subList(0, limit > 0 ? (int) Math.max(0, older.size() + 1 - limit) : 0)))
                .ifPresent(problem -> messages.warn("Its oldest records stay, despite maxHistory. " + problem));
        return new Outcome(deployed(revision), Optional.empty());
    }

    private ReleaseRecord deployed(Revision revision) {
        String description = switch (revision.operation()) {
            case INSTALL -> "Install complete";
            case UPGRADE -> "Upgrade complete";
            case ROLLBACK -> revision.record().json().text("info", "description");
        };
        boolean described = revision.operation() != Operation.ROLLBACK
                && !inputs.json().text("description").isEmpty();
        return revision.record()
                .withStatus(ReleaseRecord.DEPLOYED, described ? inputs.json().text("description") : description);
    }

    /** What {@code atomic} asks for, as a sentence. It deletes nothing that was there before the run. */
    private String undo(ReleasePlan failed, ReleaseRecord record) {
        Optional<ReleaseRecord> before = failed.history().deployed();
        Optional<String> problem = attempt(() -> {
            if (before.isEmpty()) {
                ReleaseHistory history = planner.history();
                context.ledger().noteHeld(planner.release().holder(), Map.of());
                Set<ObjectRef.Identity> created = changes.created();
                List<Removal> removals = planner.removals(
                        planner.manifest().applied(List.of(record), history.secretPlaces()),
                        Map.of(),
                        id -> !created.contains(id));
                // The hooks of a delete are for an application that goes, and one that was taken over lives on.
                boolean isAllNew = removals.stream()
                        .allMatch(removal -> created.contains(removal.ref().identity()));
                uninstall(history, removals, isAllNew && !inputs.is("disableWebhooks"));
                return;
            }
            ReleasePlan rollback = planner.planRollback(failed, before.get(), changes.created());
            requireNoObstacle(rollback);
            carryOut(rollback).failure().ifPresent(failure -> {
                throw new UserError(failure);
            });
        });
        String remedy =
                before.map(old -> "rolled back to revision " + old.revision()).orElse("uninstalled");
        return problem.map(text -> "The release is atomic, but could not be " + remedy + ". " + text)
                .orElse("The release is atomic, so it was " + remedy + ".");
    }

    private List<Removal> removalsOfCreated(ReleasePlan plan) {
        var created = new LinkedHashMap<ObjectRef.Identity, Obj>();
        plan.objects().stream()
                .filter(object -> object.desired().saved().isEmpty()
                        && changes.created().contains(object.desired().ref().identity()))
                .forEach(object -> created.put(
                        object.desired().ref().identity(), object.desired().inputs()));
        return planner.removals(created, Map.of(), id -> false);
    }

    private void await(List<Obj> written) {
        changes.awaitReadiness(written.stream()
                .filter(object -> inputs.waits() && HelmKinds.isAwaited(object, inputs.is("waitForJobs")))
                .toList());
    }

    /** It is never deleted, as with helm. */
    private void createNamespace() {
        ObjectRef namespace = Namespaces.named(inputs.namespace());
        if (context.cluster().get(namespace).isEmpty()) {
            direct.apply(
                    FieldPath.LABELS.child("name").set(namespace.skeleton(), Json.of(namespace.name())),
                    ObjectPlans.MANAGER);
        }
    }

    /** Gives the error, if the step has one. */
    private static Optional<String> attempt(Runnable step) {
        try {
            step.run();
            return Optional.empty();
        } catch (UserError e) {
            return Optional.of(Objects.toString(e.getMessage()));
        }
    }
}
