package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A new user's first hour, outside the checkout and in paths with spaces. */
class InstallTest {
    private static final String RELEASE =
            "  chart: {type: 'kubernetes:helm.sh/v3:Release', properties: {chart: ./chart}}\n";

    private final Stack stack = new Stack();
    private final Path downloads = Scratch.folder("my downloads");
    private final Path prefix = Scratch.folder("my tools");
    private final Path project = stack.folder().resolve("my project");

    @BeforeEach
    void startAProject() {
        Scratch.write(project.resolve("chart/Chart.yaml"), "{apiVersion: v2, name: chart, version: 1.0.0}\n");
        Scratch.write(
                project.resolve("chart/templates/map.yaml"),
                "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: from-chart}\n");
        stack.env("PATH", prefix + "/bin:" + Toolchain.path());
        stack.env("JAVA_TOOL_OPTIONS", JavaProgram.OPTIONS);
        Scratch.write(
                project.resolve("my manifests/kustomization.yaml"),
                "configMapGenerator: [{name: hello, literals: [a=b], options: {disableNameSuffixHash: true}}]");
    }

    @AfterEach
    void close() {
        stack.close();
    }

    @Tag("slow")
    @Test
    void fromTheArchiveWithAPrebuiltJarAndFromTheOneThatBringsItsJava() {
        List<String> archives = shell(
                        Toolchain.ROOT, "provider/src/dist/package.sh \"$1\" \"$2\"", Toolchain.PLUGIN, downloads)
                .lines()
                .toList();
        String archive = archives.get(0);
        // The second time is an upgrade.
        shell(
                downloads,
                "tar -xzf \"$1\" && kubessa-*/install.sh \"$2\" && kubessa-*/install.sh \"$2\" && rm -r kubessa-*/",
                archive,
                prefix);
        assertThat(prefix.resolve("bin").toFile().list()).containsExactly("kubessa");
        assertThat(prefix.resolve("lib").toFile().list()).containsExactly("kubessa");
        assertThat(prefix.resolve("lib/kubessa").toFile().list())
                .contains("LICENSE", "THIRD-PARTY-NOTICES.txt", "licenses");
        usePrebuiltJar();
        enableAndDeploy();

        shell(downloads, "tar -xzf \"$1\" && kubessa-*/install.sh \"$2\"", archives.get(1), prefix);
        deployAChartWithoutJava();
    }

    private void deployAChartWithoutJava() {
        Path basics = Scratch.folder("basics");
        shell(
                basics,
                "for name in readlink realpath mkdir mktemp ln touch rm mv find printenv; do ln -s \"$(command -v $name)\" .; done");
        stack.env(
                "PATH",
                Stream.of(
                                prefix.resolve("bin"),
                                Toolchain.folder("pulumi"),
                                Toolchain.folder("kubernetes"),
                                Toolchain.folder("helm"),
                                basics)
                        .map(Path::toString)
                        .collect(Collectors.joining(":")));
        stack.env("JAVA_HOME", null);
        stack.env("JAVA_TOOL_OPTIONS", null);
        stack.useProxy(false);
        Scratch.write(project.resolve("Pulumi.yaml"), """
name: app
runtime: yaml
resources:
  app: {type: "kubernetes:kustomize/v2:Directory", properties: {directory: my manifests}}
""" + RELEASE);
        shell(
                project,
                "! command -v java && kubessa enable && kubessa preview --html plan.html --json plan.json && pulumi up --yes --skip-preview");

        assertThat(project.resolve("plan.html")).content().contains("from-chart");
        assertThat(stack.live("configmap/from-chart").isPresent()).isTrue();
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "KUBESSA_TEST_CLONE",
            matches = ".+",
            disabledReason = "KUBESSA_TEST_CLONE is not set; this builds the last commit, and Maven may download")
    void fromACloneWithMavenAndWithAPrebuiltJar() {
        // Reads the user's Maven repository, and writes to one of its own.
        stack.env(
                "MAVEN_OPTS",
                "-Dmaven.repo.local=%s -Dmaven.repo.local.tail=%s/.m2/repository"
                        .formatted(Scratch.folder("maven"), System.getProperty("user.home")));
        shell(
                downloads,
                "git clone \"file://$1\" clone && make -C clone package install PREFIX=\"$2\" && ls clone/provider/target/kubessa-*.tar.gz",
                Toolchain.ROOT,
                prefix);
        shell(downloads, "cp -R clone/mvnw clone/.mvn \"$1\" && rm -rf clone", project);

        String program = InstalledProgram.class.getName();
        String source = "java/" + program.replace('.', '/') + ".java";
        Scratch.write(
                project.resolve("src/main/" + source),
                Scratch.read(Toolchain.ROOT.resolve("tests/src/test/" + source)));
        String pom = Scratch.read(Toolchain.ROOT.resolve("examples/kustomize/pom.xml"));
        Scratch.write(project.resolve("pom.xml"), pom.replaceFirst("<mainClass>[^<]*", "<mainClass>" + program));
        Scratch.write(project.resolve("Pulumi.yaml"), "name: app\nruntime: java\n");
        enableAndDeploy();

        stack.pulumi("destroy", "--yes", "--skip-preview", "--cwd=" + project).succeeded();
        usePrebuiltJar();
        enableAndDeploy();

        Scratch.write(project.resolve("Pulumi.yaml"), "name: app\nruntime: yaml\nresources:\n" + RELEASE);
        shell(project, "kubessa enable && pulumi up --yes");
        assertThat(stack.live("configmap/from-chart").isPresent()).isTrue();
    }

    @Test
    void theNoticesCoverEachLibraryInTheJar() throws IOException {
        String notices = Scratch.read(Toolchain.PLUGIN.resolve("THIRD-PARTY-NOTICES.txt"));
        List<String> packages = Pattern.compile("(?m)^  (\\S+(, \\S+)*)  ")
                .matcher(notices)
                .results()
                .flatMap(line -> Stream.of(line.group(1).split(", ")))
                .map(name -> name.replace('.', '/') + "/")
                .toList();
        try (var jar = new ZipFile(Toolchain.PLUGIN.resolve("kubessa.jar").toFile())) {
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.startsWith("io/kubessa/")))
                    .isNotEmpty()
                    .filteredOn(name -> packages.stream().noneMatch(name::startsWith))
                    .isEmpty();
        }
    }

    private void usePrebuiltJar() {
        Path jar = JavaProgram.jar(InstalledProgram.class.getName(), List.of());
        Scratch.write(
                project.resolve("Pulumi.yaml"), "name: app\nruntime: {name: java, options: {binary: '" + jar + "'}}\n");
    }

    private void enableAndDeploy() {
        assertThat(shell(project, "kubessa enable")).contains("Enabled Kubessa").doesNotContain("warning");
        assertThat(stack.preview("--cwd=" + project).changes())
                .containsExactly("create app:" + stack.namespace() + "/hello");
        stack.upWithoutPreview("--cwd=" + project).succeeded();
        assertThat(stack.live("configmap/hello").text("data", "a")).isEqualTo("b");
    }

    private String shell(Path folder, String script, Object... arguments) {
        List<String> command = Stream.concat(
                        Stream.of("/bin/sh", "-c", script, "sh"),
                        Stream.of(arguments).map(Object::toString))
                .toList();
        ProcessBuilder program = stack.process(command).directory(folder.toFile());
        return Command.run(program, "").succeeded().output().replaceAll("(?m)^Picked up JAVA_TOOL_OPTIONS.*\n", "");
    }
}
