package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import io.kubessa.common.Json;
import io.kubessa.common.YamlText;
import io.kubessa.support.Bundled;
import io.kubessa.support.Digest;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report as one page that loads nothing. It reads without its script, which only filters. */
public final class HtmlReport {
    /** In a longer section the entries start folded, so that it can be skimmed. */
    private static final int MOST_OPEN_ENTRIES = 40;

    private static final int MOST_OPEN_ITEMS = 8;

    record Page(
            String title,
            String stack,
            String time,
            String status,
            String caveat,
            List<String> problems,
            String allClear,
            List<ReportWords.Count> counts,
            List<Section> sections,
            String style,
            String script,
            String policy) {}

    record Section(String id, String title, List<Entry> entries) {}

    /** {@code keys} are those of the counts that the entry belongs to. */
    record Entry(
            String action,
            String keys,
            String label,
            String title,
            String hint,
            boolean hasBody,
            boolean open,
            List<Remark> remarks,
            List<Table> tables,
            Members members,
            String manifest) {}

    record Remark(String message, List<String> items, boolean hasItems, String fold) {}

    record Members(boolean any, boolean open, List<Member> rows) {}

    record Member(String name, String items, String fold) {}

    /** {@code fold} is the summary under which it is folded, or "". */
    record Table(String fold, String left, String right, List<Field> fields) {}

    record Field(String path, String cause, List<Row> rows) {}

    record Row(String kind, String fold, Side before, Side after) {}

    /** {@code differing} is the part of a single line that is not on the other side. */
    record Side(boolean absent, String start, String differing, String end) {}

    private final Report report;
    private final Map<String, Set<String>> keysByObject = new HashMap<>();

    private HtmlReport(Report report) {
        this.report = report;
        report.objects()
                .forEach(object -> object.reasons().stream()
                        .map(Reason::code)
                        .filter(code -> code == Reason.Code.RESTART || code == Reason.Code.UNCHECKED)
                        .forEach(code -> keysByObject
                                .computeIfAbsent(object.ref().toString(), any -> new TreeSet<>())
                                .add(Codes.of(code))));
    }

    public static String of(Report report) {
        return Mustache.compiler()
                .emptyStringIsFalse(true)
                .withEscaper(text -> Escapers.HTML.escape(ReportWords.visible(text)))
                .withLoader(part -> new StringReader(Bundled.text("report/" + part + ".html")))
                .compile(Bundled.text("report/page.html"))
                .execute(new HtmlReport(report).page());
    }

    private Page page() {
        String style = Bundled.text("report/page.css");
        String script = Bundled.text("report/page.js");
        return new Page(
                ReportWords.title(report),
                report.stack(),
                report.time().toString(),
                Codes.of(report.status()),
                ReportWords.caveat(report).orElse(""),
                report.problems().stream().map(ReportWords::problem).toList(),
                ReportWords.allClear(report),
                ReportWords.counts(report),
                Stream.concat(Outline.of(report).stream().map(this::section), unchanged().stream())
                        .toList(),
                style,
                script,
                "default-src 'none'; style-src '" + hash(style) + "'; script-src '" + hash(script) + "'");
    }

    private Section section(Outline.Section section) {
        boolean open = section.entries().size() <= MOST_OPEN_ENTRIES || section.topic() == Outline.Topic.RISKS;
        return new Section(
                Codes.of(section.topic()),
                section.topic().title,
                section.entries().stream()
                        .map(entry -> entry(entry, open || !entry.members().isEmpty()))
                        .toList());
    }

    /** So that a search finds every object of the stack. */
    private Optional<Section> unchanged() {
        List<Outline.Member> members = report.objects().stream()
                .filter(object -> object.action() == Action.UNCHANGED)
                .map(object -> new Outline.Member(object.ref().toString(), List.of()))
                .toList();
        var all = new Outline.Entry(List.of(Action.UNCHANGED), "", members, List.of(), List.of(), Json.ABSENT);
        return members.isEmpty()
                ? Optional.empty()
                : Optional.of(new Section("unchanged", "Unchanged", List.of(entry(all, false))));
    }

