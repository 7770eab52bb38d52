package io.kubessa.resource;

import io.kubessa.await.Waiter;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Jobs;
import io.kubessa.kinds.TypeToken;
import io.kubessa.kinds.Verdict;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.ImportedInputs;
import io.kubessa.planner.Planner;
import io.kubessa.planner.UnchangedCheck;
import io.kubessa.planner.WrongCluster;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.state.InputNormalizer;
import io.kubessa.state.OutputSecrets;
import io.kubessa.state.ResourceState;
import io.kubessa.state.StateCodec;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Refresh, import and {@code get}. */
record Reader(ProviderContext context, Planner planner) {
    Resources.State read(Resources.Call call) {
        boolean known = !call.outputs().text("kind").isEmpty()
                && Metadata.NAME.in(call.outputs()).isPresent();
        if (known && context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            call.messages()
                    .warn(ObjectRef.of(call.outputs())
                            + ": The cluster is out of reach, so it is dropped from the stack (deleteUnreachable).");
            return Resources.State.GONE;
        }
        if (known && context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            return new Resources.State(call.id(), call.outputs(), call.oldInputs());
        }
        return known ? refresh(call) : importOrGet(call);
    }

    /**
     * The inputs stay as they were written. Drift shows in the next Diff anyway, and with live values in their place it
     * could no longer be told from a change of the program.
     */
    private Resources.State refresh(Resources.Call call) {
        Obj inputs = call.oldInputs().fields().isEmpty()
                ? call.oldInputs()
                : InputNormalizer.normalize(call.oldInputs(), call.token());
        ResourceState before = call.withInputs(inputs).state();
        SavedState old = before.saved();
        String cluster = context.cluster().id().isEmpty()
                ? old.cluster()
                : context.cluster().id();
        WrongCluster.check(Optional.of(old), context.cluster(), context.settings(), context.ledger());
        boolean moved = WrongCluster.wasSavedOnAnother(old, context.cluster());
        Optional<Obj> live = context.cluster().getInAnyVersion(old.ref());
        if (live.isEmpty()) {
            // Dropping a Job that has cleaned up after itself would run it again.
            boolean finished = !moved && !old.failed() && Jobs.removesItself(old.object());
            return finished ? new Resources.State(call.id(), call.outputs(), call.oldInputs()) : Resources.State.GONE;
        }
        // No mark is taken over here: a record that waits for its Delete would take its successor's.
        // Another object of the same name is accepted as an import is, without a mark.
        Optional<Mark> mark = old.mark().filter(own -> old.isSameObjectAs(live.get()));
        var unsettled = SavedState.unwritten(live.get(), old.inputs(), old.manager(), mark, cluster);
        Verdict verdict = inputs.fields().isEmpty()
                ? Verdict.READY
                : new Waiter(context.cluster(), context.settings(), call.messages()).check(live.get(), old.inputs());
        var saved = new SavedState(
                live.get(),
                old.inputs(),
                old.manager(),
                mark,
                cluster,
                inputs.fields().isEmpty() ? Optional.empty() : settled(call, inputs, old, unsettled),
                verdict instanceof Verdict.Failed || (old.failed() && !(verdict instanceof Verdict.Ready)));
        var state = new Resources.State(
                call.id(),
                StateCodec.write(
                        new ResourceState(saved, before.initialApiVersion(), before.schemas(), false),
                        Outputs.secretsAfterRead(call.urn(), old.ref(), old.object(), context)),
                call.oldInputs());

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
    private Optional<String> settled(Resources.Call call, Obj inputs, SavedState old, SavedState now) {
        DesiredObject desired = DesiredObjects.of(call, inputs, Optional.of(now), context);
        if (old.settled().isPresent()
                && UnchangedCheck.isUnchangedBetween(old.object(), now.object(), desired.manager())) {
            return old.settled();
        }
        boolean nothingToDo = !desired.inputsChanged()
                && planner.plan(desired) instanceof Plan.Unchanged unchanged
                && unchanged.notes().isEmpty()
                && unchanged.live().equals(Optional.of(now.object()));
        return nothingToDo ? Optional.of(UnchangedCheck.digestOfIgnored(List.of())) : Optional.empty();
    }

    /** A bare name means the namespace "default", whatever the provider's is. */
    private Resources.State importOrGet(Resources.Call call) {
        WrongCluster.check(Optional.empty(), context.cluster(), context.settings(), context.ledger());
        TypeToken token = call.token();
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
        Optional<Mark> mark = Holders.markOf(call.urn(), live);
        String manager = mark.map(own -> own.manager(call.urn()))
                .orElseGet(() -> DesiredObjects.managerOfImport(call.urn(), ObjectRef.of(live)));
        Function<Obj, SavedState> saving = inputs -> SavedState.unwritten(
                live, inputs, manager, mark, context.cluster().id());
        Obj declared = InputNormalizer.normalize(ImportedInputs.of(live), token);
        OutputSecrets secrets = Outputs.secretsAfterRead(call.urn(), ObjectRef.of(live), Obj.EMPTY, context);
        // Inputs that are made from the object say nothing about what is secret in it.
        Obj inputs = secrets.mark(declared, saving.apply(Obj.EMPTY));
        Obj outputs = StateCodec.write(ResourceState.of(saving.apply(inputs), token.apiVersion()), secrets);
        return new Resources.State(call.id(), outputs, CrdSchemas.unpack(inputs));
    }
}
