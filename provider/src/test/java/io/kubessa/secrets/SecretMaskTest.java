package io.kubessa.secrets;

import static io.kubessa.common.Literals.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SecretMaskTest {
    @ParameterizedTest(name = "{0} in {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hunter2222       | x-hunter2222y              | x-[secret]y
            hunter2222       | got aHVudGVyMjIyMg== here  | got [secret] here
            aHVudGVyMjIyMg== | got hunter2222             | got [secret]
            say "hi" <b>     | Invalid: "say \\"hi\\" <b>" | Invalid: "[secret]"
            root             | user root, not rootless    | user [secret], not rootless
            1                | 1 of 3 ready               | 1 of 3 ready
            1                | Invalid value: 1: too low  | Invalid value: [secret]: too low
            """)
    void masksEveryFormOfASecretAndLittleElse(String secret, String text, String masked) {
        var mask = new SecretMask();
        mask.learn(secret);
        assertThat(mask.apply(text)).isEqualTo(masked);
    }

    @ParameterizedTest(name = "{0} in {1}")
    @MethodSource("quotations")
    void masksASecretHoweverItIsQuoted(String secret, String text, String masked) {
        var mask = new SecretMask();
        mask.learn(secret);

        assertThat(mask.apply(text)).isEqualTo(masked);
    }

    static Stream<Arguments> quotations() {
        return Stream.of(
                arguments("hunter2\u00A0", "Invalid value: \"hunter2\\u00a0\"", "Invalid value: \"[secret]\\u00a0\""),
                arguments(
                        "hun\u00A0ter2",
                        "got 'hun\\xa0ter2', hun\\xc2\\xa0ter2, hun\\_ter2",
                        "got '[secret]', [secret], [secret]"),
                arguments("a\u001Bb\u007Fc-d-e-f", "got \\\"a\\\\x1bb\\\\x7fc-d-e-f\\\"", "got \\\"[secret]\\\""),
                arguments("p\u00E4ss w/rd", "GET /?p=p%C3%A4ss+w%2Frd&q", "GET /?p=[secret]&q"),
                arguments("it's <mine>", "'it''s <mine>' it&#39;s \\u0026lt;mine&gt;", "'[secret]' [secret]"),
                arguments("key\uD83D\uDE00word", "key\\U0001f600word key\\ud83d\\ude00word", "[secret] [secret]"),
                arguments("a: 1\nb: 2\n", "value: |\n  a: 1\n  b: 2\nnext", "value: |\n  [secret]\nnext"),
                arguments("say \"hunter2\"", "value: \"say \\\"hunter2\\\"\": bad", "value: \"[secret]\": bad"),
                arguments("not-for-you", "C:\\not-for-you", "C:\\[secret]"),
                arguments("root", "one\\nroot\\nrootless", "one\\n[secret]\\nrootless"));
    }

    @Property(seed = "1")
    void masksASecretUnderAnyNestOfQuotations(
            @ForAll
                    @StringLength(max = 12)
                    @Chars({
                        'a', 'n', 'u', '4', '\\', '"', '\'', '%', '&', '<', ' ', '+', '\n', '\u00A0', '\u00E9',
                        '\u0007', '\u2028'
                    })
                    String middle,
            @ForAll @Size(max = 5) List<@IntRange(max = 3) Integer> quotations) {
        String text = "HEAD" + middle + "TAIL";
        var mask = new SecretMask();
        mask.learn(text);
        for (int quotation : quotations) {
            text = switch (quotation) {
                case 0 -> JsonText.print(Json.of(text));
                case 1 -> URLEncoder.encode(text, UTF_8);
                case 2 -> text.replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#39;");
                default ->
                    text.replace("\\", "\\\\")
                            .chars()
                            .mapToObj(c ->
                                    c < ' ' || c > '~' || c == '&' ? "\\u%04x".formatted(c) : Character.toString(c))
                            .collect(joining());
            };
        }

        assertThat(mask.apply(text)).doesNotContain("HEAD", "TAIL");
        assertThat(mask.isRevealedBy(text)).isTrue();
    }

    @Test
    void masksALongValueWholeOrCutShortAndNoLineThatOnlyResemblesIt() {
        String value = IntStream.range(0, 7000)
                .mapToObj(i -> "the same start, then " + i + ";\n")
                .collect(joining());
        var mask = new SecretMask();
        mask.learn(value);

        assertThat(mask.apply("got " + JsonText.print(Json.of(value)))).isEqualTo("got \"[secret]\\n\"");
        assertThat(mask.apply("the same start, then 6999; the same start, then 7000;"))
                .isEqualTo("[secret] the same start, then 7000;");
        assertThat(mask.apply(Base64.getEncoder()
                                .encodeToString(value.getBytes(UTF_8))
                                .substring(0, 126) + "..."))
                .isEqualTo("[secret]...");
    }

    @Test
    void masksOverlappingSecretsAndSingleLinesOfALongOne() {
        var mask = new SecretMask();
        mask.learn(
                json(
                        "{a: '!abcdefgh1234', b: ['!1234ijklmnop', plain-neighbour], c: \"!first line of key\\nsecond line of key\"}"));

        assertThat(mask.apply("abcdefgh1234ijklmnop plain-neighbour; second line of key"))
                .isEqualTo("[secret] plain-neighbour; [secret]");
    }

    @ParameterizedTest(name = "{0} onto {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {a: '!x', b: y}          | {a: other, b: y}                     | {a: '!other', b: y}
            [{name: n, value: '!x'}] | [{name: injected}, {name: n, value: x}] | [{name: injected}, {name: n, value: '!x'}]
            [a, '!x']                | [a, x]                               | [a, '!x']
            """)
    void marksFollowAValueToWhereTheServerPutIt(String template, String value, String marked) {
        assertThat(SecretMarks.copy(json(template), json(value))).isEqualTo(json(marked));
    }

    @Test
    void aListWhoseEntriesCannotBePairedIsSecretAsAWhole() {
        assertThat(SecretMarks.copy(json("['!x']"), json("[added, x]"))).isEqualTo(Json.secret(json("[added, x]")));
    }
}
