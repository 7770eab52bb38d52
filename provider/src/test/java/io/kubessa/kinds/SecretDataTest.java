package io.kubessa.kinds;

import static io.kubessa.common.Literals.object;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretDataTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            v1 Secret              | {data: {a: x}, type: t}            | data
            v1 Secret              | {stringdata: {a: x}}               | stringdata
            v1 Secret              | {spec: {stringData: {a: x}}}       | spec
            v1 Secret              | {metadata: {name: s, data: {a: x}}} | metadata.data
            v1 secret              | {stringData: {a: x}}               | stringData
            v1 Secert              | {data: {a: x}}                     | data
            apps/v1 Secret         | {data: {a: x}}                     | data
            example.com/v1 Widget  | {StringData: {a: x}, data: {a: x}} | StringData
            example.com/v1 Secret  | {spec: {a: x}}                     | ''
            v1 ConfigMap           | {data: {a: x}}                     | ''
            """)
    void contentsAreMarkedEvenWhereTheyAreMisspelt(String type, String yaml, String secret) {
        Obj object = object(yaml).with("apiVersion", type.split(" ")[0]).with("kind", type.split(" ")[1]);

        assertThat(secretPaths(SecretData.mark(object))).isEqualTo(secret);
    }

    @Test
    void anAnnotationThatMayHoldACopyIsMarkedUnlessTheProgramDeclaresIt() {
        String encoded = "H4sI".repeat(16);
        Obj live = object(
                "{apiVersion: v1, kind: Secret, data: {a: aHVudGVyMmh1bnRlcjI=}, metadata: {annotations: {encoded: %s, quoted: was hunter2hunter2, declared: %1$s, short: note}}}"
                        .formatted(encoded));

        assertThat(secretPaths(SecretData.markWithCopies(
                        live, object("{metadata: {annotations: {declared: %s}}}".formatted(encoded)))))
                .isEqualTo("data metadata.annotations.encoded metadata.annotations.quoted");
    }

    private static String secretPaths(Obj object) {
        return FieldPath.allWhere(object, Secret.class::isInstance).stream()
                .map(FieldPath::toString)
                .collect(joining(" "));
    }
}
