package io.kubessa.report;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.Literals;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.Change;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.FieldSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangePatchTest {
    private static final ObjectRef WEB = new ObjectRef("example.com/v1", "Widget", "shop", "web");
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");
    private static final String THEIRS = "another-resources-secret";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
{spec: {a: 1}}       | {spec: {a: 2.5}}            | [{op: replace, path: /spec/a, value: 2.5}]
{spec: {}}           | {spec: {m: {a/b~: null}}}   | [{op: add, path: /spec/m, value: {a/b~: null}}]
{spec: {a/b~: 1}}    | {spec: {}}                  | [{op: remove, path: /spec/a~1b~0}]
{spec: {m: {a: 1}}}  | {spec: {}}                  | [{op: remove, path: /spec/m/a}, {op: remove, path: /spec/m}]
{args: [a, c]}       | {args: [a, b, c]}           | [{op: add, path: /args/1, value: b}]
{spec: {a: '!old'}}  | {spec: {a: '!new'}}         | [{op: replace, path: /spec/a, value: '[secret]'}]
{spec: {a: 1}}       | {spec: {a: '?'}}            | [{op: replace, path: /spec/a, value: '[unknown]'}]
{m: {top/secret: 1}, k: '!top/secret'} | {m: {}, k: '!top/secret'} | [{op: remove, path: '/m/[secret]'}]
""")
    void operations(String live, String result, String expected) {
        assertThat(patch(object(live), object(result))).isEqualTo(Literals.json(expected));
    }

    @Property(seed = "1", tries = 500)
    void itLeadsToTheResultAndHoldsNoValueThatStays(@ForAll long seed) {
        var random = new Random(seed);
        Obj live = pod(random);
        Obj result = pod(random);

        String patch = JsonText.print(patch(live, result));

        var mapper = ReportMapper.INSTANCE;
        assertThat(JsonText.parse(JsonPatch.apply(mapper.readTree(patch), mapper.readTree(JsonText.print(live)))
                        .toString()))
                .as(patch)
                .isEqualTo(result);
        assertThat(patch).doesNotContain(THEIRS);
    }

    /** The container "a" always has the variable "a", whose value is not ours to show. */
    private static Obj pod(Random random) {
        return Obj.EMPTY.with(
                "containers",
                Json.array(some(random)
                        .map(container -> Obj.EMPTY
                                .with("name", container)
                                .with(
                                        "args",
                                        random.nextBoolean()
                                                ? Json.ABSENT
                                                : Json.array(random.ints(random.nextInt(5), 0, 3)
                                                        .mapToObj(Json::of)))
                                .with(
                                        "env",
                                        Json.array(some(random)
                                                .map(name -> Obj.EMPTY
                                                        .with("name", name)
                                                        .with(
                                                                "value",
                                                                (container + name).equals("aa")
                                                                        ? THEIRS
                                                                        : "v" + random.nextInt(2))))))));
    }

    private static Stream<String> some(Random random) {
        var names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        return names.stream().filter(name -> name.equals("a") || random.nextBoolean());
    }

    private static Json patch(Obj live, Obj result) {
        Obj shape = Obj.EMPTY.with("f:containers", byName(Obj.EMPTY.with("f:env", byName(Obj.EMPTY))));
        List<Change> changes =
                Differ.between(live.plain().asObj(), result.plain().asObj(), FieldSet.parse(shape)).stream()
                        .map(difference -> Change.of(difference, Change.Cause.PROGRAM))
                        .toList();
        return Json.array(ChangePatch.of(
                changes,
                live.plain().asObj(),
                result.plain().asObj(),
                new Redaction(WEB, List.of(live, result), text -> text))
                .stream());
    }

    private static Obj byName(Obj entry) {
        return new Obj(
                NAMES.stream().collect(Collectors.toMap(name -> "k:{\"name\":\"" + name + "\"}", name -> entry)));
    }
}
