package io.kubessa.report;

import static io.kubessa.report.Reports.change;
import static io.kubessa.report.Reports.deleted;
import static io.kubessa.report.Reports.drift;
import static io.kubessa.report.Reports.updated;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkdownReportTest {
    /** Less the room that the manual promises for a workflow's own line. */
    private static final int LIMIT = 65_536 - 200;

    @Test
    void theSameChangeOnManyObjectsIsOneEntryThatNamesThemAll() {
        List<ObjectReport> objects = IntStream.range(0, 14)
                .mapToObj(i -> updated("app-" + i, change("metadata.labels.version", "1.12", "1.13")))
                .toList();

        assertThat(MarkdownReport.of(Reports.of(objects, List.of())))
                .containsOnlyOnce("metadata.labels.version")
                .contains("**Updated** 14 objects", "`\"1.12\"` → `\"1.13\"`")
                .contains(objects.stream().map(object -> object.ref() + "\n").toList())
                .doesNotContain("Left out");
    }

    @Test
    void twoMaskedChangesDoNotPassForTheSame() {
        List<ObjectReport> objects = IntStream.range(0, 4)
                .mapToObj(i -> updated("app-" + i, change("data.key", "[secret]", "[secret]")))
                .toList();

        assertThat(MarkdownReport.of(Reports.of(objects, List.of()))).doesNotContain("4 objects");
    }

    @Test
    void aLargeStackKeepsItsRisksAndDriftAndSaysWhatItCut() {
        List<ObjectReport> objects = Stream.concat(
                        IntStream.range(0, 2000)
                                .mapToObj(i -> updated("app-" + i, change("data.größe", "old " + i, "新 " + i))),
                        Stream.of(deleted("zebra"), updated("zoo", drift("data.size", "kubectl-edit"))))
                .toList();

        String markdown = MarkdownReport.of(Reports.of(objects, List.of()));

        assertThat(markdown.getBytes(UTF_8).length).isBetween(LIMIT - 2000, LIMIT);
        assertThat(markdown)
                .containsSubsequence(
                        "**1 deleted** · 2001 updated",
                        "Left out to fit a comment",
                        "of 2000 entries under Changes",
                        "### Risks",
                        "shop/zebra",
                        "### Drift",
                        "kubectl-edit at 2026-01-02T03:04:05Z",
                        "### Changes");
    }

    @Test
    void deletesThatDoNotFitAreCountedAndNoChangeTakesTheirRoom() {
        List<ObjectReport> objects = Stream.concat(
                        IntStream.range(0, 3000).mapToObj(i -> deleted("app-" + i)),
                        Stream.of(updated("a", change("data.a", "1", "2"))))
                .toList();

        assertThat(MarkdownReport.of(Reports.of(objects, List.of())))
                .hasSizeLessThanOrEqualTo(LIMIT)
                .contains("**3000 deleted**", "of 3000 entries under Risks", "1 of 1 entry under Changes")
                .doesNotContain("### Changes");
    }

    @Property(seed = "1", tries = 25)
    void anyReportFitsAComment(@ForAll long seed) {
        var random = new Random(seed);
        Supplier<String> text =
                () -> (random.nextInt(9) + "é`\n*".substring(random.nextInt(4))).repeat(1 << random.nextInt(14));
        List<ObjectReport> objects = IntStream.range(0, random.nextInt(60))
                .mapToObj(i -> random.nextBoolean()
                        ? updated("app-" + i, change("data.a", text.get(), text.get()))
                        : Reports.object(
                                Action.REFUSED,
                                "app-" + i,
                                Reason.of(Reason.Code.REFUSED, text.get()).about(List.of(text.get()))))
                .toList();
        List<Report.Problem> problems = Stream.generate(text)
                .limit(random.nextInt(9))
                .map(Report.Problem::failure)
                .toList();

        assertThat(MarkdownReport.of(Reports.of(objects, problems)).getBytes(UTF_8).length)
                .isLessThanOrEqualTo(LIMIT);
    }

    @Property(seed = "1", tries = 300)
    void namesAndValuesStayText(@ForAll("markup") String text) {
        Report report = Reports.of(
                List.of(
                        updated(text, change(text, text, "a\n" + text), drift("data.b", text)),
                        Reports.object(
                                Action.DELETED,
                                text,
                                Reason.of(Reason.Code.DELETE, text).about(List.of(text)))),
                List.of(Report.Problem.failure(text)));

        String html =
                HtmlRenderer.builder().build().render(Parser.builder().build().parse(MarkdownReport.of(report)));

        assertThat(Pattern.compile("<(\\w+)").matcher(html).results().map(tag -> tag.group(1)))
                .isSubsetOf("h2", "h3", "p", "ul", "li", "strong", "code", "pre", "blockquote", "details", "summary");
        assertThat(html.split("<h3>", -1)).as("Its three sections").hasSize(4);
        assertThat(html.replaceAll("(?s)<code.*?</code>", "")).doesNotContain("@team", "#12");
        assertThat(TextReport.of(report)).doesNotContain("\u001b", "\r", "\u202e");
    }

    @Provide
    Arbitrary<String> markup() {
        return Arbitraries.of(
                        "`",
                        "```",
                        "\n",
                        "\n\n",
                        "\r",
                        " ",
                        "    ",
                        "<img src=x>",
                        "</details>",
                        "<!--",
                        "[a](b)",
                        "![a](b)",
                        "*a*",
                        "_a_",
                        "### a",
                        "---",
                        "===",
                        "1. ",
                        "> ",
                        "\\",
                        "@team",
                        "#12",
                        "~~~",
                        "\u001b[2J",
                        "\u202e",
                        "a")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }

    @Test
    void aDefinitionsChangeIsAFewLinesAndTheRestIsFolded() {
        String spec = "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.";
        FieldChange[] changes = Stream.concat(
                        IntStream.range(0, 100)
                                .mapToObj(i -> change(spec + "field" + i + ".description", "old", "new")),
                        Stream.of(
                                change(spec + "description", Obj.EMPTY, Json.ABSENT),
                                change(spec + "size.maximum", "1", "2")))
                .toArray(FieldChange[]::new);

        String markdown = MarkdownReport.of(Reports.of(updated("widgets", changes)));

        assertThat(markdown.substring(0, markdown.indexOf("<details>")))
                .contains(
                        "1 field removed, 1 rule changed, 100 descriptions changed",
                        "Removed from the schema: `spec.description`")
                .hasLineCount(10);
        assertThat(markdown).contains("field99");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"a\":1,\"b\":2} | {\"a\":1,\"b\":3} | -   \"b\": 2;+   \"b\": 3",
                "a: 1;b: 2;c: 3 | a: 1;b: 4;c: 3 | - b: 2;+ b: 4",
                "{\"a\":1} | { \"a\": 1 } | - {\"a\":1};+ { \"a\": 1 }",
                "{not;json | {not;yaml | - json;+ yaml"
            })
    void textInsideAStringIsComparedLineByLine(String before, String after, String changed) {
        assertThat(ValueDiff.unified(change("data.a", before.replace(';', '\n'), after.replace(';', '\n'))))
                .filteredOn(line -> line.matches("[-+] .*"))
                .containsExactly(changed.split(";"));
    }
}
