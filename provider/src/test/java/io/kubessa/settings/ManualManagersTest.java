package io.kubessa.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManualManagersTest {
    /** A tool that names no manager gets its User-Agent up to the first slash. */
    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            kubectl-edit            | true
            k9s                     | true
            Headlamp 0.37.0 (darwin | true
            dashboard               | true
            node-fetch              | false
            Go-http-client          | false
            headlamp-operator       | false
            dashboard-controller    | false
            kube-controller-manager | false
            """)
    void onlyNamesThatNoControllerUsesAreAPersonsByDefault(String manager, boolean manual) {
        assertThat(new Settings(Obj.EMPTY, Map.of()).isManual(manager)).isEqualTo(manual);
    }
}
