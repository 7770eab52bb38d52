package io.kubessa.release;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.HelmValues;
import io.kubessa.plan.Change;
import io.kubessa.plan.Previewed;
import io.kubessa.report.PlanSink;
import io.kubessa.resource.Departures;
import io.kubessa.resource.DiffAnswer;
import io.kubessa.resource.Resources;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.FieldSet;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Shows a release's plans: Diff, and the Create and Update of a preview. */
final class ReleasePreviewer {

    /** A plan, with what made it. */
    record Planned(ReleasePlanner planner, ReleasePlan plan) {}

    private final ProviderContext context;
    private final Departures departures;
    private final PlanSink sink;
    private final Map<Urn, Planned> diffed = new ConcurrentHashMap<>();

    ReleasePreviewer(ProviderContext context, Departures departures) {
        this.context = context;
        this.departures = departures;
        sink = new PlanSink(context.settings().env(), context.secrets());
    }

    DiffAnswer diff(Resources.Call call) {
        ReleaseState saved = ReleaseState.read(call.outputs(), call.oldInputs());
        var inputs = new ReleaseInputs(call.inputs());
        if (context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            return DiffAnswer.NONE;
        }
        if (!context.ledger().wasChecked(call.urn())) {
            // A refresh, or the question whether it must go before something that it depends on is replaced.
            boolean differs = call.inputs().holdsUnknown()
                    || Stream.of("version", "values")
                            .anyMatch(key -> !call.outputs()
                                    .get(key)
                                    .plain()
                                    .equals(call.inputs().get(key).plain()));
            return new DiffAnswer(differs, List.of(), false);
        }
        List<Change> changes = inputChanges(saved.inputs(), inputs);
        List<FieldPath> renamed = changes.stream()
                .map(Change::path)
                .filter(path -> ReleaseInputs.NAMING.contains(path.toString()))
                .toList();
        if (!renamed.isEmpty()) {
            call.messages()
                    .warn(saved.inputs().ref()
                            + ": A release cannot be renamed, so this one is uninstalled. Unless the new one takes them over, these are deleted with whatever they hold:"
                            + ReleaseMessages.objectsIn(call.outputs().get("resourceNames")));
        }
        if (renamed.isEmpty() && !call.inputs().holdsUnknown()) {
            Planned planned = plan(call, Optional.of(saved));
            diffed.put(call.urn(), planned);
            if (planned.plan().revision().isEmpty() && saved.digest().isEmpty()) {
                changes = inputChanges(withoutBlankValues(saved.inputs()), withoutBlankValues(inputs));
            }
            if (changes.isEmpty() && !planned.plan().differs() && !hasNewSecret(saved.inputs(), inputs)) {
                ReleaseMessages.show(planned.plan(), planned.planner().release(), call.messages());
                return DiffAnswer.NONE;
            }
        }
        return changes.isEmpty()
                ? new DiffAnswer(
                        true,
                        List.of(new DiffAnswer.Entry(FieldPath.of("manifest"), DiffAnswer.Kind.UPDATE, false, false)),
                        false)
                : DiffAnswer.of(changes, renamed, saved.inputs().json(), inputs.json(), false);
    }

