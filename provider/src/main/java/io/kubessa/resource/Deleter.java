package io.kubessa.resource;

import static java.util.stream.Collectors.joining;

import io.kubessa.await.Waiter;
import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Backoff;
import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Planner;
import io.kubessa.plan.Release;
import io.kubessa.plan.Saved;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Mark;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Urn;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Deletes an object that this resource alone holds, and otherwise lets go of it. In doubt, the object stays. */
record Deleter(Context context, Planner planner, DiffMemory memory) {
    private static final Duration CONTENTION_PATIENCE = Duration.ofSeconds(60);

    /** The kinds whose deletion skipAwait does not wait for. */
    private static final Set<String> SLOW_TO_GO = Set.of(
            "Namespace",
            "Pod",
            "ReplicationController",
            "Job.batch",
            "Deployment.apps",
            "DaemonSet.apps",
            "StatefulSet.apps");

    void delete(Resources.Call call) {
        Saved saved = Checkpoint.read(call).saved();
        if (context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            call.messages()
                    .warn(
                            saved.ref()
                                    + ": The cluster is out of reach, so it is only dropped from the stack (deleteUnreachable).");
            return;
        }
        memory.veto(memory.currentUrn(saved, call.urn())).ifPresent(Deleter::refuse);
        memory.requireRightCluster();
        saved.requireSameCluster(context.cluster());
        var backoff = new Backoff(context.cancellation());
        while (true) {
            try {
                context.cluster().getInAnyVersion(saved.ref()).ifPresent(live -> letGo(call, saved, live));
                return;
            } catch (ApiError e) {
                if (!e.is(ApiError.Kind.STALE, ApiError.Kind.WEBHOOK_DOWN) || backoff.hasLasted(CONTENTION_PATIENCE)) {
                    throw new UserError("It cannot be deleted: " + e.getMessage());
                }
                call.messages().status("Retrying: " + e.getMessage());
                backoff.pause(Duration.ZERO);
            }
        }
    }

    private void letGo(Resources.Call call, Saved saved, Obj live) {
        if (Token.parse(call.urn().type()).isPatchOf(saved.ref().kind())) {
            releasePatch(call, saved, live);
            return;
        }
        if (!saved.isSameObjectAs(live)) {
            call.messages()
                    .warn(
                            saved.ref()
                                    + ": It is left in place: it is not the object that this stack created, but another of the same name. To hold such an object, accept it with `pulumi refresh` first.");
            return;
        }
        List<Mark> others = Mark.allOn(live).stream()
                .filter(mark -> !saved.mark().equals(Optional.of(mark)))
                .toList();
        if (!others.isEmpty()) {
            release(call, saved, live, others);
            return;
        }
        Optional<Urn> heir = context.declarations().declarersOf(saved.ref().identity()).stream()
                .filter(urn -> !urn.equals(memory.currentUrn(saved, call.urn())))
                .findFirst()
                .or(() -> memory.skippedHeirOf(saved.ref()));
        if (heir.isPresent() && !memory.isInState(heir.get())) {
            throw new UserError("It is not deleted: " + heir.get()
                    + " declares it too, and has not taken it over yet. Run again once that succeeds.");
        }
        if (heir.isPresent()) {
            call.messages()
                    .info(saved.ref() + ": It is released and not deleted, since " + heir.get() + " declares it too.");
            removeMark(saved, live, manager(call, saved));
            return;
        }
        // replaceOnChanges makes a replacement of an update, whose object nobody has tried as a new one.
        memory.pending(memory.currentUrn(saved, call.urn()))
                .filter(diffed -> !(diffed.plan() instanceof Plan.Replace)
                        && diffed.intent().ref().identity().equals(saved.ref().identity()))
                .flatMap(diffed -> planner.objectionToSuccessor(diffed.intent(), live))
                .ifPresent(Deleter::refuse);
        context.cluster()
                .delete(live, propagationPolicy(saved.inputs()))
                .filter(lingering -> !(Annotation.SKIP_AWAIT.isTrueOn(saved.inputs())
                        && SLOW_TO_GO.contains(saved.ref().groupKind().toString())))
                .ifPresent(lingering -> new Waiter(context.cluster(), context.settings(), call.messages())
                        .untilGone(lingering, saved.inputs(), call.timeout()));
    }

