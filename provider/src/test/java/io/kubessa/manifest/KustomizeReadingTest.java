package io.kubessa.manifest;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KustomizeReadingTest {
    static Stream<Arguments> readInPart() {
        return Stream.of(
                arguments("a: 1\n---\nb: 2\n", UTF_16LE, "f:3: the file is UTF-16LE"),
                arguments("---\n# note\n---\nb: 2\n", UTF_16LE, "f:4: the file is UTF-16LE"),
                arguments("a: 1\r---\rb: 2\r", UTF_8, "f:3: lines end in a bare carriage return"),
                arguments("a: 1\n\uFEFF---\nb: 2\n", UTF_8, "f:3: a byte order mark"),
                arguments("a: 1\n...\nb: 2\n", UTF_8, "f:3: the document above has ended"),
                arguments("  a: 1\nb: 2\n", UTF_8, "f:2: the document above has ended"),
                arguments("{\"a\": 1}\n{\"b\": 2}\n", UTF_8, "f:2: Kustomize would drop"),
                arguments("{\"a\": 1}{\"b\": 2}", UTF_8, "f:1: Kustomize would drop"),
                arguments("z: 0\n---\na: 1\n--- {b: 2}", UTF_8, "f:4: Kustomize would drop"));
    }

    @ParameterizedTest
    @MethodSource("readInPart")
    void refusesWhatWouldBeReadInPart(String text, Charset encoding, String message) {
        assertThatThrownBy(() -> KustomizeReading.check(text, encoding, "f")).hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# note\n---\na: 1\n---\n---\n---\nb: |\n  ---\n  ...\n---",
                "---\r\na: 1\r\n--- # note\r\nb: 2\r\n",
                "a: 1\n...\n---\nb: 2\n...\n",
                "{\"a\": 1}\n---\n{\"b\": 2}\n",
                "- {op: remove, path: /a}\n",
                "a: &a [1]\nb: *a\n"
            })
    void acceptsWhatIsReadWhole(String text) {
        assertThatCode(() -> KustomizeReading.check(text, UTF_8, "f")).doesNotThrowAnyException();
    }

    @Test
    void acceptsOneObjectInUtf16AndAnyNumberOfComments() {
        assertThatCode(() -> {
                    KustomizeReading.check("# note\n---\na: 1\n", UTF_16LE, "f");
                    KustomizeReading.check("# note\n".repeat(100_000) + "a: 1\n", UTF_8, "f");
                })
                .doesNotThrowAnyException();
    }
}
