package io.kubessa.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KustomizeOutputTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Error: unknown field "db"                            | Error: unknown field "db"
            Error: unknown field "db-password"                   | Error: unknown field [hidden]
            Error: a new complaint about {db: hunter2}           | Error: [hidden]
            Error: x9 db x9: permission denied                   | Error: [hidden] permission denied
            hunter2                                              | [hidden]
            Error: yaml: line 12: did not find expected hunter2  | Error: yaml: line 12: did not find expected [hidden]
            """)
    void keepsKnownPhrasesAndTheNamesThatAdjoinThem(String said, String shown) {
        assertThat(firstLine(said)).isEqualTo(shown);
    }

    @Property(seed = "1")
    void showsNoneOfAnUnknownValueWhateverStandsAroundIt(
            @ForAll @StringLength(max = 8) @Chars({'"', '\'', '[', ']', ':', ' ', '\n', '/', '\\', 'd', 'b'})
                    String around) {
        String said = "Error: accumulating resources" + around + "Zq7" + around + "no such file or directory";

        assertThat(KustomizeOutput.withoutSecrets(said, () -> List.of("db"))).doesNotContain("Z", "q", "7");
    }

    private static String firstLine(String said) {
        return KustomizeOutput.withoutSecrets(said, () -> List.of("db"))
                .lines()
                .findFirst()
                .orElseThrow();
    }
}
