package io.kubessa.secrets;

import static io.kubessa.common.Literals.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
