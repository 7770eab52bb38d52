package io.kubessa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
preview --fail-on delete,remove     | 2 | remove
preview --json - --html -           | 2 | Two reports would go to the same place
preview -- --event-log=events       | 2 | --event-log cannot be passed on
preview --stack prod                | 2 | --stack
preview --json /dev/null/plan.json  | 1 | Cannot write the report to /dev/null/plan.json
drift --fail-on delete              | 2 | --fail-on
owners deployment                   | 2 | KIND/NAME
""")
    void aMistakeIsNamedBeforeAnythingRuns(String line, int exitCode, String message) {
        Invocation run = Invocation.of(Map.of("PATH", ""), line.split(" "));

        assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
        assertThat(run.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void aPreviewThatCannotStartLeavesNoEarlierReport(@TempDir Path folder) throws IOException {
        Path markdown = Files.writeString(folder.resolve("plan.md"), "No changes.");

        Invocation run = Invocation.of(Map.of("PATH", ""), "preview", "--markdown=" + markdown, "--json=-");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(markdown)
                .content()
                .contains("The preview failed", "pulumi is not on the PATH")
                .doesNotContain("No changes");
        assertThat(JsonText.parse(run.out()).text("status")).isEqualTo("failed");
    }
}
