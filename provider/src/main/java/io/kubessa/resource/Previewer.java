package io.kubessa.resource;

import io.kubessa.await.Verdict;
import io.kubessa.await.Waiter;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.plan.Intent;
import io.kubessa.plan.Invented;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Planner;
import io.kubessa.plan.Renaming;
import io.kubessa.plan.Saved;
import io.kubessa.settings.Setting;
import io.kubessa.support.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Shows plans: Diff, and the Create and Update of a preview. */
record Previewer(Context context, Planner planner, DiffMemory memory) {
    DiffAnswer diff(Resources.Call call) {
        if (context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            return DiffAnswer.NONE;
        }
        if (call.inputs().holdsUnknown() && !context.declarations().wasChecked(call.urn())) {
            // The engine asks whether this must go before something that it depends on is replaced. Its own Diff
            // follows.
            return new DiffAnswer(true, List.of(), false);
        }
        Checkpoint checkpoint = Checkpoint.read(call);
        Intent intent = intent(call, Optional.of(checkpoint.saved()));
        Plan plan = planner.planUnlessSettled(intent);
        boolean keepsName = !Annotation.AUTONAMED.isTrueOn(call.inputs())
                && call.inputs().get("metadata", "name").isPresent()
                && Renaming.changedPaths(intent, checkpoint.saved()).isEmpty();
        boolean deleteFirst = keepsName && !(plan instanceof Plan.Refused refused && refused.invalid());
        // A refresh has Diffs too, without a Check, and nothing follows from those.
        if (context.declarations().wasChecked(call.urn())) {
            memory.remember(call.urn(), new DiffMemory.Diffed(intent, plan));
        }
        boolean differs = !(plan instanceof Plan.Unchanged)
                && !(plan instanceof Plan.Unchecked unchecked && !unchecked.differs());
        // An update is told by the Update call, which puts the text below the CLI's own diff.
        if (!differs || plan instanceof Plan.Replace) {
            Report.show(plan, intent, call.messages());
        }
        if (!differs) {
            return checkpoint.unconfirmed() && isUnready(intent, call.messages())
                    ? new DiffAnswer(true, List.of(), false)
                    : DiffAnswer.NONE;
        }
        context.declarations().noteChanging(call.inputs());
        if (plan instanceof Plan.Update update) {
            return DiffAnswer.of(plan.changes(), List.of(), update.live(), update.result(), deleteFirst);
        }
        List<FieldPath> forcedBy = plan instanceof Plan.Replace replace ? replace.forcedBy() : List.of();
        return DiffAnswer.of(plan.changes(), forcedBy, checkpoint.saved().object(), call.inputs(), deleteFirst);
    }

    Resources.State create(Resources.Call call) {
        if (!context.declarations().wasChecked(call.urn())) {
            return skip(call);
        }
        Intent intent = intent(call, Optional.empty());
        context.declarations().noteChanging(call.inputs());
        // A Create after a Diff is a replacement, and under the same name the old object goes first.
        Optional<Saved> predecessor = memory.take(call.urn())
                .filter(diffed -> !intent.isPatch() && diffed.intent().ref().equals(intent.ref()))
                .flatMap(diffed -> diffed.intent().saved());
        return show(
                call,
                intent,
                predecessor.isPresent() ? planner.planSuccessor(intent, predecessor.get()) : planner.plan(intent));
    }

    Resources.State update(Resources.Call call) {
        if (!context.declarations().wasChecked(call.urn())) {
            return skip(call);
        }
        Optional<DiffMemory.Diffed> diffed = memory.take(call.urn());
        if (diffed.isPresent()) {
            return show(call, diffed.get().intent(), diffed.get().plan());
        }
        // Nothing differs, and the run will only wait again.
        return new Resources.State(call.id(), call.outputs(), call.inputs());
    }

    /** With no Check before, the engine is leaving the resource out, since something that it depends on has failed. */
    private Resources.State skip(Resources.Call call) {
        Token token = Token.parse(call.urn().type());
        Obj inputs = Normalizer.normalize(call.inputs(), token);
        if (!token.isPatchOf(inputs.text("kind"))) {
            memory.noteSkipped(call.urn(), inputs);
        }
        return new Resources.State(call.id(), call.outputs(), call.inputs());
    }

    private Intent intent(Resources.Call call, Optional<Saved> saved) {
        // A refresh asks with the saved inputs, which the official plugin may have checked.
        boolean checked = context.declarations().wasChecked(call.urn());
        return Intents.of(
                call,
                checked
                        ? call.inputs()
                        : Normalizer.normalize(
                                call.inputs(), Token.parse(call.urn().type())),
                saved,
                context);
    }

    private boolean isUnready(Intent intent, Messages messages) {
        var waiter = new Waiter(context.cluster(), context.settings(), messages);
        boolean unready = context.cluster()
                .get(intent.ref())
                .filter(live -> !(waiter.check(live, intent.inputs()) instanceof Verdict.Ready))
                .isPresent();
        if (unready) {
            messages.info(intent.ref() + ": It is not ready, so the run waits for it again.");
        }
        return unready;
    }

    private Resources.State show(Resources.Call call, Intent intent, Plan plan) {
        if (plan instanceof Plan.Refused refused) {
            throw new UserError(refused.reason());
        }
        Report.show(plan, intent, call.messages());
        var foreseen = new Saved(
                foreseenObject(intent, plan), call.inputs(), intent.manager(), Optional.empty(), "", Optional.empty());
        return new Resources.State(
                call.id(),
                new Checkpoint(foreseen, intent.ref().apiVersion(), "", false)
                        .toOutputs(OutputSecrets.afterWrite(call.urn(), context, intent.saved())),
                call.inputs());
    }

    /** What dependents get to see. */
    private static Obj foreseenObject(Intent intent, Plan plan) {
        if (plan instanceof Plan.Update update) {
            return update.write().isPresent() ? Invented.withNextVersion(update.result()) : update.result();
        }
        if (plan instanceof Plan.Create create) {
            return Invented.onNewObject(create.result());
        }
        return intent.saved()
                .map(saved -> Invented.withNextVersion(
                        overlay(saved.object(), intent.inputs()).asObj()))
                .orElseGet(() -> Invented.onNewObject(intent.inputs()));
    }

    private static Json overlay(Json below, Json above) {
        if (!(below instanceof Obj) || !(above instanceof Obj)) {
            return above;
        }
        var fields = new LinkedHashMap<>(below.fields());
        above.fields().forEach((key, value) -> fields.put(key, overlay(below.get(key), value)));
        return new Obj(fields);
    }
}
