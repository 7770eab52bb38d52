package io.kubessa.resource;

import io.kubessa.await.Waiter;
import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Backoff;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.Gap;
import io.kubessa.plan.Intent;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Planner;
import io.kubessa.plan.Write;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes a fresh plan and carries it out. It never deletes. */
record PlanRunner(Context context, Planner planner) {
    /** How long to go on planning anew while others keep writing the object. */
    private static final Duration CONTENTION_PATIENCE = Duration.ofSeconds(60);

    /** {@code object} is empty if it is gone and stays so. {@code complete} says that no declared field was left out. */
    record Done(Intent intent, Optional<Obj> object, boolean complete) {}

    /** The intent is asked for anew with each try: a kind that was unknown may have turned out to be cluster-scoped. */
    Done run(Supplier<Intent> intents, Duration timeout, Messages messages) {
        Intent intent = intents.get();
        Optional<Obj> created = tryBlind(intent);
        if (created.isPresent()) {
            return new Done(intent, created, true);
        }
        var backoff = new Backoff(context.cancellation());
        for (; ; intent = intents.get()) {
            Plan plan = planner.plan(intent);
            try {
                if (!(plan instanceof Plan.Unchecked unchecked)) {
                    Optional<Obj> object = carryOut(plan, intent);
                    Report.show(plan, intent, messages);
                    return new Done(intent, object, plan.notes().stream().noneMatch(Plan.Note::warning));
                }
                outwait(unchecked.gap(), unchecked.detail(), intent, timeout, backoff, messages);
            } catch (ApiError e) {
                Optional<Gap> gap = Gap.behind(e);
                if (gap.isPresent()) {
                    outwait(gap.get(), Objects.toString(e.getMessage()), intent, timeout, backoff, messages);
                } else if (!e.is(ApiError.Kind.STALE) || backoff.hasLasted(CONTENTION_PATIENCE)) {
                    throw new UserError("The write failed although its dry run passed: " + e.getMessage());
                }
            }
            backoff.pause(Duration.ZERO);
        }
    }

    static Obj perform(Cluster cluster, Write write, Obj live, String manager) {
        Obj prepared = write.preparation().isEmpty() ? live : cluster.patch(live, write.preparation(), manager);
        return cluster.apply(write.bodyFor(prepared), manager, write.force());
    }

    /** This write is its own dry run. Whatever stops it, the plan that follows explains. */
    private Optional<Obj> tryBlind(Intent intent) {
        try {
            return Planner.blindCreate(intent)
                    .map(write -> perform(context.cluster(), write, Obj.EMPTY, intent.manager()));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Optional<Obj> carryOut(Plan plan, Intent intent) {
        if (plan instanceof Plan.Create create) {
            return Optional.of(perform(context.cluster(), create.write(), Obj.EMPTY, intent.manager()));
        }
        if (plan instanceof Plan.Update update) {
            return Optional.of(update.write()
                    .map(write -> perform(context.cluster(), write, update.live(), intent.manager()))
                    .orElse(update.live()));
        }
        if (plan instanceof Plan.Unchanged unchanged) {
            return unchanged.live();
        }
        throw new UserError(
                plan instanceof Plan.Refused refused
                        ? refused.reason()
                        : "It turns out to need replacing, which this run had not planned. Nothing was changed: run again to see the replacement in the preview.");
    }

    private void outwait(Gap gap, String detail, Intent intent, Duration timeout, Backoff backoff, Messages messages) {
        Duration patience = patience(gap, intent.ref());
        if (backoff.hasLasted(Waiter.chosenTimeout(timeout, intent.inputs())
                .filter(chosen -> gap == Gap.TERMINATING || chosen.compareTo(patience) < 0)
                .orElse(patience))) {
            throw new UserError("It cannot be written: " + detail + ". " + gap.remedy());
        }
        messages.status("Retrying: " + detail);
    }

    /** Short unless this run is known to bring what is missing: each wait holds one of the engine's workers. */
    private Duration patience(Gap gap, ObjectRef ref) {
        return Duration.ofSeconds(
                switch (gap) {
                    case NAMESPACE_MISSING -> context.declarations().hasNamespace(ref.namespace()) ? 60 : 10;
                    case KIND_NOT_SERVED ->
                        context.declarations().isNamespaced(ref.groupKind()).isPresent() ? 60 : 5;
                    case SCHEMA_CHANGING -> 10;
                    case PREREQUISITE_MISSING, TARGET_MISSING -> 30;
                    case WEBHOOK_DOWN -> 120;
                    case TERMINATING -> 600;
                    case FORBIDDEN, UNREACHABLE, UNKNOWN_VALUES -> 0;
                });
    }
}
