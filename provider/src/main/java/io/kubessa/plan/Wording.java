package io.kubessa.plan;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.ApiError;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** What plans tell the user. The object's name is put in front by whoever shows the text. */
final class Wording {
    static final String RECREATED =
            "It is not the object that this stack created: someone deleted that and made another of the same name. "
                    + "Nothing was changed. Run `pulumi refresh` to accept the new one.";

    private static final String WAYS_OUT =
            "To take such a field, set the annotation pulumi.com/patchForce: \"true\" or the setting enablePatchForce. "
                    + "To give it up, add it to ignoreChanges or stop declaring it.";

    private static final int MOST_LISTED = 5;

    private Wording() {}

    static String conflict(List<Change> changes, Intent intent) {
        return "The program changes fields that someone else has set:\n" + ChangeText.lines(changes, intent) + "\n"
                + WAYS_OUT;
    }

    static String leftAlone(List<Change> changes, Intent intent) {
        return "These fields differ from the program and are left as they are:\n" + ChangeText.lines(changes, intent)
                + "\n" + WAYS_OUT;
    }

    static String refusal(ApiError error) {
        String text = detail(error);
        if (text.contains("duplicate entries")) {
            return "The API server refuses it: " + text
                    + ". Server-side apply needs the entries of this list to have distinct keys: remove one of them.";
        }
        if (error.is(ApiError.Kind.MALFORMED)) {
            return "It does not fit its kind's schema: " + text
                    + ". Correct the field's spelling or type, or remove it.";
        }
        return "The API server refuses it: " + text
                + (error.is(ApiError.Kind.INVALID) ? ". Correct these fields in the program." : "");
    }

    static String detail(ApiError error) {
        return Objects.toString(error.getMessage())
                .replaceFirst("^failed to create typed patch object \\(.*?\\): ", "");
    }

    static String notServed(ObjectRef ref) {
        return "the cluster serves no kind " + ref.kind() + " in " + ref.apiVersion();
    }

    static String unknowns(List<FieldPath> paths) {
        return list(paths) + "; should such a value be for an immutable field, the run replaces the object";
    }

    static String list(List<FieldPath> paths) {
        String more = paths.size() > MOST_LISTED ? " and " + (paths.size() - MOST_LISTED) + " more" : "";
        return paths.stream().limit(MOST_LISTED).map(FieldPath::toString).collect(joining(", ")) + more;
    }

    static String exists(Obj live) {
        String holder = Mark.allOn(live).isEmpty() ? "" : " and held by another Pulumi stack";
        return "It already exists, written by " + managers(live) + holder
                + ". To take it over in place, set the annotation " + Annotation.ADOPT.key()
                + ": \"true\", `adopt` on its component, or the provider setting upsertExistingObjects. Otherwise give it another name.";
    }

    static Optional<Plan.Note> adoption(Intent intent, Obj live) {
        Mark own = intent.mark().orElseThrow();
        if (own.isOn(live)) {
            return Optional.empty();
        }
        if (own.counterpartOn(live).isPresent()) {
            return Optional.of(
                    Plan.Note.info(
                            "It exists and is already this resource's, so it is kept and not really recreated. To recreate it, delete it first."));
        }
        boolean sibling = intent.isHeldByThisStack(live);
        return Optional.of(Plan.Note.info(
                sibling
                        ? "It exists and another resource of this stack holds it, so it is kept and taken over in place."
                        : "It exists, written by " + managers(live) + ", and is adopted in place."));
    }

