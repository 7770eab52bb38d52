package io.kubessa.release;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.release.ReleasePlan.Hook;
import io.kubessa.release.ReleasePlan.PlannedObject;
import io.kubessa.release.ReleasePlan.Removal;
import io.kubessa.report.DeleteMessages;
import io.kubessa.report.Kubectl;
import io.kubessa.report.PlanLog;
import io.kubessa.report.PlanMessages;
import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sentences for a release's plan. */
final class ReleaseMessages {
    private ReleaseMessages() {}

    /** One message that lists every object and hook, and one for each warning. */
    static void show(ReleasePlan plan, DesiredRelease release, Messages messages) {
        ObjectRef ref = release.inputs().ref();
        var lines = new ArrayList<String>();
        plan.history()
                .latest()
                .filter(ReleaseRecord::isPending)
                .ifPresent(
                        left -> messages.warn(ref + ": Its revision " + left.revision() + " was left " + left.status()
                                + " by a run that did not end. It is marked as failed, and a new one follows."));
        plan.revision().ifPresent(revision -> lines.addAll(hooks(revision.before())));
        plan.allObjects()
                .forEach(object -> lines.addAll(lines(object, plan.revision().isPresent(), messages)));
        plan.removals().forEach(removal -> lines.addAll(lines(removal, messages)));
        plan.revision().ifPresent(revision -> lines.addAll(hooks(revision.after())));
        long unlisted = plan.allObjects()
                .filter(object -> object.plan() instanceof Plan.Update update
                        && update.write().isPresent()
                        && !object.changesContent())
                .count();
        if (unlisted > 0) {
            lines.add(unlisted
                    + (unlisted == 1 ? " more object changes only in its" : " more objects change only in their")
                    + " managedFields, which get the release's mark.");
        }
        plan.leftDefinitions()
                .forEach(
                        crd -> messages.warn(
                                crd
                                        + ": It differs from the chart's, and is left as it is, since another resource or tool looks after it."));
        if (plan.revision().isEmpty() && plan.cause() != RevisionPolicy.Cause.NONE) {
            messages.warn(ref + ": " + leftAsItIs(plan));
        }
        if (plan.differs()) {
            messages.info(ref + ": " + headline(plan, release)
                    + lines.stream()
                            .flatMap(String::lines)
                            .map(line -> "\n  " + line)
                            .collect(joining()));
        }
    }

    /** All that stands in the way of the plan's revision. {@code forReal} adds what a preview only leaves unchecked. */
    static List<String> obstacles(ReleasePlan plan, boolean forReal) {
        Stream<String> objects = plan.allObjects().flatMap(object -> obstacle(object, forReal).stream());
        Stream<String> hooks = plan.revision().stream()
                .flatMap(ReleasePlan.Revision::hooks)
                .flatMap(hook -> hook.isBlocked()
                        ? Stream.of("The hook " + hook.ref() + ": " + nameIsTaken(hook))
                        : hook.refusal().map(refusal -> "The hook " + fault(hook.ref(), refusal)).stream());
        return plan.revision().isEmpty()
                ? List.of()
                : Stream.of(objects, hooks, objections(plan.removals()).stream())
                        .flatMap(texts -> texts)
                        .distinct()
                        .toList();
    }

    static List<String> objections(List<Removal> removals) {
        return removals.stream()
                .filter(removal -> removal.plan() instanceof DeletePlan.Refused)
                .map(removal -> removal.ref() + ": "
                        + DeleteMessages.refusal(((DeletePlan.Refused) removal.plan()).reason(), removal.ref()))
                .toList();
    }

    static String nameIsTaken(Hook hook) {
        return "An object of its name exists that is not an earlier hook, and it is neither overwritten nor deleted. Rename one of them, or delete that one: "
                + Kubectl.delete(hook.ref());
    }

    static String fault(ObjectRef ref, Refusal refusal) {
        return ref + ": " + PlanMessages.byServer((Refusal.ByServer) refusal);
    }

    /** The objects in a Release's output {@code resourceNames}. */
    static String objectsIn(Json resourceNames) {
        return resourceNames.fields().entrySet().stream()
                .flatMap(kind -> kind.getValue().items().stream()
                        .map(name -> "\n  - " + kind.getKey().replaceFirst("[./].*", "") + " " + name.text()))
                .collect(joining());
    }

    static Optional<String> obstacle(PlannedObject object, boolean forReal) {
        ObjectRef ref = object.desired().ref();
        if (object.plan() instanceof Plan.Replace replace
                && !Annotation.ALLOW_REPLACE.isTrueOn(object.desired().inputs())) {
            return Optional.of(ref + ": "
                    + PlanMessages.refusal(
                            new Refusal.CannotReplace(
                                    replace.forcedBy(), replace.reason(), Refusal.Obstacle.NOT_ASKED_FOR, List.of()),
                            object.desired())
                    + " Where the chart cannot set that, delete the object first: " + Kubectl.delete(ref));
        }
        boolean stops = object.plan() instanceof Plan.Refused
                || (forReal
                        && object.plan() instanceof Plan.Unchecked unchecked
                        && unchecked.differs()
                        && unchecked.reason().kind() == UncheckedReason.Kind.FORBIDDEN);
        return stops
                ? Optional.of(ref + ": " + PlanMessages.notCarriedOut(object.plan(), object.desired()))
                : Optional.empty();
    }

