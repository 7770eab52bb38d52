package io.kubessa.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(textBlock = """
            9007199254740992,       true
            9007199254740993,       false
            9007199254740994,       true
            -9007199254740993,      false
            4611686018427387904,    true
            9223372036854775807,    false
            -9223372036854775808,   false
            0.12345678901234567890, true
            1e30,                   true
            1e999,                  false
            123456789012345678901234567890, false
            """)
    void onlyAnIntegerThatADoubleWouldRoundIsInexact(BigDecimal number, boolean exact) {
        assertThat(Numbers.isExact(number)).isEqualTo(exact);
    }

    @Property(seed = "1")
    void anIntegerIsExactJustIfItComesBackFromADouble(@ForAll long number) {
        var rounded = new BigDecimal((double) (number / 2));
        assertThat(Numbers.isExact(rounded)).isTrue();
        assertThat(Numbers.fromDouble(rounded.doubleValue())).isEqualByComparingTo(rounded);
        assertThat(Numbers.isExact(BigDecimal.valueOf(number / 2))).isEqualTo(rounded.longValue() == number / 2);
    }

    @Test
    void aPathEndsWhereASecretBegins() {
        Json.Obj inexact = JsonText.parse("{\"list\": [1, 9007199254740993]}").asObj();
        assertThat(Numbers.inexactIn(inexact.with("hidden", Json.secret(inexact))))
                .map(FieldPath::toString)
                .containsExactly("list[1]", "hidden");
    }
}
