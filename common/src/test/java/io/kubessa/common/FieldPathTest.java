package io.kubessa.common;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldPathTest {
    @ParameterizedTest(name = "{0} within {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            spec.replicas             | spec.replicas      | true
            spec.ports[0].name        | spec.ports[*]      | true
            spec.ports[0].name        | spec.*[0]          | true
            metadata.labels["a.b/c"]  | ["metadata"].labels | true
            spec.clusterIPs           | spec.clusterIP     | false
            spec                      | spec.replicas      | false
            metadata.labels["a.b"]    | metadata.labels.a  | false
            """)
    void matchesWholeSteps(String path, String pattern, boolean expected) {
        assertThat(path(path).isWithin(path(pattern))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a..b", "a[", "a[b]", "a[-1]", "a[\"b]", "a.", "a[0]b"})
    void refusesWhatIsNoPath(String text) {
        assertThat(FieldPath.parse(text)).isEmpty();
    }

    @Test
    void aKeyMatchesAnEntryThatLeavesItsProtocolToTheDefault() {
        List<Json> ports = json("[{port: 53, protocol: UDP}, {port: 53}]").items();

        assertThat(new Step.Keyed(object("{port: 53, protocol: TCP}")).indexIn(ports))
                .isEqualTo(1);
        assertThat(new Step.Keyed(object("{port: 53, protocol: UDP}")).indexIn(ports))
                .isEqualTo(0);
        assertThat(new Step.Keyed(object("{port: 53, protocol: SCTP}")).indexIn(ports))
                .isEqualTo(-1);
    }

    @Test
    void aPointerKeepsSlashesAndTildesInTheKey() {
        assertThat(FieldPath.LABELS.child("a/b~c").pointerIn(Obj.EMPTY)).isEqualTo("/metadata/labels/a~1b~0c");
    }

    @Property(seed = "1")
    void aPathReadsBackFromItsText(@ForAll("paths") FieldPath path) {
        assertThat(FieldPath.parse(path.toString())).contains(path);
    }

    @Property(seed = "1")
    void anyTextIsAPathOrRefused(@ForAll("noise") String text) {
        FieldPath.parse(text).ifPresent(path -> assertThat(path.size()).isBetween(1, text.length()));
    }

    @Provide
    Arbitrary<FieldPath> paths() {
        // Pulumi's syntax has no way to write a key that is "*" or ends in a backslash.
        Arbitrary<Step> fields = noise().filter(name -> !name.equals("*") && !name.endsWith("\\"))
                .map(Step.Field::new);
        return Arbitraries.oneOf(
                        fields,
                        Arbitraries.integers().between(0, 99).map(Step.Index::new),
                        Arbitraries.just(new Step.Any()))
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(FieldPath::new);
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.strings().withChars("ab0.[]\"\\*/- é").ofMaxLength(8);
    }

    private static FieldPath path(String text) {
        return FieldPath.parse(text).orElseThrow();
    }

    private static Json json(String yaml) {
        return YamlText.read(yaml, "test").get(0).value();
    }

    private static Obj object(String yaml) {
        return json(yaml).asObj();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spec.containers[name=app].env[name=A].value",
                "ports[containerPort=80,protocol=TCP]",
                "mounts[mountPath=/a,b/c.d][0]",
                "finalizers[=\"a.io/b]\"]",
                "data[\"a[b=c]\"].x[*]",
                "codes[=404]"
            })
    void readsKeysAsAPreviewPrintsThem(String text) {
        assertThat(FieldPath.parseWithKeys(text).orElseThrow()).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[name=app]", "a[name=app", "a[name=app]b", "a[=nope]", "a[name]"})
    void refusesKeysThatAreCutShort(String text) {
        assertThat(FieldPath.parseWithKeys(text)).isEmpty();
    }
}
