package io.kubessa.e2e.edges;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlText;
import io.kubessa.e2e.fixture.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlAgainstKubectlTest {
    private static final String HEAD = "apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: sample}\n";

    private final Sources sources = new Sources();

    @Test
    void thousandsOfScalarsMeanWhatTheyMeanToKubectl() {
        List<String> scalars = words(
                        1, 5, "0", "1", "7", "9", "0x", "0X", "0o", "0b", "a", "F", "e", "E", "_", ".", "-", "+", ":3",
                        "y", "n", "o", "N", "ff", "es", "ull", "~")
                .filter(word -> !word.equals("-"))
                .toList();
        String text = HEAD + "values:\n"
                + scalars.stream().map(scalar -> "- " + scalar + "\n").collect(joining());
        List<Json> ours = read(text).get(0).get("values").items();
        List<Json> theirs = sources.asKubectlReads(text).get(0).get("values").items();
        assertThat(theirs).hasSameSizeAs(scalars);
        for (int i = 0; i < scalars.size(); i++) {
            assertThat(asCarried(ours.get(i))).as(scalars.get(i)).isEqualTo(asCarried(theirs.get(i)));
        }
    }

    @Test
    void kubectlReadsBackThousandsOfPrintedStrings() {
        Json values = Json.array(words(
                        2, 6, "0", "1", "0x", "0b", "e", "_", ".", "-", ":", ": ", " ", "\n", "\r", "\t", " #", "'",
                        "\"", "\\", "y", "no", "~", "<<", "=", "---", "...", "[", "{", ",", "&", "*", "!", "|", ">",
                        "%", "?", "é", "😀", "\u00A0", "\u0085", "\u2028", "\uFEFF", "\u007F", "word")
                .map(word -> Json.Obj.EMPTY.with(word, word)));
        String text = YamlText.print(read(HEAD).get(0).asObj().with("values", values));
        List<Json> theirs = sources.asKubectlReads(text).get(0).get("values").items();
        for (int i = 0; i < values.items().size(); i++) {
            assertThat(theirs.get(i)).isEqualTo(values.item(i));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "on: 1\n0x10: 2\n1.10: 3\nsame: 1\nsame: 2\n",
                "a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc: {x: 0, <<: [*a, *b], y: 3}\n'<<': text\n",
                "a: !!str 5\nb: !!binary aGk=\nc: !custom 5\nd: ! 5\ne: !!float 1\nf: 2024-01-02T03:04:05Z\n",
                "a:\tb\tc\t\nd: |\t\n  e\tf\ng: [h,\n\ti]\nj: \"k\\\tl\\'\"\nm: 1\n  \t\nn1: 2\n",
                "a: |+\r\n  one\r\n\r\n  ---\r\n\r\nb: >-\r\n  two\r\n  three\r\n...\r\n--- # note\r\n# nothing\r\n---\r\n\uFEFF"
                        + HEAD + "---\r\n",
                "a: {url: http://x:80/y, b: [c:d], e, f: }\n? g\n: - - h\n",
                "crontab: |\n  0 3 * * * backup",
                "a: >+\r\n  one\r\n  two",
                "a: |-\n  one",
                "a: 1\n---# note\n" + HEAD + "b: one\n---#\n",
                "a: |#c\n  one\nb: >-#c: 'd\n  two |#three\nc: x|#y\nd: '>#'\ne: |2+#\n   four\n",
                "a: one\n  \ttwo\n\n \t three\nb: 'x\n \ty'\nc: [d,\n \te\n \tf]\ng: |\n  all:\n  \tmake\n",
            })
    void syntaxMeansWhatItMeansToKubectl(String body) {
        assertThat(read(HEAD + body)).isEqualTo(sources.asKubectlReads(HEAD + body));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a: .inf",
                "a:\n\tb: c",
                "~: a",
                "a:\n  b: 1\n \tc: 2",
                "a:\n  - b\n \t- c",
                "a: {{ .Values.a }}",
                "a: *b",
                "a: \"\\/\"",
                "<<: text",
                "a: !!int b"
            })
    void whatKubectlRefusesIsRefused(String body) {
        sources.kubectl(HEAD + body, "label", "--local", "-f", "-", "a=b", "-o", "json")
                .failed();
        assertThatThrownBy(() -> read(HEAD + body)).isInstanceOf(UserError.class);
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "KUBESSA_CORPUS",
            matches = ".+",
            disabledReason = "KUBESSA_CORPUS is not set")
    void realManifestsReadAndPrintAsInKubectl() {
        String text = Scratch.read(Path.of(System.getenv("KUBESSA_CORPUS"), "argo-cd/install.yaml"));
        List<Json> theirs = sources.asKubectlReads(text);
        assertThat(theirs).isNotEmpty();
        assertThat(read(text).equals(theirs)).as("read alike").isTrue();
        String printed = theirs.stream().map(YamlText::print).collect(joining("---\n"));
        assertThat(sources.asKubectlReads(printed).equals(theirs))
                .as("printed alike")
                .isTrue();
    }

    private static Stream<String> words(long seed, int longest, String... pieces) {
        var random = new Random(seed);
        return Stream.generate(() -> random.ints(1 + random.nextInt(longest), 0, pieces.length)
                        .mapToObj(i -> pieces[i])
                        .collect(joining()))
                .distinct()
                .limit(20_000);
    }

    /** Pulumi carries each number as a double. */
    private static Object asCarried(Json value) {
        return value instanceof Json.Num number ? (Object) number.value().doubleValue() : value;
    }

    private static List<Json> read(String text) {
        return YamlText.read(text, "sample").stream()
                .map(YamlText.Document::value)
                .toList();
    }
}
