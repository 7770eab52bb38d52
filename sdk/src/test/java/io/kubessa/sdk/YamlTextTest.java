package io.kubessa.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.pulumi.exceptions.RunException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTextTest {
    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [yes, N, On, yEs, 'yes']               | [true,false,true,"yEs","yes"]
            [0644, 0o644, 0x1F, 0b11, 089, -010, 0] | [420,420,31,3,89,-8,0]
            [1_000, 1e3, 1.0, +5, .5, 1.10]        | [1000,1000,1,5,0.5,1.1]
            [12:30, 2024-01-02, =, 1.2.3, 500m, _1] | ["12:30","2024-01-02","=","1.2.3","500m","_1"]
            {a: ~, b: Null, c: , on: 1, 80: x}     | {"a":null,"b":null,"c":null,"true":1,"80":"x"}
            [!!str 5, !!binary aGk=, !!int "5"]    | ["5","hi",5]
            [&a {x: 1, z: 1}, {z: 2, <<: *a}]      | [{"x":1,"z":1},{"z":1,"x":1}]
            [&a {x: 1, z: 1}, {<<: *a, z: 2}]      | [{"x":1,"z":1},{"x":1,"z":2}]
            {<<: [{x: 1}, {x: 2}]}                 | {"x":1}
            """)
    void readsScalarsAsKubectlDoes(String yaml, String json) {
        assertThat(JsonTrees.text(Programs.yaml(yaml))).isEqualTo(json);
    }

    @Test
    void skipsEmptyDocuments() {
        assertThat(JsonTrees.readYaml("---\n# note\n---\na: 1\n---\nb: 2\n---\n"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2: x", "*hunter2", "!hunter2!x", "!!int hunter2"})
    void anErrorGivesTheLineButDoesNotQuoteIt(String password) {
        assertThatThrownBy(() -> JsonTrees.readYaml("a: 1\npassword: " + password + "\n"))
                .hasMessageContaining("yaml:2: ")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesAnAnchorThatContainsItself() {
        assertThatThrownBy(() -> JsonTrees.readYaml("&a [*a]"))
                .hasMessageContaining("names no anchor that is complete");
    }

    @Test
    void refusesInfinityAsKubectlDoes() {
        assertThatThrownBy(() -> Manifest.yaml("limit: .inf"))
                .isInstanceOf(RunException.class)
                .hasMessageContaining("JSON has no infinity");
    }
}
