package io.kubessa.ssa;

import static io.kubessa.common.Literals.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class FieldSetTest {
    @Test
    void onlyWhatWasDeclaredIsKeptAndNeverAMapItself() {
        FieldSet written = FieldSet.parse(json("""
                {f:labels: {.: {}, f:a: {}, f:b: {}}, f:replicas: {}, f:strategy: {f:type: {}},
                 f:ports: {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, f:port: {}, f:protocol: {}}}}"""));

        assertThat(written.declaredIn(json("{labels: {a: x}, strategy: {}, ports: [{port: 80}]}"))
                        .toJson())
                .isEqualTo(
                        json(
                                "{f:labels: {f:a: {}}, f:ports: {'k:{\"port\":80,\"protocol\":\"TCP\"}': {.: {}, f:port: {}}}}"));
    }

    @Property(seed = "1")
    void aSetReadsBackFromFieldsV1(@ForAll("paths") List<FieldPath> paths) {
        FieldSet set = setOf(paths);

        assertThat(FieldSet.parse(JsonText.parse(JsonText.print(set.toJson())))).isEqualTo(set);
        assertThat(paths).allMatch(path -> set.at(path).member());
    }

    @Property(seed = "1")
    void removingAPathRemovesJustWhatLiesWithinIt(@ForAll("paths") List<FieldPath> paths) {
        FieldSet rest = setOf(paths).without(paths.get(0));

        assertThat(paths).allMatch(path -> rest.at(path).member() != path.isWithin(paths.get(0)));
        assertThat(setOf(paths).containsAll(rest)).isTrue();
        assertThat(rest.containsAll(setOf(paths))).isFalse();
    }

    @Provide
    Arbitrary<List<FieldPath>> paths() {
        Arbitrary<String> text = Arbitraries.strings().withChars("a.:\"\\é").ofMaxLength(2);
        Arbitrary<Step> steps = Arbitraries.oneOf(
                text.map(Step.Field::new),
                text.map(name -> new Step.Keyed(Obj.EMPTY.with("name", name).with("port", Json.of(80)))),
                text.map(value -> new Step.Member(Json.of(value))));
        return steps.list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(FieldPath::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    private static FieldSet setOf(List<FieldPath> paths) {
        return paths.stream().map(FieldSet::of).reduce(FieldSet.EMPTY, FieldSet::union);
    }
}
