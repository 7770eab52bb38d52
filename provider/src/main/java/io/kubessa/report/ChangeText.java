package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.Step;
import io.kubessa.kinds.Definitions;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.secrets.SecretMask;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes changes as {@code path: live => result (cause)}, with nothing of a secret but that it changed. */
public final class ChangeText {
    private static final int MOST_CHANGES = 50;
    private static final int CONTEXT = 80;
    private static final int LONGEST_VALUE = 400;

    private final Redaction redaction;

    private ChangeText(DesiredObject desired) {
        // The log that these lines go to masks the rest of the run's secrets.
        redaction = Redaction.of(desired, UnaryOperator.identity());
    }

    public static String lines(List<Change> changes, DesiredObject desired) {
        var text = new ChangeText(desired);
        String more = changes.size() > MOST_CHANGES ? "\n  and " + (changes.size() - MOST_CHANGES) + " more" : "";
        return changes.stream().limit(MOST_CHANGES).map(text::line).collect(joining("\n")) + more;
    }

    /**
     * Whether the CLI's own diff tells the truth about a change. It has the saved outputs and the new inputs to print
     * from, and never the live or the resulting value.
     */
    public static boolean isShownByCli(Change change, DesiredObject desired) {
        if (change.cause() == Change.Cause.INPUTS_ONLY) {
            return !Definitions.isDefinition(desired.ref().groupKind());
        }
        FieldPath printed = change.path().byPosition(desired.inputs());
        return change.cause() == Change.Cause.PROGRAM
                && !desired.run().isInRelease()
                && change.managers().isEmpty()
                && change.path().steps().stream().allMatch(Step.Field.class::isInstance)
                && !isMultiLine(change)
                && desired.saved()
                        .filter(saved -> printed.in(saved.object()).equals(change.live()))
                        .isPresent()
                && printed.in(desired.inputs()).equals(change.result());
    }

    private String line(Change change) {
        boolean mayBeSecret = change.mayBeSecret();
        Json live = mayBeSecret ? Redaction.HIDDEN : masked(change.path(), change.live());
        Json result = masked(change.path(), change.result());
        String head = "  " + change.path() + ":";
        if (!mayBeSecret
                && isMultiLine(change)
                && live instanceof Str
                && result instanceof Str
                && !live.equals(result)) {
            return head + cause(change) + "\n" + LineDiff.between(live.text(), result.text());
        }
        String before = ReportWords.inline(live);
        String after = ReportWords.inline(result);
        int from = Math.max(0, Arrays.mismatch(before.toCharArray(), after.toCharArray()) - CONTEXT);
        return head + " " + excerpt(before, from) + " => " + excerpt(after, from) + cause(change);
    }

    private static boolean isMultiLine(Change change) {
        return change.live() instanceof Str
                && change.result() instanceof Str
                && (change.live().text() + change.result().text()).strip().contains("\n");
    }

    /** Masks before anything is cut short, since half a secret would get past the log's mask. */
    private Json masked(FieldPath path, Json value) {
        return redaction
                .marked(path, value)
                .rewrite(part -> part instanceof Str text ? Json.of(redaction.text(text.value())) : part)
                .rewrite(part -> part instanceof Secret ? Json.secret(Json.of(SecretMask.MASKED)) : part);
    }

    /** A long value from a little before the first place where the two sides differ. */
    private static String excerpt(String text, int from) {
        if (text.length() <= LONGEST_VALUE) {
            return text;
        }
        int end = Math.min(text.length(), from + LONGEST_VALUE);
        return (from > 0 ? "…" : "") + text.substring(from, end) + (end < text.length() ? "…" : "");
    }

    private static String cause(Change change) {
        String managers = String.join(", ", change.managers());
        return switch (change.cause()) {
            case PROGRAM -> managers.isEmpty() ? "" : " (set by " + managers + ")";
            case DEFAULT -> " (no longer declared; the server's default)";
            case DRIFT ->
                managers.isEmpty()
                        ? (change.live().isPresent() ? " (changed" : " (removed") + " outside Pulumi)"
                        : " (changed by " + managers + ")";
            case SERVER -> " (by the server)";
            case REPAIR ->
                " (in the way of the declared fields" + (managers.isEmpty() ? ")" : "; set by " + managers + ")");
            case INPUTS_ONLY -> " (in the program only)";
        };
    }
}
