package io.kubessa.cli;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** Finds the project as the Pulumi CLI does: in a folder, or the nearest one above it. */
final class ProjectOption {
    @Option(
            names = {"-C", "--cwd"},
            paramLabel = "DIR",
            description = "Look for the project from this folder.")
    private String start = ".";

    Path file() {
        return fileFrom(start);
    }

    static Path fileFrom(String start) {
        Path first = YamlFile.path(start).toAbsolutePath().normalize();
        if (!Files.isDirectory(first)) {
            throw new UserError(first + ": no such directory. Check --cwd.");
        }
        for (Path folder = first; folder != null; folder = folder.getParent()) {
            for (String name : List.of("Pulumi.json", "Pulumi.yaml", "Pulumi.yml")) {
                if (Files.isRegularFile(folder.resolve(name))) {
                    return folder.resolve(name);
                }
            }
        }
        throw new UserError("There is no Pulumi.yaml in " + first
                + " or above it. Run this in a Pulumi project, or name one with --cwd.");
    }
}
