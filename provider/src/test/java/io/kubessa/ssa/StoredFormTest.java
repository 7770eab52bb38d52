package io.kubessa.ssa;

import static io.kubessa.common.Literals.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredFormTest {
    @ParameterizedTest(name = "{0} as {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            {cpu: 1000m}     | {cpu: '1'}            | true
            {cpu: 0.5}       | {cpu: 500m}           | true
            {memory: 0.5Gi}  | {memory: 512Mi}       | true
            {memory: 1e3}    | {memory: 1k}          | true
            {memory: 1G}     | {memory: 1Gi}         | false
            {a: false, b: []} | {}                   | true
            {a: true}        | {}                    | false
            {l: [{a: 1}]}    | {l: [{a: 1, b: 2}]}   | true
            {l: [a]}         | {l: [a, b]}           | false
            """)
    void theServersSpellingIsNoDifference(String declared, String stored, boolean reflects) {
        assertThat(StoredForm.reflects(json(stored), json(declared))).isEqualTo(reflects);
    }
}
