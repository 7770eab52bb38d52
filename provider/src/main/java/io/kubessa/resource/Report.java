package io.kubessa.resource;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.Change;
import io.kubessa.plan.ChangeText;
import io.kubessa.plan.Intent;
import io.kubessa.plan.Plan;
import io.kubessa.plan.WrongCluster;
import io.kubessa.support.Messages;
import io.kubessa.support.Urn;
import java.util.List;

/** Tells the user about a plan. Each text starts with the object, since resources run side by side. */
final class Report {
    private Report() {}

    /** One message with the values that the CLI cannot print, and one for each warning. */
    static void show(Plan plan, Intent intent, Messages messages) {
        List<Change> unprinted = plan.changes().stream()
                .filter(change -> !ChangeText.isShownByCli(change, intent))
                .toList();
        String notes = plan.notes().stream()
                .filter(note -> !note.warning())
                .map(note -> " " + note.text())
                .collect(joining());
        if (!notes.isEmpty() || !unprinted.isEmpty()) {
            messages.info(intent.ref() + ":" + notes
                    + (unprinted.isEmpty() ? "" : "\n" + ChangeText.lines(unprinted, intent)));
        }
        plan.notes().stream()
                .filter(Plan.Note::warning)
                .forEach(note -> messages.warn(intent.ref() + ": " + note.text()));
        if (plan instanceof Plan.Unchecked unchecked) {
            messages.warnOnce(
                    unchecked.gap().name(),
                    "The API server could not check %s, so this preview is a local answer for them. The first is %s: %s."
                            .formatted(unchecked.gap().subject(), intent.ref(), unchecked.detail()));
        }
        if (plan instanceof Plan.Replace replace && replace.doubt().isPresent()) {
            messages.warn(intent.ref() + ": The API server could not check the new object ("
                    + replace.doubt().get() + "). The old one is deleted only once it can.");
        }
    }

    /** Puts the object, and the manifest that it came from, in front of an error. */
    static UserError about(Urn urn, Obj object, Context context, UserError error) {
        if (error instanceof Resources.NotReady || error instanceof WrongCluster) {
            return error;
        }
        return new UserError(subject(urn, object, context) + ": " + error.getMessage());
    }

    static String subject(Urn urn, Obj object, Context context) {
        ObjectRef ref = ObjectRef.of(object);
        String origin = context.declarations()
                .child(urn)
                .map(child -> " (from " + child.origin() + ")")
                .orElse("");
        return (ref.name().isEmpty() ? (ref.kind() + " \"" + urn.name() + "\"").strip() : ref.toString()) + origin;
    }
}
