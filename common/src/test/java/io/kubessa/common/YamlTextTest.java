package io.kubessa.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kubessa.common.YamlText.Document;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class YamlTextTest {
    private static final String CLEAN = "a: größe 😀\nb: |\n  one\n  two\n---\nc: 1\n";

    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yes              | true
            Off              | false
            y                | true
            yEs              | "yEs"
            'yes'            | "yes"
            0644             | 420
            0o644            | 420
            0x1F             | 31
            0b11             | 3
            089              | 89
            1_000            | 1000
            1e3              | 1000
            +5               | 5
            .5               | 0.5
            1.10             | 1.1
            1e999            | "1e999"
            12:30            | "12:30"
            2024-01-02       | "2024-01-02"
            =                | "="
            9007199254740993 | 9007199254740993
            ~                | null
            !!str 5          | "5"
            !!int "5"        | 5
            !!binary aGk=    | "hi"
            !custom 5        | "5"
            "it\\'s"         | "it's"
            {on: 1, 0x10: 2} | {"true":1,"16":2}
            {a: 1, a: 2}     | {"a":2}
            """)
    void readsValuesAsKubectlDoes(String written, String json) {
        assertThat(only("key: " + written).get("key")).isEqualTo(JsonText.parse(json));
    }

    @Test
    void aMergeOverwritesTheKeysAboveItButNotThoseBelow() {
        Json value = only("""
                one: &one {a: 1, b: 1}
                two: &two {a: 2, c: 2}
                merged: {a: 0, <<: [*one, *two], b: 3}
                """);
        assertThat(value.get("merged")).isEqualTo(JsonText.parse("{\"a\":1,\"b\":3,\"c\":2}"));
    }

    @Test
    void skipsEmptyDocumentsAndTellsWhereTheOthersStart() {
        var documents = YamlText.read("# note\n---\n--- # note\na: |\n  ---\n...\n---\n\nb: 2\n---\n", "f");
        assertThat(documents).extracting(Document::line).containsExactly(4, 9);
        assertThat(documents.get(0).value().text("a")).isEqualTo("---\n");
    }

    @Test
    void tabsSeparateTokensAndStayInsideValues() {
        assertThat(only("a:\tb\tc\t\nd: |\t\n  e\tf\t\n"))
                .isEqualTo(JsonText.parse("{\"a\":\"b\\tc\",\"d\":\"e\\tf\\t\\n\"}"));
    }

    @Test
    void readsJsonObjectsInARow() {
        assertThat(values("{\n\t\"a\": \"x\\/y\"\n}\n{\"b\": 2}"))
                .containsExactly(JsonText.parse("{\"a\":\"x/y\"}"), JsonText.parse("{\"b\":2}"));
    }

    @Test
    void readsJsonWithATrailingCommaAsYaml() {
        assertThat(only("{\"a\": 1,} # note")).isEqualTo(JsonText.parse("{\"a\":1}"));
    }

    static Stream<byte[]> savedOtherwise() {
        return Stream.of(
                CLEAN.replace("\n", "\r\n").getBytes(UTF_8),
                CLEAN.replace("\n", "\r").getBytes(UTF_8),
                ("\uFEFF" + CLEAN.replace("---\n", "---\n\uFEFF")).getBytes(UTF_8),
                ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(UTF_16LE),
                ("\uFEFF" + CLEAN).getBytes(UTF_16BE));
    }

    @ParameterizedTest
    @MethodSource("savedOtherwise")
    void lineEndsAndEncodingsChangeNothing(byte[] file) {
        assertThat(YamlText.read(YamlFile.decode(file, "f"), "f")).isEqualTo(YamlText.read(CLEAN, "f"));
    }

    @Test
    void bytesThatAreNotUtf8AreRefusedWithTheirLine() {
        assertThatThrownBy(() -> YamlFile.decode("a: 1\nb: café\n".getBytes(ISO_8859_1), "f"))
                .hasMessage("f:2: the text is not valid UTF-8. Save the file as UTF-8.");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("a:\n\tb: hunter2\n", 2, "a tab indents"),
                arguments("a:\n  b: 1\n \tc: hunter2\n", 3, "a tab indents"),
                arguments("a:\n\u00A0\u00A0b: hunter2\n", 2, "no-break"),
                arguments("a: 1\nb: \"hunter2\nc: 3\n", 2, "never closed"),
                arguments("a: [hunter2\nb: 2\n", 1, "not closed"),
                arguments("a: 1\nhunter2\nc: 3\n", 2, "lacks its colon"),
                arguments("a: hunter2: x\n", 1, "quote a value"),
                arguments("a: \"C:\\hunter2\"\n", 1, "backslash"),
                arguments("a:\u00A0hunter2\nb: 2\n", 1, "no-break"),
                arguments("```yaml\na: hunter2\n```\n", 1, "Markdown"),
                arguments("// hunter2\n{\n\"a\": 1}\n", 3, "makes no comment"),
                arguments("a: @hunter2\n", 1, "reserves"),
                arguments("a: *hunter2\n", 1, "alias"),
                arguments("a: &hunter2 [*hunter2]\n", 1, "alias"),
                arguments("a: &x 1\n---\nb: *x\n", 3, "alias"),
                arguments("a: !!int hunter2\n", 1, "!!int"),
                arguments("a: !hunter2!x y\n", 1, "not valid YAML"),
                arguments("a: .inf\n", 1, "infinity"),
                arguments("a: 1\nb: {{ .Values.hunter2 }}\n", 2, "template"),
                arguments("{{- if .Values.hunter2 }}\na: 1\n{{- end }}\n", 1, "template"),
                arguments("a: 1\n<<<<<<< HEAD\nb: hunter2\n=======\nb: 2\n>>>>>>> x\n", 2, "merge conflict"),
                arguments("a\0:\0 \0", 1, "UTF-16"),
                arguments("a: 1\nb: hunter2\u001B\n", 2, "U+001B"),
                arguments("{\n\"a\": hunter2\n\"b\": 2}", 2, "not valid JSON"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("faults")
    void anErrorGivesLineAndCauseAndQuotesNothing(String text, int line, String cause) {
        assertThatThrownBy(() -> YamlText.read(text, "f"))
                .isInstanceOf(UserError.class)
                .hasMessageStartingWith("f:" + line + ": ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void nestingIsReadUpToTheLimitAndRefusedBeyond() {
        assertThat(values("[".repeat(200) + "]".repeat(200))).hasSize(1);
        assertThatThrownBy(() -> values("[".repeat(100_000))).hasMessageContaining("limit of 200 levels");
        assertThatThrownBy(() -> values("{\"a\":".repeat(100_000))).hasMessageContaining("limit of 200 levels");
    }

    @Test
    void aliasesCannotNestDeeperThanTheLimit() {
        String deep = "[".repeat(150) + "%s" + "]".repeat(150);
        assertThatThrownBy(() -> values("a: &a " + deep.formatted("1") + "\nb: " + deep.formatted("*a")))
                .hasMessageContaining("f:2: nested deeper");
    }

    @Test
    void thousandsOfAliasesAreReadButAnExplosionIsRefused() {
        assertThat(only("a: &a {b: c}\nd: [" + "*a,".repeat(10_000) + "]")
                        .get("d")
                        .items())
                .hasSize(10_000);
        var bomb = new StringBuilder("a0: &a0 x\n");
        for (int i = 1; i < 30; i++) {
            bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
        }
        assertThatThrownBy(() -> values(bomb.toString())).hasMessageContaining("aliases expand to more than the limit");
    }

    @Test
    void tooManyTinyValuesAreRefused() {
        assertThatThrownBy(() -> values("- ~\n".repeat(YamlText.MAX_VALUES)))
                .hasMessageContaining("more keys and values than the limit");
    }

    @Test
    void aScalarOfManyMegabytesIsRead() {
        assertThat(only("a: " + "x".repeat(20 << 20)).text("a")).hasSize(20 << 20);
    }

    @Test
    void aSourceOverTheSizeLimitIsRefused() {
        assertThatThrownBy(() -> YamlFile.bytes(new ByteArrayInputStream(new byte[YamlText.MAX_BYTES + 1]), "f"))
                .hasMessageContaining("f: larger than the limit of 128 MiB");
    }

    @Test
    void printsBlockStyleAndQuotesWhatWouldReadAsSomethingElse() {
        Json value = JsonText.parse(
                "{\"on\":\"0644\",\"list\":[1,{},[]],\"text\":\"a\\nb\\n\",\"none\":null,\"size\":\"1Gi\"}");
        assertThat(YamlText.print(value)).isEqualTo("""
                "on": "0644"
                list:
                - 1
                - {}
                - []
                text: |
                  a
                  b
                none: null
                size: 1Gi
                """);
    }

    private static List<Json> values(String text) {
        return YamlText.read(text, "f").stream().map(Document::value).toList();
    }

    private static Json only(String text) {
        assertThat(values(text)).hasSize(1);
        return values(text).get(0);
    }
}
