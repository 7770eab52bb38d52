package io.kubessa.release;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import io.kubessa.resource.Checker;
import io.kubessa.run.EngineWorkers;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Urn;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mockito;

class ReleaseCheckerTest {
    private static final String PUBLISHED =
            "chart: shop, version: 1.0.0, repositoryOpts: {repo: 'https://127.0.0.1:1'}";

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            {}                                    | {chart: a, recreatePods: true}        | does not serve recreatePods
            {}                                    | {chart: a, valuesFiles: [a]}          | does not know the input valuesFiles
            {}                                    | {chart: a, repositoryOpts: {url: a}}  | does not know the input repositoryOpts.url
            {}                                    | {name: a}                             | needs the input chart
            {}                                    | {chart: a, name: 'A,b=c'}             | cannot be the name of a release
            {}                                    | {chart: a, name: a, values: [a]}      | values must be a map
            {}                                    | {chart: ./a, name: a}                 | There is no chart "./a"
            {}                                    | {chart: 'oci://127.0.0.1:1/a', name: a} | Install Helm 3.14 or later
            {renderYamlToDirectory: a}            | {chart: a}                            | Use a Chart
            {helmReleaseSettings: {driver: sql}}  | {chart: a}                            | does not serve the Helm driver "sql"
            {helmReleaseSettings: {drivr: a}}     | {chart: a}                            | with some of these keys: driver
            """)
    void whatCannotBeHonouredIsRefusedByName(String settings, String given, String message) {
        assertThatThrownBy(() -> check(settings, given, "{}"))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }

    @Test
    void aReleaseKeepsItsGeneratedNameAndNeedsNoHelmForTheVersionThatItHas() {
        Obj inputs = check(
                "{}", "{" + PUBLISHED + ", compat: 'true'}", "{name: shop-0a1b2c3d, namespace: shop, version: v1.0.0}");

        assertThat(inputs.fields())
                .containsAllEntriesOf(object(
                                "{name: shop-0a1b2c3d, namespace: shop, version: v1.0.0, timeout: 300, atomic: false, values: {}}")
                        .fields())
                .doesNotContainKey("compat");
    }

    private static Obj check(String settings, String given, String old) {
        var context = new ProviderContext(
                new Settings(object(settings).with("namespace", "shop"), Map.of()),
                Mockito.mock(ClusterView.class),
                new SecretMask(),
                new Cancellation(),
                new RunLedger(Optional.empty()),
                new EngineWorkers());
        return new ReleaseChecker(context)
                .check(
                        new Urn("urn:pulumi:dev::app::" + SdkContract.RELEASE + "::shop"),
                        object(given),
                        object(old),
                        new Checker.Naming("", "", false));
    }
}
