package io.kubessa.resource;

import io.kubessa.await.Verdict;
import io.kubessa.await.Waiter;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.CrdSchemas;
import io.kubessa.plan.ImportedInputs;
import io.kubessa.plan.Intent;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Planner;
import io.kubessa.plan.Saved;
import io.kubessa.plan.Settled;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Mark;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Refresh, import and {@code get}. */
record Reader(Context context, Planner planner) {
    Resources.State read(Resources.Call call) {
        boolean known = !call.outputs().text("kind").isEmpty()
                ? call.outputs().get("metadata", "name").isPresent()
                : call.outputs().get("live").isPresent();
        if (known && context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            call.messages()
                    .warn(ObjectRef.of(call.outputs())
                            + ": The cluster is out of reach, so it is dropped from the stack (deleteUnreachable).");
            return Resources.State.GONE;
        }
        if (known && context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            return new Resources.State(call.id(), call.outputs(), call.oldInputs());
        }
        return known ? refresh(call) : adopt(call);
    }

    /**
     * The inputs stay as they were written. Drift shows in the next Diff anyway, and with live values in their place it
     * could no longer be told from a change of the program.
     */
    private Resources.State refresh(Resources.Call call) {
        Obj inputs = call.oldInputs().fields().isEmpty()
                ? call.oldInputs()
                : Normalizer.normalize(call.oldInputs(), Token.parse(call.urn().type()));
        Checkpoint before = Checkpoint.read(call.withInputs(inputs));
        Saved old = before.saved();
        String cluster = context.cluster().id().isEmpty()
                ? old.cluster()
                : context.cluster().id();
        boolean moved = !old.cluster().isEmpty() && !old.cluster().equals(cluster);
        if (moved) {
            call.messages()
                    .warnOnce(
                            "other cluster",
                            "This stack was deployed to another cluster than the one behind "
                                    + context.cluster().describe()
                                    + ". The refresh accepts this one, and forgets what is not on it.");
        }
        Optional<Obj> live = context.cluster().getInAnyVersion(old.ref());
        if (live.isEmpty()) {
            // Dropping a Job that has cleaned up after itself would run it again.
            boolean finished = !moved
                    && old.ref().groupKind().equals(GroupKind.JOB)
                    && old.object().get("spec", "ttlSecondsAfterFinished").isPresent();
            return finished ? new Resources.State(call.id(), call.outputs(), call.oldInputs()) : Resources.State.GONE;
        }
        // No mark is taken over here: a record that waits for its Delete would take its successor's.
        Optional<Mark> mark = old.mark();
        var unsettled = new Saved(live.get(), old.inputs(), old.manager(), mark, cluster, Optional.empty());
        var saved = new Saved(
                live.get(),
                old.inputs(),
                old.manager(),
                mark,
                cluster,
                inputs.fields().isEmpty() ? Optional.empty() : settled(call, inputs, old, unsettled));
        var state = new Resources.State(
                call.id(),
                new Checkpoint(saved, before.initialApiVersion(), before.schemas(), false)
                        .toOutputs(OutputSecrets.afterRead(call.urn(), context, old.object())),
                call.oldInputs());
        Verdict verdict = inputs.fields().isEmpty()
                ? Verdict.READY
                : new Waiter(context.cluster(), context.settings(), call.messages()).check(live.get(), old.inputs());
        if (!(verdict instanceof Verdict.Ready)) {
            throw new Resources.NotReady(
                    state,
                    old.ref() + " is not ready: "
                            + (verdict instanceof Verdict.Failed failed
                                    ? failed.reason()
                                    : ((Verdict.Waiting) verdict).progress()));
        }
        return state;
    }

    /** Lets the runs that follow skip the dry run, which is how a stack from the official plugin gets fast. */
    private Optional<String> settled(Resources.Call call, Obj inputs, Saved old, Saved now) {
        Intent intent = Intents.of(call, inputs, Optional.of(now), context);
        if (old.settled().isPresent() && Settled.between(old.object(), now.object(), intent.manager())) {
            return old.settled();
        }
        boolean nothingToDo = !intent.inputsChanged()
                && planner.plan(intent) instanceof Plan.Unchanged unchanged
                && unchanged.notes().isEmpty()
                && unchanged.live().equals(Optional.of(now.object()));
        return nothingToDo ? Optional.of(Settled.under(List.of())) : Optional.empty();
    }

    /** A bare name means the namespace "default", whatever the provider's is. */
    private Resources.State adopt(Resources.Call call) {
        Token token = Token.parse(call.urn().type());
        int slash = call.id().indexOf('/');
        var named = new ObjectRef(
                token.apiVersion(),
                token.impliedKind(),
                slash < 0 ? "default" : call.id().substring(0, slash),
                call.id().substring(slash + 1));
        Optional<Obj> found = context.cluster().getInAnyVersion(named);
        if (found.isEmpty()) {
            return Resources.State.GONE;
        }
        Obj live = found.get();
        Optional<Mark> mark = Mark.fresh(call.urn(), ObjectRef.of(live)).counterpartOn(live);
        String manager = Intents.manager(call.urn(), Obj.EMPTY, Optional.empty(), false);
        Function<Obj, Saved> saving = inputs ->
                new Saved(live, inputs, manager, mark, context.cluster().id(), Optional.empty());
        Obj declared = Normalizer.normalize(ImportedInputs.of(live), token);
        var secrets = OutputSecrets.afterRead(call.urn(), context, Obj.EMPTY);
        // Inputs that are made from the object say nothing about what is secret in it.
        Obj inputs = secrets.mark(declared, saving.apply(Obj.EMPTY));
        Obj outputs = new Checkpoint(saving.apply(inputs), token.apiVersion(), CrdSchemas.digest(inputs), false)
                .toOutputs(secrets);
        return new Resources.State(call.id(), outputs, CrdSchemas.unpack(inputs));
    }
}