    private Entry entry(Outline.Entry entry, boolean open) {
        List<Remark> remarks = Stream.concat(entry.reasons().stream(), SchemaChanges.summary(entry.changes()).stream())
                .map(reason -> new Remark(
                        reason.message(),
                        reason.items(),
                        !reason.items().isEmpty(),
                        reason.items().size() > MOST_OPEN_ITEMS
                                ? "All " + reason.items().size()
                                : ""))
                .toList();
        List<Table> tables = Stream.of(table(entry, false), table(entry, true))
                .filter(table -> !table.fields().isEmpty())
                .toList();
        List<Member> members = entry.members().stream()
                .map(member -> new Member(
                        member.name(),
                        String.join("\n", member.items()),
                        member.items().size() > 1 ? "All " + member.items().size() : ""))
                .toList();
        Stream<String> flags = Stream.concat(
                        Stream.of(entry.title()), members.stream().map(Member::name))
                .flatMap(name -> keysByObject.getOrDefault(name, Set.of()).stream());
        boolean onlyAManifest = remarks.isEmpty() && tables.isEmpty() && members.isEmpty();
        return new Entry(
                entry.action().map(Codes::of).orElse("updated"),
                Stream.concat(entry.actions().stream().map(Codes::of), flags)
                        .distinct()
                        .collect(joining(" ")),
                ReportWords.label(entry, report),
                members.isEmpty() ? entry.title() : ReportWords.count(members.size(), "object", "objects"),
                ReportWords.some(entry.changes().stream().map(FieldChange::path).toList(), 1, path -> path),
                !onlyAManifest || entry.manifest().isPresent(),
                open && !onlyAManifest,
                remarks,
                tables,
                new Members(
                        !members.isEmpty(), tables.isEmpty() && (members.size() <= MOST_OPEN_ITEMS || !open), members),
                entry.manifest().isPresent() ? YamlText.print(entry.manifest()) : "");
    }

    private static Table table(Outline.Entry entry, boolean ofSchemas) {
        List<FieldChange> changes = entry.changes().stream()
                .filter(change -> SchemaChanges.concerns(change) == ofSchemas)
                .toList();
        boolean drift = changes.stream().allMatch(FieldChange::isDrift);
        return new Table(
                ofSchemas ? ReportWords.count(changes.size(), "change", "changes") + " in the schemas" : "",
                drift ? "In the cluster" : "Before",
                drift ? "In the program" : "After",
                changes.stream()
                        .map(change -> new Field(change.path(), ReportWords.cause(change), rows(change)))
                        .toList());
    }

    private static List<Row> rows(FieldChange change) {
        Function<Json, List<String>> inline = side -> side.isPresent() ? List.of(ReportWords.inline(side)) : List.of();
        List<ValueDiff.Part> parts = ValueDiff.fitsALine(change)
                ? List.of(new ValueDiff.Part(
                        ValueDiff.Kind.CHANGED, inline.apply(change.before()), inline.apply(change.after())))
                : ValueDiff.parts(change);
        return parts.stream()
                .map(part -> new Row(
                        Codes.of(part.kind()),
                        part.kind() == ValueDiff.Kind.DISTANT
                                ? ReportWords.count(part.before().size(), "unchanged line", "unchanged lines")
                                : "",
                        side(part.before(), part.after()),
                        side(part.after(), part.before())))
                .toList();
    }

    private static Side side(List<String> lines, List<String> otherLines) {
        String text = String.join("\n", lines);
        if (lines.size() != 1 || otherLines.size() != 1 || lines.equals(otherLines)) {
            return new Side(lines.isEmpty(), text, "", "");
        }
        int[] own = text.codePoints().toArray();
        int[] other = otherLines.get(0).codePoints().toArray();
        int start = Arrays.mismatch(own, other);
        int end = 0;
        while (end < Math.min(own.length, other.length) - start
                && own[own.length - 1 - end] == other[other.length - 1 - end]) {
            end++;
        }
        return new Side(
                false,
                new String(own, 0, start),
                new String(own, start, own.length - start - end),
                new String(own, own.length - end, end));
    }

    private static String hash(String text) {
        return "sha256-" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Digest.of(text, 64)));
    }
}