    Resources.State preview(Resources.Call call, Optional<ReleaseState> saved) {
        var inputs = new ReleaseInputs(call.inputs());
        var foreseen = new Resources.State(call.id(), ReleaseState.foreseen(inputs), call.inputs());
        if (!context.ledger().wasChecked(call.urn())) {
            // The engine leaves it out, since something that it depends on has failed.
            context.ledger().noteSkipped(call.urn(), inputs.ref().skeleton());
            return foreseen;
        }
        List<String> unknown = call.inputs().fields().keySet().stream()
                .filter(key -> call.inputs().get(key).holdsUnknown())
                .toList();
        // Even a preview that can show nothing counts as one.
        context.ledger().noteShown(call.urn(), Stream.empty());
        if (!unknown.isEmpty()) {
            call.messages()
                    .warn("The objects of this release cannot be previewed, since " + String.join(" and ", unknown)
                            + " is not known yet. The run checks them all before it writes any, and deletes none.");
            return foreseen;
        }
        Planned planned;
        try {
            planned = planFor(call, saved);
        } catch (ApiError e) {
            if (saved.isPresent() || !e.is(ApiError.Kind.UNREACHABLE)) {
                throw e;
            }
            call.messages()
                    .warn("The objects of this release cannot be previewed, since the cluster does not answer: "
                            + e.getMessage());
            return foreseen;
        }
        ReleasePlan plan = planned.plan();
        List<String> obstacles = ReleaseMessages.obstacles(plan, false);
        if (!obstacles.isEmpty()) {
            throw new UserError(String.join("\n", obstacles));
        }
        ReleaseMessages.show(plan, planned.planner().release(), call.messages());
        if (saved.isEmpty() && plan.history().deployed().isPresent()) {
            showTakeover(call, plan);
        }
        Obj outputs = foreseen.outputs();
        boolean stands = saved.isPresent() && plan.revision().isEmpty();
        return stands
                ? new Resources.State(
                        call.id(),
                        outputs.with("status", call.outputs().get("status"))
                                .with("resourceNames", call.outputs().get("resourceNames")),
                        call.inputs())
                : foreseen;
    }

    /** The plan of the Diff that has just come, or else a fresh one. */
    Planned planFor(Resources.Call call, Optional<ReleaseState> saved) {
        return Optional.ofNullable(diffed.remove(call.urn()))
                .filter(any -> saved.isPresent())
                .orElseGet(() -> plan(call, saved));
    }

    private Planned plan(Resources.Call call, Optional<ReleaseState> saved) {
        var planner = new ReleasePlanner(
                context,
                DesiredRelease.of(call.urn(), new ReleaseInputs(call.inputs()), saved),
                departures,
                call.messages());
        ReleasePlan plan = planner.plan();
        new PreviewedRelease(context.ledger(), call.urn()).note(plan);
        plan.allObjects().forEach(object -> {
            context.ledger()
                    .noteShown(planner.objects().keyOf(object.desired().ref()), Previewed.digestsOf(object.plan()));
        });
        if (sink.isOpen()) {
            new ReleaseReport(context, planner.release()).record(plan, sink);
        }
        return new Planned(planner, plan);
    }

    private void showTakeover(Resources.Call call, ReleasePlan plan) {
        ObjectRef ref = new ReleaseInputs(call.inputs()).ref();
        if (context.ledger().savedObjectOf(call.urn()).equals(Optional.of(ref.identity()))) {
            call.messages()
                    .warn(ref
                            + ": It exists and is already this resource's, so it is kept. But a replacement that deletes first (deleteBeforeReplace, replaceWith) uninstalls it, and these go with whatever they hold:"
                            + plan.objects().stream()
                                    .map(object -> "\n  - " + object.desired().ref())
                                    .collect(joining()));
        } else if (plan.revision().isEmpty()) {
            call.messages().info(ref + ": It exists, and is taken over in place.");
        }
    }

    private static List<Change> inputChanges(ReleaseInputs before, ReleaseInputs now) {
        return Differ.between(before.withoutDefaults(), now.withoutDefaults(), FieldSet.EMPTY).stream()
                .map(difference -> Change.of(difference, Change.Cause.INPUTS_ONLY))
                .toList();
    }

    private static ReleaseInputs withoutBlankValues(ReleaseInputs inputs) {
        return new ReleaseInputs(
                inputs.json().with("values", HelmValues.withoutNullsAndEmptyCollections(inputs.values())));
    }

    /** The saved outputs hold in clear what the program now calls a secret. */
    private static boolean hasNewSecret(ReleaseInputs before, ReleaseInputs now) {
        return FieldPath.allWhere(now.values(), Secret.class::isInstance).stream()
                .map(path -> path.in(before.values()))
                .anyMatch(old -> old.isPresent() && !old.holdsSecret());
    }
}
