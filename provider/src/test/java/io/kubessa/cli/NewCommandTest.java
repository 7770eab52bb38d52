package io.kubessa.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class NewCommandTest {
    @ParameterizedTest
    @CsvSource({"shop, shop", "'My shop (2)', My-shop-2", "'a\"b<c', a-b-c", "店, app", ".hidden, hidden", "2024, 2024"})
    void theFolderNamesTheProject(String folder, String name) {
        assertThat(NewCommand.projectName(folder)).isEqualTo(name);
    }

    @Test
    void aFolderThatHoldsAnythingIsLeftAlone(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("pom.xml"), "mine");
        var out = new PrintWriter(new StringWriter());
        var command = new NewCommand(new Terminal(out, out, Map.of()), Path.of("../examples/starter"));
        new CommandLine(command).parseArgs(folder.toString());

        assertThatThrownBy(command::run).hasMessageContaining("is not an empty folder");
        assertThat(folder.toFile().list()).containsExactly("pom.xml");
        assertThat(folder.resolve("pom.xml")).hasContent("mine");
    }
}