    static String headline(ReleasePlan plan, DesiredRelease release) {
        if (plan.revision().isEmpty()) {
            return "Its objects are put back as revision " + plan.history().latestRevision()
                    + " has them. That makes no new revision, and runs no hooks.";
        }
        ReleaseRecord next = plan.revision().get().record();
        Optional<ReleaseRecord> latest = plan.history().latest();
        String cause = switch (plan.cause()) {
            case NEW, NONE, UNSURE -> "";
            case UNINSTALLED_BY_HAND -> ", since it is gone from the cluster";
            case CHANGED_BY_HAND ->
                ", since revision " + plan.history().latestRevision() + " was made outside Pulumi ("
                        + latest.orElseThrow().json().text("info", "description") + ")";
            case UNFINISHED ->
                ", since revision " + plan.history().latestRevision() + " is "
                        + latest.orElseThrow().status();
            case VERSION -> ", from version " + latest.orElseThrow().chart("version");
            case VALUES -> ", since its values change";
            case CHART -> ", since the chart or its post-renderer has changed";
        };
        String verb = switch (plan.revision().get().operation()) {
            case INSTALL -> "installed as";
            case UPGRADE -> "upgraded to";
            case ROLLBACK -> "rolled back as";
        };
        boolean takenOver =
                release.saved().isEmpty() && plan.history().deployed().isPresent();
        return "It is %s%s revision %d, with %s %s%s."
                .formatted(
                        takenOver ? "taken over in place and " : "",
                        verb,
                        next.revision(),
                        next.chart("name"),
                        next.chart("version"),
                        cause);
    }

    static String leftAsItIs(ReleasePlan plan) {
        return plan.cause() == RevisionPolicy.Cause.UNINSTALLED_BY_HAND
                ? "It is gone from the cluster, and is not installed again. To have it back, run `pulumi refresh` and then `pulumi up`."
                : "Its revision " + plan.history().latestRevision()
                        + " was made outside Pulumi, and differs from the program. With this drift setting it stays until the chart or its values change.";
    }

    static String notRestored(PlannedObject object) {
        return "It is left as it is, whether or not it has drifted. "
                + obstacle(object, false)
                        .orElse("Only a new object would be as the release has it.")
                        .replace(object.desired().ref() + ": ", "");
    }

    private static List<String> hooks(List<Hook> hooks) {
        return hooks.stream()
                .map(hook -> "> " + hook.event() + " hook " + hook.ref() + fateOf(hook))
                .toList();
    }

    private static String fateOf(Hook hook) {
        if (hook.isSuperfluous()) {
            return " (it exists, and is left as it is)";
        }
        return fatesOf(hook).isEmpty() ? "" : " (" + String.join("; ", fatesOf(hook)) + ")";
    }

    static List<String> fatesOf(Hook hook) {
        return Stream.of(
                        hook.isMadeAnew() ? "replaces any earlier one" : "",
                        hook.isDeletedWhen(Hook.SUCCEEDED) ? "is deleted afterwards" : "")
                .filter(fate -> !fate.isEmpty())
                .toList();
    }

    private static List<String> lines(PlannedObject object, boolean inRevision, Messages messages) {
        ObjectRef ref = object.desired().ref();
        Plan plan = object.plan();
        if (!inRevision && plan.differs() && !ReleasePlan.restores(object)) {
            messages.warn(ref + ": " + notRestored(object));
            return List.of();
        }
        var told = new Collected(messages);
        PlanLog.show(plan, object.desired(), told);
        if (!object.changesContent() || plan instanceof Plan.Refused) {
            return List.of();
        }
        boolean isNew =
                plan instanceof Plan.Create || (object.desired().saved().isEmpty() && plan instanceof Plan.Unchecked);
        String sign = isNew ? "+ " : plan instanceof Plan.Replace ? "+- " : "~ ";
        String generated = isNew || object.generated().isEmpty()
                ? ""
                : "\n    generated anew: "
                        + object.generated().stream().map(FieldPath::toString).collect(joining(", "));
        return List.of(sign + told.text(ref.toString()) + generated);
    }

    static List<String> lines(Removal removal, Messages messages) {
        var told = new Collected(messages);
        DeleteMessages.show(removal.plan(), removal.departure().saved(), told);
        return removal.plan() instanceof DeletePlan.Delete
                ? List.of("- " + removal.ref())
                : Stream.of(told.text(""))
                        .filter(text -> !text.isEmpty())
                        .map(text -> "= " + text)
                        .toList();
    }

    /** Keeps back what is said of one object, for the list, and passes its warnings on. */
    private record Collected(Messages messages, List<String> infos) implements Messages {
        Collected(Messages messages) {
            this(messages, new ArrayList<>());
        }

        String text(String otherwise) {
            return infos.isEmpty() ? otherwise : String.join("\n", infos).replace("\n", "\n  ");
        }

        @Override
        public void info(String text) {
            infos.add(text);
        }

        @Override
        public void warn(String text) {
            messages.warn(text);
        }

        @Override
        public void status(String text) {
            messages.status(text);
        }

        @Override
        public void warnOnce(String key, String text) {
            messages.warnOnce(key, text);
        }
    }
}
