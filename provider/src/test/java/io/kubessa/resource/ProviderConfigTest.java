package io.kubessa.resource;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Urn;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderConfigTest {
    @ParameterizedTest(name = "{0} to {1}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {strictMode: 'true'}                      | {strictMode: true}                        | none
            {namespace: a}                            | {namespace: b}                            | update
            {context: a}                              | {context: b}                              | update
            {kubeconfig: A}                           | {kubeconfig: A_BY_PROXY}                  | update
            {kubeconfig: A}                           | {kubeconfig: B}                           | replace
            {kubeconfig: A}                           | {kubeconfig: '?'}                         | replace
            {kubeconfig: /gone}                       | {kubeconfig: B}                           | update
            {kubeconfig: A, clusterIdentifier: x}     | {kubeconfig: '?', clusterIdentifier: x}   | update
            {kubeconfig: A, clusterIdentifier: x}     | {kubeconfig: A, clusterIdentifier: z}     | replace
            {kubeconfig: A}                           | {kubeconfig: A, clusterIdentifier: x}     | update
            {}                                        | {renderYamlToDirectory: out}              | replace
            """)
    void onlyAnotherClusterReplaces(String before, String after, String expected) {
        DiffAnswer diff = ProviderConfigDiff.of(settings(before), Obj.EMPTY, settings(after));
        assertThat(
                        diff.entries().stream().anyMatch(DiffAnswer.Entry::replaces)
                                ? "replace"
                                : diff.differs() ? "update" : "none")
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            default_4_25_0 | {strictMode: true}                         | forbids the default provider
            mine           | {strictMode: true, kubeconfig: A}          | needs the provider setting context
            mine           | {renderYamlToDirectory: out, context: a}   | does not go with the setting context
            mine           | {alwaysRender: true}                       | needs renderYamlToDirectory
            mine           | {deleteUnreachable: 'yes'}                 | deleteUnreachable is "yes". Write true or false
            mine           | {drift: sometimes}                         | Use restore, report or ignore
            mine           | {kubeClientSettings: '{"qps": "fast"}'}    | kubeClientSettings.qps is "fast"
            """)
    void aBadConfigurationSaysWhatToDo(String provider, String config, String message) {
        assertThatThrownBy(() -> ProviderConfig.check(
                        new Urn("urn:pulumi:dev::app::pulumi:providers:kubernetes::" + provider), settings(config)))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest(name = "recorded {0}, {1}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}               | {}                           | live
            {__cluster: ''}  | {}                           | live
            {__cluster: old} | {}                           | old
            {__cluster: old} | {acceptCluster: live}        | live
            {__cluster: old} | {acceptCluster: other}       | old
            {__cluster: old} | {kubeconfig: '?'}            | old
            {}               | {kubeconfig: '?'}            | '?'
            {}               | {renderYamlToDirectory: out} | ''
            """)
    void theClusterIsRecordedOnceAndChangesOnlyWhenItIsAccepted(String old, String config, String recorded) {
        assertThat(ProviderConfig.withCluster(settings(old), settings(config), () -> "live")
                        .get("__cluster"))
                .isEqualTo(json(recorded));
    }

    @Test
    void aKeyBeatsItsVariable() {
        var settings = new Settings(
                object("{enablePatchForce: false, manualManagers: 'k9s, lens*'}"),
                Map.of("PULUMI_K8S_ENABLE_PATCH_FORCE", "true", "KUBESSA_DRIFT", "report"));

        assertThat(settings.isOn(Setting.ENABLE_PATCH_FORCE)).isFalse();
        assertThat(settings.drift()).isEqualTo(DriftPolicy.REPORT);
        assertThat(Stream.of("k9s", "lens-ide", "kubectl", "k9s2").filter(settings::isManual))
                .containsExactly("k9s", "lens-ide");
    }

    private static Settings settings(String yaml) {
        Map<String, String> clusters = Map.of(
                "A",
                "server: 'https://127.0.0.1:1'",
                "A_BY_PROXY",
                "server: 'https://127.0.0.1:1/', proxy-url: 'http://127.0.0.1:3'",
                "B",
                "server: 'https://127.0.0.1:2'");
        String kubeconfig =
                "current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\nclusters: [{name: c, cluster: {%s}}]\n";
        return new Settings(
                object(yaml)
                        .rewrite(value -> clusters.containsKey(value.text())
                                ? Json.of(kubeconfig.formatted(clusters.get(value.text())))
                                : value)
                        .asObj(),
                Map.of());
    }
}
