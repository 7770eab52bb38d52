package io.kubessa.cli;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.report.Kubectl;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Makes a Java project with a unit test, in which Kubessa is enabled.")
final class NewCommand implements Runnable {
    private final Terminal terminal;
    private final Path template;

    @Parameters(paramLabel = "DIR", description = "A folder that is new or empty. It names the project.")
    private String directory = "";

    NewCommand(Terminal terminal, Path template) {
        this.terminal = terminal;
        this.template = template;
    }

    /** The folder that is installed beside the jar. */
    static Path installedTemplate() {
        return Path.of(URI.create(NewCommand.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
                .resolveSibling("starter");
    }

    @Override
    public void run() {
        Path folder = YamlFile.path(directory).toAbsolutePath().normalize();
        if (!Files.isDirectory(template)) {
            throw new UserError(template + " is missing. Install Kubessa again.");
        }
        if (Files.exists(folder) && !isEmpty(folder)) {
            throw new UserError(
                    folder
                            + " exists and is not an empty folder. Name another, or run \"kubessa enable\" in a project that you have.");
        }
        String name = projectName(String.valueOf(folder.getFileName()));
        try {
            copyTemplate(folder);
            replaceIn(folder.resolve("Pulumi.yaml"), "name: starter", "name: \"" + name + "\"");
            replaceIn(folder.resolve("pom.xml"), ">starter<", ">" + name + "<");
            // Unlike a <repository>, this is not overruled by a company's mirror of everything.
            Files.writeString(
                    folder.resolve(".mvn/maven.config"), "-Dmaven.repo.local.tail=${session.rootDirectory}/lib\n");
            Files.writeString(folder.resolve(".gitignore"), "target/\n");
            Files.setPosixFilePermissions(folder.resolve("mvnw"), PosixFilePermissions.fromString("rwxr-xr-x"));
        } catch (IOException e) {
            throw new UserError(folder + ": cannot be written. Check that you may write there.");
        }
        PluginScripts.write(folder);
        ProjectFile.read(folder.resolve("Pulumi.yaml"))
                .withFirst(List.of(PluginScripts.ENTRY))
                .save();
        terminal.out.printf(
                "Made the project %s, with Kubessa enabled. Next:%n  cd %s%n  pulumi stack init dev%n  pulumi up%n",
                name, Kubectl.quoted(directory));
    }

    /** Both Pulumi and Maven take such a name. */
    static String projectName(String folder) {
        String name = folder.replaceAll("[^A-Za-z0-9_.-]+", "-").replaceAll("^[.-]+|[.-]+$", "");
        return name.isEmpty() ? "app" : name.substring(0, Math.min(name.length(), 100));
    }

    private static boolean isEmpty(Path folder) {
        String[] entries = folder.toFile().list();
        return entries != null && Stream.of(entries).allMatch(".git"::equals);
    }

    private void copyTemplate(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(template)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(template.relativize(file));
                Files.createDirectories(copy.resolveSibling(""));
                Files.write(copy, Files.readAllBytes(file));
            }
        }
    }

    private static void replaceIn(Path file, String text, String replacement) throws IOException {
        Files.writeString(file, Files.readString(file).replace(text, replacement));
    }
}
