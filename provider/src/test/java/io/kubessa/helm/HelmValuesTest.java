package io.kubessa.helm;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelmValuesTest {
    @ParameterizedTest(name = "{1} over {0}")
    @CsvSource(delimiter = '|', textBlock = """
            {a: {b: 1, c: 1}} | {a: {c: 2}} | {a: {b: 1, c: 2}}
            {a: [1, 2]}       | {a: []}     | {a: []}
            {a: {b: 1}}       | {a: ~}      | {a: ~}
            {a: ~}            | {a: {b: 1}} | {a: {b: 1}}
            {a: {b: 1}}       | {a: {}}     | {a: {b: 1}}
            {a: {b: 1}}       | {a: text}   | {a: text}
            """)
    void mapsMergeAndAnythingElseReplaces(String lower, String higher, String merged) {
        assertThat(HelmValues.merge(object(lower), object(higher))).isEqualTo(object(merged));
    }

    @Test
    void whatComesFromASecretMapStaysSecretAndNothingElseBecomesSo() {
        Json merged = HelmValues.merge(object("{db: {host: h}}"), Json.secret(object("{db: {password: p}}")));

        assertThat(FieldPath.allWhere(merged, Secret.class::isInstance))
                .containsExactly(FieldPath.of("db", "password"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"z9Z", "!!!", "пароль", "7"})
    void aStandInIsNeverTheSecret(String secret) {
        Obj given = Obj.EMPTY.with("open", secret).with("hidden", Json.secret(Json.of(secret)));
        Json values = HelmValues.withStandIns(given, HelmValues.secretLeaves(given));

        assertThat(values.text("open")).isEqualTo(secret);
        assertThat(values.text("hidden")).isNotEmpty().isNotEqualTo(secret);
    }
}