    /** The earlier holder's Delete changes the object, and the engine shows only that it is a delete. */
    static Optional<Plan.Note> leftToEarlierHolder(Intent intent, Obj live, Obj declared) {
        List<Mark> siblings = intent.otherHolders(live).stream()
                .filter(intent.mark().orElseThrow()::isOfSameStackAs)
                .toList();
        Ownership ownership = Ownership.of(live, intent.manager());
        List<FieldPath> going = ownership.others().stream()
                .filter(owner -> siblings.stream().anyMatch(mark -> owner.owns(mark.path()))
                        || (Mark.allOn(live).isEmpty() && Owner.isResource(owner.entry())))
                .flatMap(owner -> owner.fields().leaves().stream())
                .filter(path -> path.in(Mark.strip(live)).isPresent()
                        && !path.in(declared).isPresent()
                        && ownership.othersOwning(path).size() == 1)
                .map(path -> IntStream.rangeClosed(1, path.size())
                        .filter(i -> !(path.steps().get(i - 1) instanceof Step.Field))
                        .mapToObj(path::prefix)
                        .filter(entry -> !entry.in(declared).isPresent())
                        .findFirst()
                        .orElse(path))
                .distinct()
                .toList();
        if (going.isEmpty()) {
            return Optional.empty();
        }
        String text =
                "When the other resource lets go, what it alone declares is removed or falls back to its default: "
                        + going.stream().map(FieldPath::toString).collect(joining(", ")) + ".";
        return Optional.of(
                going.contains(FieldPath.of("spec", "replicas"))
                        ? Plan.Note.warning(text + " To keep the present number of replicas, declare it in this run.")
                        : Plan.Note.info(text));
    }

    static Plan.Note handover(Handover handover, Obj live) {
        String annotation =
                Annotation.LAST_APPLIED.on(live).isEmpty() ? "" : ", and its last-applied annotation is removed";
        return Plan.Note.info("Its fields are handed over from " + String.join(", ", handover.from())
                + " to server-side apply" + annotation + ".");
    }

    static Optional<Plan.Note> resetReplicas(List<Change> changes) {
        return changes.stream()
                .filter(change -> change.cause() == Change.Cause.DEFAULT
                        && change.path().equals(FieldPath.of("spec", "replicas")))
                .findFirst()
                .map(change -> Plan.Note.warning("The program no longer declares spec.replicas, so it falls back to "
                        + change.result().text()
                        + ". To keep the present number for an autoscaler, add spec.replicas to ignoreChanges."));
    }

    static Plan terminating(Obj live, List<Plan.Note> notes) {
        String finalizers = live.get("metadata", "finalizers").items().stream()
                .map(Json::text)
                .collect(joining(", "));
        return new Plan.Unchecked(
                List.of(),
                true,
                Gap.TERMINATING,
                "it is being deleted" + (finalizers.isEmpty() ? "" : ", and waits for the finalizers " + finalizers),
                notes);
    }

    static Optional<String> obstacleToReplacing(Intent intent, Obj live) {
        if (intent.saved().isEmpty()
                && intent.mark().flatMap(own -> own.counterpartOn(live)).isPresent()) {
            return Optional.of(
                    "The old one must go first, and has not. Do without --replace and retainOnDelete, and set the option deleteBeforeReplace to true if it is false, as old Java SDKs make it.");
        }
        if (intent.saved().isEmpty()) {
            return Optional.of(
                    "An object is never deleted while a resource takes it over: do that with the field as it is, and change the field in a later run.");
        }
        if (!intent.otherHolders(live).isEmpty()) {
            return Optional.of(
                    "Another resource holds the object too, so it is not deleted: remove it from the other first.");
        }
        boolean needsConsent = Replacement.mayHoldData(intent.ref().groupKind())
                && !Annotation.ALLOW_REPLACE.isTrueOn(intent.inputs());
        return needsConsent
                ? Optional.of(
                        "Deleting this one may lose the data that it holds. Undo the change, or agree with the annotation "
                                + Annotation.ALLOW_REPLACE.key() + ": \"true\".")
                : Optional.empty();
    }

    private static String managers(Obj live) {
        String names = Ownership.of(live, "").others().stream()
                .map(Owner::manager)
                .distinct()
                .collect(joining(", "));
        return names.isEmpty() ? "an unknown manager" : names;
    }
}
