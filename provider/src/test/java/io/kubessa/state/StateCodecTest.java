package io.kubessa.state;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.plan.SavedState;
import io.kubessa.secrets.SecretMask;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateCodecTest {
    private static final Urn URN = new Urn("urn:pulumi:dev::app::kubernetes:core/v1:ConfigMap::settings");
    private static final ObjectRef REF = new ObjectRef("v1", "ConfigMap", "shop", "settings");
    private static final Mark MARK = Mark.ofImport(URN, REF);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            official v3            | {}                                                                   | false | old | ''
            official v4            | {__inputs: {data: {a: written}}, __fieldManager: theirs}             | false | written | theirs
            format 1               | {__kubessa: {version: 1, mark: {key: holder.kubessa.io/KEY, value: STACK.00000000}}} | true | old | ''
            format 2               | {__kubessa: {version: 2, mark: KEY.STACK.00000000}}                  | true  | old | ''
            official after format 1 | {metadata: {labels: {holder.kubessa.io/KEY: STACK.00000000}}}       | true  | old | ''
            official after format 2 | {metadata: {managedFields: [{manager: pulumi-kubernetes/app/dev/KEY.STACK.00000000, operation: Apply}]}} | true | old | ''
            an import              | {__kubessa: {version: 2}}                                            | false | old | ''
            """)
    void everyFormatOpens(String format, String stored, boolean marked, String input, String manager) {
        SavedState saved = read(stored.replace("KEY", MARK.key()).replace("STACK", MARK.stack()))
                .saved();

        assertThat(saved.ref()).isEqualTo(REF);
        assertThat(saved.mark()).isEqualTo(Optional.of(MARK).filter(any -> marked));
        assertThat(saved.inputs().text("data", "a")).isEqualTo(input);
        assertThat(saved.manager()).isEqualTo(manager);
    }

    @Test
    void aNewerFormatIsRefused() {
        assertThatThrownBy(() -> read("{__kubessa: {version: 3}}"))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("Upgrade Kubessa");
    }

    @ParameterizedTest
    @CsvSource({"1, x-kubernetes-list-type", "2, x_kubernetes_list_type"})
    void onlyOlderStateHadKeysRespeltOutsideACrd(int version, String key) {
        assertThat(read("{__inputs: {data: {x_kubernetes_list_type: a}}, __kubessa: {version: %d}}".formatted(version))
                        .saved()
                        .inputs()
                        .get("data")
                        .fields())
                .containsOnlyKeys(key);
    }

    @Test
    void whatIsWrittenIsReadBack() {
        Obj object =
                LocalApply.withIdentity(object("{data: {x-kubernetes-list-type: a, x_kubernetes_map_type: b}}"), REF);
        var state = new ResourceState(
                new SavedState(object, object, "manager", Optional.of(MARK), "cluster", Optional.of(""), true),
                "v1beta1",
                "",
                true);

        assertThat(StateCodec.read(URN, StateCodec.write(state, secrets(Obj.EMPTY, false)), Obj.EMPTY, Obj.EMPTY))
                .isEqualTo(state);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            as it was saved          | live   | live  | true  | false
            as it is declared        | old    | live  | true  | false
            written by a killed run  | old    | old   | true  | true
            still so at the next refresh | '!live' | old | true | true
            the server's own form    | old    | other | false | false
            """)
    void aValueOfOursThatNoRunSavedIsSecret(
            String rule, String stored, String declared, boolean onlyRead, boolean secret) {
        Obj live = LocalApply.withIdentity(
                object(
                        "{data: {a: live}, metadata: {managedFields: [{manager: us, operation: Apply, fieldsV1: {f:data: {f:a: {}}}}]}}"),
                REF);
        var saved =
                SavedState.unwritten(live, object("{data: {a: %s}}".formatted(declared)), "us", Optional.empty(), "");

        assertThat(secrets(object("{data: {a: '%s'}}".formatted(stored)), onlyRead)
                        .mark(live, saved)
                        .get("data")
                        .holdsSecret())
                .isEqualTo(secret);
    }

    @Test
    void aDefinitionWhoseSchemaWasLeftOutIsNoSecretAfterARefresh() {
        Obj live = object("""
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]},
 metadata: {managedFields: [{manager: us, operation: Apply, fieldsV1: {f:spec: {f:versions: {}}}}]}}""");
        Obj stored = CrdSchemas.omit(live);

        assertThat(secrets(stored, true)
                        .mark(stored, SavedState.unwritten(live, CrdSchemas.pack(live), "us", Optional.empty(), ""))
                        .holdsSecret())
                .isFalse();
    }

    private static OutputSecrets secrets(Obj stored, boolean onlyRead) {
        return new OutputSecrets(URN, new SecretMask(), List.of(), Obj.EMPTY, stored, onlyRead);
    }

    private static ResourceState read(String stored) {
        return StateCodec.read(
                URN, LocalApply.withIdentity(object(stored), REF), object("{data: {a: old}}"), Obj.EMPTY);
    }
}