    private static void refuse(String doubt) {
        throw new UserError(
                "It is not deleted, since the object that is to replace it might not be accepted: " + doubt);
    }

    private void release(Resources.Call call, Saved saved, Obj live, List<Mark> others) {
        String manager = manager(call, saved);
        Obj released = live;
        try {
            released = Release.of(live, saved, manager, false, others)
                    .map(write -> PlanRunner.perform(context.cluster(), write, live, manager))
                    .orElse(live);
        } catch (ApiError e) {
            if (!e.is(ApiError.Kind.INVALID)) {
                throw e;
            }
            call.messages()
                    .warn(saved.ref()
                            + ": The fields that only this resource declared stay, since the object cannot do without them: "
                            + e.getMessage());
            released = context.cluster().getInAnyVersion(saved.ref()).orElse(Obj.EMPTY);
        }
        removeMark(saved, released, manager);
        call.messages()
                .info(saved.ref() + ": It is released and not deleted, since "
                        + others.stream()
                                .map(mark -> holder(mark, call.urn(), saved.ref()))
                                .collect(joining("; and ")) + ".");
    }

    private void removeMark(Saved saved, Obj live, String manager) {
        saved.mark()
                .filter(mark -> mark.isOn(live))
                .ifPresent(mark -> context.cluster()
                        .patch(live, List.of(JsonPatch.remove(mark.path().pointerIn(live))), manager));
    }

    private String holder(Mark mark, Urn self, ObjectRef ref) {
        Optional<Urn> known = context.declarations().declarersOf(ref.identity()).stream()
                .filter(urn -> Mark.fresh(urn, ref).key().equals(mark.key()))
                .findFirst();
        if (known.isPresent()) {
            return known.get().equals(self)
                    ? "its replacement holds the same object, which was not really recreated"
                    : known.get() + " holds it";
        }
        String namespace = ref.namespace().isEmpty() ? "" : " -n " + ref.namespace();
        return "%s holds it (if that is no more, remove its mark: kubectl label %s %s%s %s-)"
                .formatted(
                        Mark.fresh(self, ref).isOfSameStackAs(mark)
                                ? "another resource of this stack"
                                : "another stack",
                        ref.groupKind(),
                        ref.name(),
                        namespace,
                        mark.key());
    }

    private void releasePatch(Resources.Call call, Saved saved, Obj live) {
        if (memory.isPatchedBy(saved.manager(), saved.ref())) {
            call.messages()
                    .info(saved.ref() + ": Its fields stay, since another Patch now applies under the manager "
                            + saved.manager() + ".");
            return;
        }
        try {
            Release.of(live, saved, saved.manager(), true, Mark.allOn(live))
                    .ifPresent(write -> PlanRunner.perform(context.cluster(), write, live, saved.manager()));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.INVALID)) {
                throw new UserError("The object cannot do without the fields of this Patch (" + e.getMessage()
                        + "). Have another manager set them, or give the Patch retainOnDelete.");
            }
            throw e;
        }
        call.messages().info(saved.ref() + ": The fields of this Patch are released. The object stays.");
    }

    private static String manager(Resources.Call call, Saved saved) {
        return Intents.manager(call.urn(), Obj.EMPTY, Optional.of(saved), false);
    }

    private static String propagationPolicy(Obj inputs) {
        return switch (Annotation.DELETION_PROPAGATION_POLICY.on(inputs).toLowerCase(Locale.ROOT)) {
            case "orphan" -> "Orphan";
            case "background" -> "Background";
            default -> "Foreground";
        };
    }
}
