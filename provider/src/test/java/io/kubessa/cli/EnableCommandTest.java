package io.kubessa.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnableCommandTest {
    private static final String PLAIN = "# Größe 😀\nname: shop # note\nruntime:\tjava\n";
    private static final String WITH_OTHERS = PLAIN + """
            plugins: # note
                providers:
                # ours
                -   name: aws
                    path: ../aws # note

            # the end
            main: src
            """;

    @TempDir
    Path project;

    @Test
    void addsAnEntryAndAScriptToCommit() throws IOException {
        write(PLAIN);
        Invocation run = kubessa("enable");
        assertThat(run.out()).contains("Enabled Kubessa", "Next: pulumi preview.");
        assertThat(run.err()).contains("pulumi is not on the PATH", "Put kubessa on the PATH");
        assertThat(file()).content(UTF_8).isEqualTo(PLAIN + """
                plugins:
                  providers:
                    - name: kubernetes
                      path: .kubessa
                """);
        assertThat(project.resolve(".kubessa/pulumi-resource-kubernetes")).isExecutable();
    }

    static Stream<byte[]> layouts() {
        Stream<String> texts = Stream.of(
                PLAIN,
                WITH_OTHERS,
                WITH_OTHERS.replace("\n", "\r\n"),
                WITH_OTHERS.replace("\n", "\r"),
                "\uFEFF" + WITH_OTHERS,
                "---\n" + PLAIN + "description: |\n  text\n# the end\n...\n",
                PLAIN + "---\n",
                PLAIN.indent(2),
                "plugins:\n  languages:\n    - {name: java, path: x}\n" + PLAIN,
                PLAIN + "plugins: {providers: [{name: aws, path: x}]} # note\n",
                PLAIN + "plugins:\n  providers:\n    - {name: kubernetes, path: ./my-build}\n",
                "{\n\t\"name\": \"shop\",\n\t\"runtime\": \"java\"\n}\n");
        return Stream.concat(
                texts.map(text -> text.getBytes(UTF_8)), Stream.of(("\uFEFF" + WITH_OTHERS).getBytes(UTF_16LE)));
    }

    @ParameterizedTest(name = "layout {index}")
    @MethodSource("layouts")
    void disableRestoresEachByte(byte[] original) throws IOException {
        Files.write(file(), original);
        assertThat(kubessa("enable", "--force").exitCode()).isZero();
        assertThat(providers().get(0).text("path")).isEqualTo(".kubessa");
        assertThat(kubessa("disable").exitCode()).isZero();
        assertThat(file()).hasBinaryContent(original);
        assertThat(project.resolve(".kubessa")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "main: src",
                "plugins:",
                "plugins: ~\n",
                "plugins: {}\n",
                "plugins:\n  providers: # none\nmain: src\n",
                "plugins:\n  providers: []\n"
            })
    void fillsASectionThatIsEmpty(String ending) throws IOException {
        write(PLAIN + ending);
        assertThat(kubessa("enable").exitCode()).isZero();
        assertThat(providers()).hasSize(1);
        assertThat(kubessa("disable").exitCode()).isZero();
        assertThat(file()).content(UTF_8).startsWith(PLAIN).doesNotContain("plugins");
    }

    @Test
    void theEntriesThatKeptTheOfficialPluginStayWhenEnabledAgain() throws IOException {
        write(PLAIN + """
                plugins:
                  providers:
                    - {name: kubernetes, path: .kubessa, version: 0.0.1}
                    - {name: kubernetes, path: .kubessa/official, version: 4.25.0}
                    - {name: kubernetes, path: .kubessa}
                """);
        assertThat(kubessa("enable").out()).contains("already enabled");
        assertThat(providers())
                .extracting(entry -> entry.text("path") + " " + entry.text("version"))
                .containsExactly(".kubessa 0.0.1", ".kubessa/official 4.25.0", ".kubessa ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "name: a\n\truntime: java\n",
                "name: a\nplugins: [x]\n",
                "name: a\nx: &x {providers: [{name: aws}]}\nplugins: *x\n"
            })
    void aFileThatCannotBeEditedIsNamedAndLeftAlone(String text) throws IOException {
        write(text);
        Invocation run = kubessa("enable");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).startsWith("error: " + file()).hasLineCount(1);
        assertThat(file()).content().isEqualTo(text);
        assertThat(project.resolve(".kubessa")).doesNotExist();
    }

    @Test
    void findsTheProjectFromAFolderInsideIt() throws IOException {
        String inside = Files.createDirectories(project.resolve("src/main")).toString();
        assertThat(Invocation.of(Map.of(), "enable", "-C", inside).err()).contains("There is no Pulumi.yaml");
        write(PLAIN);
        Invocation.of(Map.of(), "enable", "-C", inside);
        assertThat(providers()).hasSize(1);
    }

    private Invocation kubessa(String... arguments) {
        return Invocation.of(
                Map.of(),
                Stream.concat(Stream.of(arguments), Stream.of("--cwd=" + project))
                        .toArray(String[]::new));
    }

    private List<Json> providers() {
        return ProjectFile.read(file()).providers();
    }

    private void write(String text) throws IOException {
        Files.writeString(file(), text);
    }

    private Path file() {
        return project.resolve("Pulumi.yaml");
    }
}
