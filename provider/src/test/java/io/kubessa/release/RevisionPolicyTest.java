package io.kubessa.release;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import io.kubessa.helm.ReleaseRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevisionPolicyTest {
    /** The state and the record start from revision 2 of chart ./a, version 1, with the values {a: b} and the digest d. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nothing changed                   | {}                     | d | {}                      | {}                              | NONE
            an input that renders nothing     | {timeout: 9}           | d | {}                      | {}                              | NONE
            a value                           | {values: {a: c}}       | d | {}                      | {}                              | VALUES
            a null is added                   | {values: {a: b, n: ~}} | d | {}                      | {}                              | VALUES
            the version                       | {version: '2'}         | d | {}                      | {}                              | VERSION
            a template                        | {}                     | e | {}                      | {}                              | CHART
            the same version from a mirror    | {chart: mirror/a}      | d | {}                      | {}                              | UNSURE
            a post-renderer, as before        | {postrender: ./p}      | d | {postrender: ./p}       | {}                              | UNSURE
            a failed revision                 | {}                     | d | {}                      | {info: {status: failed}}        | UNFINISHED
            a pending revision                | {}                     | d | {}                      | {info: {status: pending-upgrade}} | UNFINISHED
            uninstalled with its history      | {}                     | d | {}                      | {info: {status: uninstalled}}   | UNINSTALLED_BY_HAND
            rolled back to other values       | {}                     | d | {}                      | {version: 3, config: {a: c}}    | CHANGED_BY_HAND
            that, and the program changed too | {values: {a: e}}       | d | {}                      | {version: 3, config: {a: c}}    | VALUES
            upgraded by hand, same values     | {}                     | d | {}                      | {version: 3}                    | UNSURE
            official state, local chart       | {}                     | d | {digest: ~}             | {}                              | UNSURE
            official state, published chart   | {}                     |   | {digest: ~}             | {}                              | NONE
            official state, a dropped list    | {values: {a: b, l: []}} |  | {digest: ~}             | {}                              | UNSURE
            that list, once it is known       | {values: {a: b, l: []}} | d | {values: {a: b, l: []}} | {}                             | NONE
            """)
    void aRevisionIsDueOnlyWhereTheLatestIsNotWhatTheProgramAsksFor(
            String name, String program, String digest, String state, String record, RevisionPolicy.Cause expected) {
        Obj start = object("{chart: ./a, version: '1', values: {a: b}}");
        var inputs = new ReleaseInputs(over(start, object(program)));
        var saved = new ReleaseState(
                new ReleaseInputs(over(start, object(state).without("digest"))),
                Optional.empty(),
                "",
                "",
                2,
                object(state).get("digest").isNull() ? Optional.empty() : Optional.of("d"),
                List.of());
        var latest = new ReleaseRecord(over(
                object("{version: 2, info: {status: deployed}, chart: {metadata: {version: '1'}}, config: {a: b}}"),
                object(record)));

        assertThat(new RevisionPolicy(
                                inputs,
                                inputs.values(),
                                digest == null ? "" : digest,
                                Optional.of(saved),
                                Optional.of(latest))
                        .decide())
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            superseded deployed                     | 1
            superseded deployed failed failed       | 1
            superseded superseded pending-upgrade   | 1
            failed failed                           | 0
            superseded uninstalled                  | 1
            superseded uninstalled failed failed    | 2
            deployed deployed                       | 1
            """)
    void theRevisionsWhoseObjectsMayExistStartAtTheLastThatWasDeployed(String statuses, int first) {
        assertThat(ReleaseHistory.firstRecent(List.of(statuses.split(" ")))).isEqualTo(first);
    }

    @Test
    void whereTwoRevisionsDisagreeNothingCountsAsApplied() {
        assertThat(ReleaseManifest.agreed(
                        object("{a: {same: 1, other: 1, old: 1}, list: [1]}"),
                        object("{a: {same: 1, other: 2, new: 1}, list: [2]}")))
                .isEqualTo(object("{a: {same: 1}}"));
    }

    private static Obj over(Obj start, Obj changes) {
        var fields = new HashMap<>(start.fields());
        fields.putAll(changes.fields());
        return new Obj(fields);
    }
}
