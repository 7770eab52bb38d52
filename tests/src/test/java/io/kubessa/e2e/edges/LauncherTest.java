package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherTest {
    private static final String JDK = System.getProperty("java.home");
    private static final String VERSION = "kubessa \\d\\S+\n";

    /** No spaces: for such a path Java 17 archives only its own classes. InstallTest runs from one. */
    private final Path root = Scratch.folder("launcher");

    private final Path home = root.resolve("kubessa");
    private final Path cache = root.resolve("user/.cache/kubessa");
    private final Map<String, String> env =
            new HashMap<>(Map.of("PATH", System.getenv("PATH"), "JAVA_HOME", JDK, "HOME", root + "/user"));

    @BeforeEach
    void unpack() {
        Command.run("cp", "-R", Toolchain.PLUGIN.toString(), home.toString()).succeeded();
        // A short list makes each archive in a fraction of the time.
        Scratch.write(home.resolve("classes.lst"), "java/lang/Object\nio/kubessa/cli/KubessaCommand\n");
    }

    @Test
    void severalFirstStartsAtOnceAllSucceedAndLaterOnesUseTheArchive() throws IOException {
        List<Command.Running> starts = Stream.generate(() -> Command.start(program(home + "/kubessa", "--version"), ""))
                .limit(4)
                .toList();
        assertThat(starts)
                .map(Command.Running::finish)
                .allSatisfy(start -> assertThat(start.output()).matches(VERSION));
        List<Path> made = archives();
        assertThat(startsFromArchive()).isTrue();
        assertThat(archives())
                .isEqualTo(made)
                .noneMatch(entry -> entry.toString().contains("making"));
    }

    @Test
    void anUpgradeOrAnotherJdkGetsANewArchiveAndTheStaleOneGoes() throws IOException {
        assertThat(startsFromArchive()).isTrue();
        List<Path> first = archives();
        Files.setLastModifiedTime(home.resolve("kubessa.jar"), FileTime.fromMillis(1_000_000_000_000L));
        assertThat(startsFromArchive()).isTrue();
        assertThat(archives()).hasSize(1).doesNotContainAnyElementsOf(first);

        env.put(
                "JAVA_HOME",
                script("other/bin/java", "exec '" + JDK + "/bin/java' \"$@\"")
                        .getParent()
                        .getParent()
                        .toString());
        Path foreign = Scratch.write(cache.resolve("classes-of-someone-else/file"), "");
        assertThat(startsFromArchive()).isTrue();
        assertThat(archives()).hasSize(3).contains(foreign.getParent());
    }

    @Test
    void worksThroughLinksWithNothingWritableAndJavaOnThePath() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectories(root.resolve("bin")).resolve("first"), Path.of("../kubessa/kubessa"));
        Files.createSymbolicLink(root.resolve("second"), root.resolve("bin/first"));
        // Permissions do not stop root, but nobody can make a folder inside a file.
        env.put("HOME", home + "/kubessa.jar");
        env.remove("JAVA_HOME");
        env.put("PATH", JDK + "/bin:" + env.get("PATH"));
        FileTime untouched = Files.getLastModifiedTime(home);
        home.toFile().setWritable(false);
        assertThat(run("./second", "--version").output()).matches(VERSION);
        home.toFile().setWritable(true);
        assertThat(Files.getLastModifiedTime(home)).isEqualTo(untouched);
    }

    @Test
    void saysSoWhenJavaIsMissingOrTooOld() {
        env.put("JAVA_HOME", root + "/old");
        assertThat(run(home + "/kubessa").failed().stderr()).contains("has no bin/java");
        for (String version : List.of("1.8.0_402", "11.0.22")) {
            script("old/bin/java", "echo 'openjdk version \"" + version + "\" 2024-01-16' >&2");
            assertThat(run(home + "/kubessa").failed().stderr()).contains("is Java " + version, "needs 17 or later");
        }
        env.remove("JAVA_HOME");
        env.put("PATH", root.toString());
        Command plugin = run(home + "/pulumi-resource-kubernetes").failed();
        assertThat(plugin.stderr()).contains("Java was not found");
        assertThat(plugin.stdout()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
    void theUsersCollectorAndLoggingDoNotDisturbStdout(String variable) {
        env.put(
                variable,
                "-XX:+UseG1GC -Xmx256m" + (variable.startsWith("_") ? "" : " -verbose:gc -XX:+PrintGCDetails"));
        assertThat(run(home + "/kubessa", "--version").succeeded().stdout()).matches(VERSION);
    }

    @Test
    void pathsInOtherScriptsWorkWithNoLocaleSet() {
        // Spelled in bytes, since this test's own Java may be in the C locale.
        Path render = script("render", """
                name=$(printf 'gr\\303\\266\\303\\237e-\\346\\227\\245').yaml
                echo '{apiVersion: v1, kind: Namespace, metadata: {name: a}}' >"$name"
                kubessa/kubessa render "$name" ./*.yaml
                status=$?; rm "$name"; exit $status
                """);
        assertThat(run(render.toString()).succeeded().stdout()).contains("größe-日.yaml:1");
    }

    private boolean startsFromArchive() {
        env.put("KUBESSA_JAVA_OPTS", "-Xlog:class+load");
        return run(home + "/kubessa", "--version")
                .succeeded()
                .stdout()
                .contains("io.kubessa.cli.KubessaCommand source: shared objects file");
    }

    private List<Path> archives() throws IOException {
        try (Stream<Path> entries = Files.list(cache)) {
            return entries.sorted().toList();
        }
    }

    private Path script(String name, String text) {
        Path file = Scratch.write(root.resolve(name), "#!/bin/sh\n" + text);
        file.toFile().setExecutable(true);
        return file;
    }

    private Command run(String... command) {
        return Command.run(program(command), "");
    }

    private ProcessBuilder program(String... command) {
        var program = new ProcessBuilder(command).directory(root.toFile());
        program.environment().clear();
        program.environment().putAll(env);
        return program;
    }
}
