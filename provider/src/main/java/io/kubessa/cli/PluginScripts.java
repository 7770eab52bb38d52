package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The scripts in a project that start a plugin wherever it is installed, and the entries that point Pulumi at them. */
final class PluginScripts {
    static final String FOLDER = ".kubessa";
    static final Json ENTRY = Obj.EMPTY.with("name", "kubernetes").with("path", FOLDER);

    /** Version 0.1 could add a script for the official plugin here. */
    private static final String OFFICIAL_FOLDER = FOLDER + "/official";

    private static final String SCRIPT = "pulumi-resource-kubernetes";

    private static final String KUBESSA = """
            #!/bin/sh
            # Written by "kubessa enable". Pulumi starts this as the project's kubernetes plugin.
            if [ -n "${KUBESSA_HOME:-}" ]; then
              [ -x "$KUBESSA_HOME/pulumi-resource-kubernetes" ] && exec "$KUBESSA_HOME/pulumi-resource-kubernetes" "$@"
              echo "KUBESSA_HOME is $KUBESSA_HOME, but Kubessa is not there. Set it to the folder that holds kubessa.jar." >&2
              exit 1
            fi
            command -v kubessa >/dev/null && exec kubessa plugin "$@"
            echo "This project uses Kubessa, which is not installed. Put kubessa on the PATH, or set KUBESSA_HOME." >&2
            exit 1
            """;

    static final String NOT_FOUND =
            "Pulumi will not find Kubessa. Put kubessa on the PATH, or set KUBESSA_HOME to the folder that holds kubessa.jar.";

    private PluginScripts() {}

    /** Pulumi takes the first entry that fits. */
    static boolean isEnabledIn(ProjectFile file) {
        return file.providers().stream()
                .filter(entry -> entry.text("name").equals("kubernetes"))
                .limit(1)
                .anyMatch(PluginScripts::isEntry);
    }

    static boolean isIntactIn(Path project) {
        return Files.isExecutable(project.resolve(FOLDER).resolve(SCRIPT));
    }

    /** Looks where the script does. */
    static boolean findsKubessa(Map<String, String> env) {
        String home = env.getOrDefault("KUBESSA_HOME", "");
        return ChildProcess.find(home.isEmpty() ? "kubessa" : home + "/" + SCRIPT, env)
                .isPresent();
    }

    static boolean isEntry(Json entry) {
        return entry.text("name").equals("kubernetes")
                && List.of(FOLDER, OFFICIAL_FOLDER).contains(folderOf(entry));
    }

    static void write(Path project) {
        writeScript(project.resolve(FOLDER), KUBESSA);
    }

    /** Leaves a folder that holds anything else. */
    static void remove(Path project) {
        for (Path folder : List.of(project.resolve(OFFICIAL_FOLDER), project.resolve(FOLDER))) {
            if (Files.isDirectory(folder) && !Files.isSymbolicLink(folder)) {
                folder.resolve(SCRIPT).toFile().delete();
                folder.toFile().delete();
            }
        }
    }

    private static String folderOf(Json entry) {
        return entry.text("path").replaceAll("^\\./|/$", "");
    }

    private static void writeScript(Path folder, String text) {
        Path script = folder.resolve(SCRIPT);
        try {
            Files.createDirectories(folder);
            // Writing through a link would overwrite its target, such as an installed plugin.
            Files.deleteIfExists(script);
            Files.writeString(script, text);
        } catch (IOException e) {
            throw new UserError(
                    script + ": cannot be written. Check that " + folder + " is a folder that you may write to.");
        }
        if (!script.toFile().setExecutable(true, false)) {
            throw new UserError(
                    script + ": cannot be made executable. Move the project to a file system that allows it.");
        }
    }
}
