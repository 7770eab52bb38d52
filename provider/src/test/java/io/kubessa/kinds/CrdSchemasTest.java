package io.kubessa.kinds;

import static io.kubessa.common.Literals.object;
import static io.kubessa.common.Literals.path;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrdSchemasTest {
    @ParameterizedTest(name = "{0} properties, {1} deep: {2}")
    @CsvSource({"10, 2, true", "400, 2, true", "600, 2, false", "1, 30, false"})
    void onlyASmallSchemaStaysInTheOutputs(int properties, int depth, boolean stays) {
        Obj schema = Obj.EMPTY;
        for (int i = 0; i < properties; i++) {
            schema = schema.with("p" + i, object("{type: string}"));
        }
        for (int i = 0; i < depth; i++) {
            schema = Obj.EMPTY.with("items", schema);
        }
        FieldPath place = path("spec.versions[0].schema.openAPIV3Schema");
        Obj definition =
                place.set(object("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}"), schema);

        assertThat(place.in(CrdSchemas.omitIfLarge(definition))).isEqualTo(stays ? schema : Json.ABSENT);
        assertThat(place.in(CrdSchemas.omitIfLarge(CrdSchemas.pack(definition))))
                .isEqualTo(stays ? schema : Json.ABSENT);
    }
}
