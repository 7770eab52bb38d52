package io.kubessa.e2e.sdk;

import com.pulumi.Pulumi;
import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.sdk.KubeResource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An example that Pulumi builds and runs with Maven or Gradle, as it does for a user. The SDK of this build is in a
 * repository of the test's own, and the tools run offline.
 */
public final class BuiltExample {
    private static final String VERSION = "0.2.0";

    private BuiltExample() {}

    /** The build of this checkout has fetched all that the example needs, since that is one of its modules. */
    public static void withMaven(String name, Project project) {
        copy(name, project);
        Stream.of("mvnw", ".mvn/wrapper/maven-wrapper.properties")
                .forEach(file -> project.write(file, Scratch.read(Toolchain.ROOT.resolve(file))));
        project.folder().resolve("mvnw").toFile().setExecutable(true);
        Path fetched =
                JavaProgram.locationOf(Pulumi.class).resolve("../../../../..").normalize();
        project.write(".mvn/maven.config", """
                --offline
                -Dmaven.repo.local=%s
                -Dmaven.repo.local.tail=%s
                """.formatted(repositoryWithTheSdk(), fetched));
    }

    /** The toolchain has fetched the libraries, into a cache that Gradle only reads. */
    static void withGradle(String name, Project project) {
        copy(name, project);
        Path gradle = Toolchain.folder("gradle");
        Path home = Scratch.folder("gradle");
        project.write("gradlew", """
                        #!/bin/sh
                        export GRADLE_USER_HOME='%s' GRADLE_RO_DEP_CACHE='%s'
                        exec '%s' --offline -Dmaven.repo.local='%s' "$@"
                        """.formatted(
                        home, gradle.resolveSibling("libraries"), gradle.resolve("gradle"), repositoryWithTheSdk()))
                .toFile()
                .setExecutable(true);
        Scratch.write(
                home.resolve("gradle.properties"),
                "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\norg.gradle.daemon.idletimeout=60000\n");
    }

    private static void copy(String name, Project project) {
        Path folder = Toolchain.ROOT.resolve("examples").resolve(name);
        try (Stream<Path> files = Scratch.unchecked(() -> Files.walk(folder))) {
            files.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .filter(file -> !Set.of("target", "build", ".gradle")
                            .contains(file.getName(0).toString()))
                    .forEach(file -> project.write(file.toString(), Scratch.read(folder.resolve(file))));
        }
        project.set("runtime", "java");
        project.set("plugins.languages", "[{name: java, path: '%s'}]".formatted(Toolchain.folder("pulumi")));
    }

    /** What "make install" puts into the user's. */
    private static Path repositoryWithTheSdk() {
        Path repository = Scratch.folder("repository");
        String sdk = "io/kubessa/kubessa/%s/kubessa-%1$s".formatted(VERSION);
        Scratch.write(
                repository.resolve("io/kubessa/kubessa-parent/%s/kubessa-parent-%1$s.pom".formatted(VERSION)),
                Scratch.read(Toolchain.ROOT.resolve("pom.xml")));
        Scratch.write(repository.resolve(sdk + ".pom"), Scratch.read(Toolchain.ROOT.resolve("sdk/pom.xml")));
        Scratch.unchecked(
                () -> Files.copy(JavaProgram.locationOf(KubeResource.class), repository.resolve(sdk + ".jar")));
        return repository;
    }
}
