package io.kubessa.planner;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static io.kubessa.common.Literals.path;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.FieldPreserver;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionsTest {
    private static final String KEYED = "{f:env: {'k:{\"name\":\"A\"}': {.: {}, f:name: {}, f:value: {}}}, f:args: {}}";

    @ParameterizedTest(name = "{0}, program changed: {1}, force: {2}, {3}: {4}")
    @CsvSource(textBlock = """
            MANAGER, true,  true,  RESTORE, APPLY
            MANAGER, false, true,  REPORT,  APPLY
            PERSON,  false, false, RESTORE, APPLY
            PERSON,  true,  false, RESTORE, APPLY
            PERSON,  false, false, REPORT,  LEAVE
            PERSON,  true,  false, REPORT,  FAIL
            PERSON,  false, false, IGNORE,  LEAVE
            MANAGER, false, false, RESTORE, LEAVE
            MANAGER, true,  false, RESTORE, FAIL
            NONE,    true,  false, REPORT,  APPLY
            """)
    void whenSomeoneElseChangedAField(
            DriftRule.ChangedBy changedBy,
            boolean programChanged,
            boolean force,
            DriftPolicy policy,
            DriftRule.Action action) {
        assertThat(DriftRule.decide(changedBy, programChanged, force, policy)).isEqualTo(action);
    }

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', textBlock = """
            {env: [{name: A, value: a}]}          | {env: [{name: B}, {name: A, value: b}]} | env[name=B] env[name=A].value
            {env: [{name: A}, {name: B}]}         | {env: [{name: B}, {name: A}]}           | env
            {env: [{name: A}, {name: A, value: b}]} | {env: [{name: A, value: b}]}          | env[0]
            {args: [a, b, c]}                     | {args: [x, a, b, c]}                    | args[0]
            {}                                    | {data: {a: b, c: d}}                    | data.a data.c
            {metadata: {generation: 1, labels: {holder.kubessa.io/x: y}}} | {metadata: {generation: 2}} | ''
            """)
    void differencesAreNamedAsTheServerNamesThem(String live, String result, String paths) {
        assertThat(Differ.between(object(live), object(result), FieldSet.parse(json(KEYED))).stream()
                        .map(change -> change.path().toString())
                        .collect(joining(" ")))
                .isEqualTo(paths);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a map goes with its unowned keys | {m: {a: 1, b: 2}} | {f:m: {f:a: {}}} | {}               | {}          | {}
            a map stays for another's key    | {m: {a: 1, b: 2}} | {f:m: {f:a: {}}} | {f:m: {f:b: {}}} | {}          | {m: {b: 2}}
            a shared field stays             | {a: 1}            | {f:a: {}}        | {f:a: {}}        | {}          | {a: 1}
            a list that is one value is replaced | {l: [1, 2]}   | {f:l: {}}        | {}               | {l: [3]}    | {l: [3]}
            an entry goes whole | {l: [{name: A, x: 1}]} | {f:l: {'k:{"name":"A"}': {.: {}}}} | {f:l: {'k:{"name":"A"}': {f:x: {}}}} | {l: []} | {l: []}
            others' entries keep their place | {l: [{name: T}, {name: A}]} | {f:l: {'k:{"name":"A"}': {.: {}}}} | {f:l: {'k:{"name":"T"}': {.: {}}}} | {l: [{name: B}, {name: A}]} | {l: [{name: T}, {name: B}, {name: A}]}
            """)
    void aLocalApplyPrunesAndMergesLikeTheServer(
            String rule, String live, String ours, String theirs, String body, String result) {
        Ownership ownership = ownership(ours, theirs);
        assertThat(LocalApply.apply(object(live), ownership, object(body), ownership.all()))
                .isEqualTo(object(result));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ours is sent as it is live | a       | {a: 5}          | {f:a: {}}        | {}               | {a: 2}            | {a: 5}
            another's is left out      | a       | {a: 5}          | {}               | {f:a: {}}        | {a: 2}            | {}
            gone stays gone            | a       | {}              | {}               | {}               | {a: 2}            | {}
            a map keeps just our keys  | m.*     | {m: {a: 1, b: 2}} | {f:m: {f:a: {}}} | {f:m: {f:b: {}}} | {m: {a: 9, b: 9}} | {m: {a: 1}}
            inside one value           | l[*].a  | {l: [{a: 5, b: 1}]} | {}           | {f:l: {}}        | {l: [{a: 2, b: 2}]} | {l: [{a: 5, b: 2}]}
            a new entry is sent whole  | l[*].a  | {l: []}         | {f:l: {}}        | {}               | {l: [{a: 2}]}     | {l: [{a: 2}]}
            """)
    void anIgnoredPathIsPinnedToWhatIsLive(
            String rule, String ignored, String live, String ours, String theirs, String body, String sent) {
        Obj preserved = new FieldPreserver(object(live), ownership(ours, theirs))
                .preserve(object(body), List.of(path(ignored)));
        assertThat(preserved.without("apiVersion", "kind", "metadata")).isEqualTo(object(sent));
    }

    @ParameterizedTest(name = "{0} with {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            apps/v1 Deployment | {resourceVersion: '1', labels: {a: b}}      | true
            apps/v1 Deployment | {labels: {a: b, theirs: c}}                 | true
            apps/v1 Deployment | {labels: {a: changed}}                      | false
            apps/v1 Deployment | {generation: 2}                             | false
            apps/v1 Deployment | {managedFields: []}                         | false
            apps/v1 Deployment | {resourceVersion: '1', uid: other}          | false
            apps/v1 Deployment | {resourceVersion: '1', deletionTimestamp: t} | false
            example.com/v1 Widget | {}                                       | true
            v1 ConfigMap       | {}                                          | false
            """)
    void metadataProvesThatNothingOfOursMoved(String kind, String later, boolean settled) {
        Obj metadata = object(
                "{uid: u, resourceVersion: '1', generation: 1, labels: {a: b}, managedFields: [{manager: us, operation: Apply, fieldsV1: {f:metadata: {f:labels: {f:a: {}}}}}]}");
        Obj earlier = Obj.EMPTY
                .with("apiVersion", kind.split(" ")[0])
                .with("kind", kind.split(" ")[1])
                .with("metadata", metadata);
        var now = new LinkedHashMap<>(metadata.with("resourceVersion", "2").fields());
        now.putAll(object(later).fields());

        assertThat(UnchangedCheck.isUnchangedBetween(earlier, earlier.with("metadata", new Obj(now)), "us"))
                .isEqualTo(settled);
    }

    private static Ownership ownership(String ours, String theirs) {
        return new Ownership(
                "us",
                FieldSet.parse(json(ours)),
                List.of(Owner.applying("them", "v1", FieldSet.parse(json(theirs)))),
                List.of());
    }
}
