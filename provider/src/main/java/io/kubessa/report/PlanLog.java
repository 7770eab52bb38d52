package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the user about a plan. Each text starts with the object, since resources run side by side. */
public final class PlanLog {
    private PlanLog() {}

    /** One message with the values that the CLI cannot print, and one for each warning. */
    public static void show(Plan plan, DesiredObject desired, Messages messages) {
        show(plan, List.of(), desired, messages);
    }

    /** {@code shownUnchecked} are the program's changes, if the Diff showed those before the server was asked. */
    public static void show(Plan plan, List<Change> shownUnchecked, DesiredObject desired, Messages messages) {
        showThoseWithoutEffect(shownUnchecked, plan, desired, messages);
        Set<FieldPath> inDiff = shownUnchecked.stream().map(Change::path).collect(Collectors.toSet());
        ObjectRef ref = desired.ref();
        // A message that lists some changes would look complete, so it lists all or none.
        List<Change> listed = plan.changes().stream()
                        .allMatch(change -> ChangeText.isShownByCli(change, desired)
                                && (inDiff.isEmpty() || inDiff.contains(change.path())))
                ? List.of()
                : plan.changes();
        List<Sentence> sentences = sentences(plan, desired);
        String remarks = sentences.stream()
                .filter(sentence -> !sentence.warning())
                .map(sentence -> " " + sentence.text())
                .collect(joining());
        if (!remarks.isEmpty() || !listed.isEmpty()) {
            messages.info(ref + ":" + remarks + (listed.isEmpty() ? "" : "\n" + ChangeText.lines(listed, desired)));
        }
        sentences.stream().filter(Sentence::warning).forEach(warning -> warning.show(ref, messages));
        if (plan instanceof Plan.Unchecked unchecked) {
            messages.warnOnce(
                    unchecked.reason().kind().name(),
                    "The API server could not check %s, so this preview is a local answer for them. The first is %s: %s."
                            .formatted(
                                    UncheckedMessages.subject(unchecked.reason()),
                                    ref,
                                    UncheckedMessages.detail(unchecked.reason(), ref)));
        }
    }

    private static void showThoseWithoutEffect(
            List<Change> shown, Plan plan, DesiredObject desired, Messages messages) {
        if (shown.isEmpty() || !(plan instanceof Plan.Update)) {
            return;
        }
        List<FieldPath> changing = plan.changes().stream()
                .filter(change -> change.cause() != Change.Cause.INPUTS_ONLY)
                .map(Change::path)
                .toList();
        Set<FieldPath> around =
                changing.stream().flatMap(path -> prefixes(path)).collect(Collectors.toSet());
        Set<FieldPath> exact = Set.copyOf(changing);
        Obj before = desired.saved().orElseThrow().inputs();
        String paths = shown.stream()
                .filter(change -> !around.contains(change.path())
                        && prefixes(change.path()).noneMatch(exact::contains))
                .map(change -> change.path()
                        .byPosition(change.result().isPresent() ? desired.inputs() : before)
                        .toString())
                .collect(joining(", "));
        if (!paths.isEmpty()) {
            messages.info(
                    desired.ref() + ": Only the stack's inputs change, and the object does not, at " + paths + ".");
        }
    }

    private static Stream<FieldPath> prefixes(FieldPath path) {
        return IntStream.rangeClosed(1, path.size()).mapToObj(path::prefix);
    }

    private static List<Sentence> sentences(Plan plan, DesiredObject desired) {
        var sentences = new ArrayList<Sentence>();
        if (plan instanceof Plan.Replace replace && !desired.isPatch()) {
            sentences.add(Sentence.info(PlanMessages.replacement(replace.reason(), replace.forcedBy())));
            replace.unchecked()
                    .ifPresent(
                            reason -> sentences.add(Sentence.warning("The API server could not check the new object ("
                                    + UncheckedMessages.detail(reason, desired.ref())
                                    + "). The old one is deleted only once it can.")));
        }
        if (plan instanceof Plan.Recreate recreate) {
            sentences.add(Sentence.warning("It exists from an earlier run of this resource, and is deleted first. "
                    + PlanMessages.replacement(recreate.reason(), recreate.forcedBy())));
        }
        if (plan instanceof Plan.Unchecked) {
            sentences.add(Sentence.info("It was not checked by the API server."));
        }
        plan.notes().forEach(note -> sentences.add(NoteMessages.of(note, desired)));
        return sentences;
    }
}
