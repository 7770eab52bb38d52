package io.kubessa.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.DeltaType;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Str;
import io.kubessa.common.YamlText;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** The two sides of a change, for reading: in one line each, or line by line. */
final class ValueDiff {
    private static final int LONGEST_INLINE = 160;
    private static final int CONTEXT = 2;
    /** A diff's cost grows with the square of the lines that differ. Beyond this, they are shown as one block. */
    private static final int MOST_COMPARED = 2000;

    enum Kind {
        SAME,
        /** The same, and far from any change. */
        DISTANT,
        CHANGED
    }

    record Part(Kind kind, List<String> before, List<String> after) {}

    private ValueDiff() {}

    static boolean fitsALine(FieldChange change) {
        boolean bothHoldJson = structured(change.before()).isPresent()
                && structured(change.after()).isPresent();
        return !bothHoldJson
                && Stream.of(change.before(), change.after())
                        .allMatch(side -> !side.text().strip().contains("\n")
                                && ReportWords.inline(side).length() <= LONGEST_INLINE);
    }

    static List<Part> parts(FieldChange change) {
        List<String> before = lines(structured(change.before()).orElse(change.before()));
        List<String> after = lines(structured(change.after()).orElse(change.after()));
        if (before.equals(after)) {
            // Only the layout of the JSON differs, or a secret in the text.
            before = lines(change.before());
            after = lines(change.after());
        }
        return before.equals(after) ? List.of(new Part(Kind.CHANGED, before, after)) : compare(before, after);
    }

    /** As a unified diff has them, without the line numbers. */
    static List<String> unified(FieldChange change) {
        return parts(change).stream()
                .flatMap(part -> switch (part.kind()) {
                    case SAME -> part.before().stream().map(line -> "  " + line);
                    case DISTANT ->
                        Stream.of("@@ " + ReportWords.count(part.before().size(), "unchanged line", "unchanged lines")
                                + " @@");
                    case CHANGED ->
                        Stream.concat(
                                part.before().stream().map(line -> "- " + line),
                                part.after().stream().map(line -> "+ " + line));
                })
                .toList();
    }

    private static List<Part> compare(List<String> before, List<String> after) {
        int start = Arrays.mismatch(before.toArray(), after.toArray());
        int end = 0;
        while (end < Math.min(before.size(), after.size()) - start
                && before.get(before.size() - 1 - end).equals(after.get(after.size() - 1 - end))) {
            end++;
        }
        List<String> old = before.subList(start, before.size() - end);
        List<String> now = after.subList(start, after.size() - end);
        var parts = new ArrayList<>(same(before.subList(0, start), 0, CONTEXT));
        if (Math.max(old.size(), now.size()) > MOST_COMPARED) {
            parts.add(new Part(Kind.CHANGED, old, now));
        } else {
            DiffUtils.diff(old, now, true)
                    .getDeltas()
                    .forEach(delta -> parts.addAll(
                            delta.getType() == DeltaType.EQUAL
                                    ? same(delta.getSource().getLines(), CONTEXT, CONTEXT)
                                    : List.of(new Part(
                                            Kind.CHANGED,
                                            delta.getSource().getLines(),
                                            delta.getTarget().getLines()))));
        }
        parts.addAll(same(before.subList(before.size() - end, before.size()), CONTEXT, 0));
        return parts;
    }

    private static List<Part> same(List<String> lines, int head, int tail) {
        BiFunction<Kind, List<String>, Part> part = (kind, some) -> new Part(kind, some, some);
        Stream<Part> parts = lines.size() <= head + tail + 1
                ? Stream.of(part.apply(Kind.SAME, lines))
                : Stream.of(
                        part.apply(Kind.SAME, lines.subList(0, head)),
                        part.apply(Kind.DISTANT, lines.subList(head, lines.size() - tail)),
                        part.apply(Kind.SAME, lines.subList(lines.size() - tail, lines.size())));
        return parts.filter(some -> !some.before().isEmpty()).toList();
    }

    private static List<String> lines(Json value) {
        if (value instanceof Str text) {
            return List.of(text.value().split("\n", -1));
        }
        return value.isPresent() ? YamlText.print(value).lines().toList() : List.of();
    }

    /** JSON that a string holds in one line, laid out in many. */
    private static Optional<Json> structured(Json value) {
        String text = value.text().strip();
        if (text.contains("\n") || !(text.startsWith("{") || text.startsWith("["))) {
            return Optional.empty();
        }
        var laidOut = new StringWriter();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text);
                JsonGenerator out = new JsonFactory().createGenerator(new Indented(), laidOut)) {
            while (parser.nextToken() != null) {
                out.copyCurrentEventExact(parser);
            }
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
        return Optional.of(Json.of(laidOut.toString()));
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            var indenter = new DefaultIndenter("  ", "\n");
            return new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter);
        }
    }
}
