package io.kubessa.resource;

import io.kubessa.await.Waiter;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Verdict;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Previewed;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.DiffShortcuts;
import io.kubessa.planner.Planner;
import io.kubessa.planner.Renaming;
import io.kubessa.report.PlanLog;
import io.kubessa.report.PlanMessages;
import io.kubessa.report.PlanSink;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Mark;
import io.kubessa.state.InputNormalizer;
import io.kubessa.state.ResourceState;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;

/** Shows plans: Diff, and the Create and Update of a preview. */
record Previewer(ProviderContext context, Planner planner, StrayObjects strays, PlanSink sink) {
    private static final DiffAnswer SOME = new DiffAnswer(true, List.of(), false);

    DiffAnswer diff(Resources.Call call) {
        if (context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            return DiffAnswer.NONE;
        }
        CallPurpose purpose = CallPurpose.ofDiff(call, context.ledger());
        if (purpose == CallPurpose.DEPENDENT) {
            return SOME;
        }
        ResourceState state = call.state();
        Obj inputs =
                purpose == CallPurpose.STEP ? call.inputs() : InputNormalizer.normalize(call.inputs(), call.token());
        DesiredObject desired = DesiredObjects.of(call, inputs, Optional.of(state.saved()), context);
        List<Change> certain = purpose == CallPurpose.STEP ? shortcuts().certainUpdate(desired) : List.of();
        if (!certain.isEmpty()) {
            context.ledger().noteDiffed(call.urn(), new RunLedger.Diffed(desired, Optional.empty(), certain));
            return DiffAnswer.of(
                    certain,
                    List.of(),
                    state.saved().inputs(),
                    call.inputs(),
                    keepsName(desired, call.inputs(), state.saved()));
        }
        Plan plan = shortcuts().planUnlessSettled(desired);
        if (purpose == CallPurpose.STEP) {
            context.ledger().noteDiffed(call.urn(), new RunLedger.Diffed(desired, Optional.of(plan), List.of()));
            sink.record(call.urn(), desired, plan);
        }
        // An update is told by the Update call, which puts the text below the CLI's own diff.
        if (!plan.differs() || plan instanceof Plan.Replace) {
            PlanLog.show(plan, desired, call.messages());
        }
        if (!plan.differs()) {
            return state.unconfirmed() && isUnready(desired, call.messages()) ? SOME : DiffAnswer.NONE;
        }
        context.ledger().noteChanging(call.inputs());
        return answer(plan, desired, call.inputs(), state.saved());
    }

    Resources.State create(Resources.Call call) {
        if (CallPurpose.ofPreview(call, context.ledger()) == CallPurpose.SKIPPED) {
            return skip(call);
        }
        DesiredObject desired = DesiredObjects.of(call, call.inputs(), Optional.empty(), context);
        context.ledger().noteChanging(call.inputs());
        strays.warnOfThoseBeside(desired, call.urn(), call.messages());
        // An option has made a replacement of the update, and the report needs its changes.
        context.ledger().diffOf(call.urn()).ifPresent(diffed -> planOf(call.urn(), diffed));
        // A Create after a Diff is a replacement, and under the same name the old object goes first.
        Optional<SavedState> predecessor = context.ledger()
                .diffOf(call.urn())
                .filter(diffed -> !desired.isPatch())
                .flatMap(diffed -> diffed.desired().saved())
                .or(() -> predecessorUnderAnotherName(call.urn(), desired));
        Plan plan = predecessor.isPresent() ? planner.planSuccessor(desired, predecessor.get()) : planner.plan(desired);
        sink.record(call.urn(), desired, plan);
        return show(call, desired, plan, List.of());
    }

    Resources.State update(Resources.Call call) {
        if (CallPurpose.ofPreview(call, context.ledger()) == CallPurpose.SKIPPED) {
            return skip(call);
        }
        // Without a Diff that differs, the run will only wait again.
        return context.ledger()
                .diffOf(call.urn())
                .map(diffed -> show(call, diffed.desired(), planOf(call.urn(), diffed), diffed.shownUnchecked()))
                .orElseGet(call::unchanged);
    }

    private DiffShortcuts shortcuts() {
        return new DiffShortcuts(planner, context.cluster(), context.settings(), context.ledger());
    }

    private Plan planOf(Urn urn, RunLedger.Diffed diffed) {
        return diffed.plan().orElseGet(() -> {
            Plan plan = shortcuts().planInPlace(diffed.desired());
            context.ledger().noteShown(urn, Previewed.digestsOf(plan));
            sink.record(urn, diffed.desired(), plan);
            return plan;
        });
    }

    private static boolean keepsName(DesiredObject desired, Obj inputs, SavedState saved) {
        return !Annotation.AUTONAMED.isTrueOn(inputs)
                && Metadata.NAME.in(inputs).isPresent()
                && Renaming.changedPaths(desired, saved).isEmpty();
    }

    private static DiffAnswer answer(Plan plan, DesiredObject desired, Obj inputs, SavedState saved) {
        boolean deleteFirst =
                keepsName(desired, inputs, saved) && !(plan instanceof Plan.Refused refused && refused.isInvalid());
        if (plan instanceof Plan.Update update) {
            return DiffAnswer.of(plan.changes(), List.of(), update.live(), update.result(), deleteFirst);
        }
        List<FieldPath> forcedBy = plan instanceof Plan.Replace replace ? replace.forcedBy() : List.of();
        return DiffAnswer.of(plan.changes(), forcedBy, saved.object(), inputs, deleteFirst);
    }

    private Resources.State skip(Resources.Call call) {
        Obj inputs = InputNormalizer.normalize(call.inputs(), call.token());
        if (!call.token().isPatchOf(inputs.text("kind"))) {
            context.ledger().noteSkipped(call.urn(), inputs);
        }
        return call.unchanged();
    }

    private boolean isUnready(DesiredObject desired, Messages messages) {
        var waiter = new Waiter(context.cluster(), context.settings(), messages);
        boolean unready = context.cluster()
                .get(desired.ref())
                .filter(live -> !(waiter.check(live, desired.inputs()) instanceof Verdict.Ready))
                .isPresent();
        if (unready) {
            messages.info(desired.ref() + ": It is not ready, so the run waits for it again.");
        }
        return unready;
    }

    private Resources.State show(Resources.Call call, DesiredObject desired, Plan plan, List<Change> shownUnchecked) {
        if (plan instanceof Plan.Refused refused) {
            throw new UserError(PlanMessages.refusal(refused.reason(), desired));
        }
        PlanLog.show(plan, shownUnchecked, desired, call.messages());
        var foreseen = SavedState.unwritten(
                PreviewedObject.of(plan, desired), call.inputs(), desired.manager(), Optional.empty(), "");
        var state = new ResourceState(foreseen, desired.ref().apiVersion(), "", false);
        return new Resources.State(
                call.id(), Outputs.afterWrite(call.urn(), state, desired.saved(), context), call.inputs());
    }

    /** The engine can replace a resource without a Diff. */
    private Optional<SavedState> predecessorUnderAnotherName(Urn urn, DesiredObject desired) {
        ObjectRef ref = desired.ref();
        return context.ledger()
                .savedObjectOf(urn)
                .filter(old -> !old.equals(ref.identity())
                        && old.groupKind().equals(ref.groupKind())
                        && !old.name().isEmpty())
                .map(old -> new ObjectRef(ref.apiVersion(), ref.kind(), old.namespace(), old.name()))
                .map(old -> SavedState.unwritten(old.skeleton(), Obj.EMPTY, "", Optional.of(Mark.fresh(urn, old)), ""));
    }
}
