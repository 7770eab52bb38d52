package io.kubessa.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineCommandTest {
    @ParameterizedTest(name = "{1} pulumi {0}")
    @CsvSource(delimiter = '|', textBlock = """
            up --yes                   | PULUMI_HOME         | false | false
            up --plan plan.json        | PULUMI_HOME         | true  | false
            up --plan=plan.json -f     | PULUMI_HOME         | true  | false
            up                         | PULUMI_OPTION_PLAN  | true  | false
            up --strict                | PULUMI_HOME         | true  | false
            up --strict=false          | PULUMI_HOME         | false | false
            up                         | PULUMI_EXPERIMENTAL | true  | false
            up --skip-preview          | PULUMI_EXPERIMENTAL | false | false
            up --target urn            | PULUMI_HOME         | false | true
            up -t urn                  | PULUMI_HOME         | false | true
            up --exclude=urn           | PULUMI_HOME         | false | true
            destroy --run-program      | PULUMI_HOME         | false | true
            up --target-dependents     | PULUMI_HOME         | false | false
            """)
    void flagsAndVariablesTellWhatKindOfRunItIs(
            String arguments, String variable, boolean followsPlan, boolean skipsByChoice) {
        var command = new EngineCommand(List.of(arguments.split(" ")), Map.of(variable, "true"));

        assertThat(List.of(command.followsPlan(), command.skipsByChoice())).containsExactly(followsPlan, skipsByChoice);
    }
}
