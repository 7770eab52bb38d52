package io.kubessa.common;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class YamlPropertiesTest {
    /** Strings made of the pieces that mean something in YAML. */
    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "0", "1", "8", "0x", "0o", "0b", "e", "_", ".", "-", "+", ":", ": ", " ", "  ", "\n", "\r",
                        "\t", "#", "'", "\"", "\\", "y", "no", "null", "~", ".inf", "<<", "=", "---", "...", "[", "]",
                        "{", "}", ",", "&a", "*a", "!", "!!", "|", ">", "%", "?", "é", "😀", "\u00A0", "\u0085",
                        "\u2028", "\uFEFF", "\u0007", "\0", "word")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 20_000)
    void aStringReadsBackAsPrintedWhereverItStands(@ForAll("awkward") String text) {
        Json string = Json.of(text);
        assertReadsBack(Obj.EMPTY
                .with("value", string)
                .with(text, new Json.Arr(List.of(string, Obj.EMPTY.with(text, string)))));
    }

    @Property(seed = "2")
    void anIntegerIsTheSameInEachRadix(@ForAll long number) {
        String sign = number < 0 ? "-" : "";
        var size = BigDecimal.valueOf(number).toBigInteger().abs();
        for (String written :
                List.of(size.toString(), "0x" + size.toString(16), "0" + size.toString(8), "0b" + size.toString(2))) {
            assertThat(YamlScalars.resolve(sign + written)).isEqualTo(Json.of(number));
        }
    }

    @Property(seed = "3")
    void aFractionReadsBackAsPrinted(@ForAll double number) {
        Json printed = Obj.EMPTY.with("n", new Json.Num(BigDecimal.valueOf(number)));
        assertThat(Double.parseDouble(YamlText.read(YamlText.print(printed), "f")
                        .get(0)
                        .value()
                        .text("n")))
                .isEqualTo(number);
    }

    @Property(seed = "4", tries = 20_000)
    void anyTextIsReadOrRefusedWithItsLine(@ForAll("awkward") String first, @ForAll("awkward") String second) {
        try {
            assertThat(YamlText.read(first + "a: " + second, "f")).allMatch(document -> document.line() > 0);
        } catch (UserError e) {
            assertThat(e).hasMessageMatching("f:[1-9][0-9]*: .*").hasMessageNotContaining("word");
        }
    }

    private static void assertReadsBack(Json value) {
        assertThat(YamlText.read(YamlText.print(value), "f"))
                .extracting(YamlText.Document::value)
                .containsExactly(value);
    }
}
