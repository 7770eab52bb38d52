package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.process.ChildProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "enable", description = "Makes Kubessa this project's kubernetes plugin, by an entry in Pulumi.yaml.")
final class EnableCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private ProjectOption project = new ProjectOption();

    @Option(
            names = {"-s", "--stack"},
            paramLabel = "NAME",
            description = "Look for Helm resources in this stack only. Default: in each stack of the project.")
    private List<String> stacks = new ArrayList<>();

    @Option(
            names = "--keep-official",
            paramLabel = "VERSION",
            description =
                    "Leave providers of this version to the official plugin, for Helm. It must differ from the version of the program's SDK.")
    private String keepOfficial = "";

    @Option(names = "--force", description = "Do not look at any stack's state.")
    private boolean force;

    EnableCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Path file = project.file();
        Path folder = file.resolveSibling("");
        ProjectFile before = ProjectFile.read(file);
        Optional<String> official = officialVersion().or(() -> PluginScripts.officialVersionIn(before.providers()));
        List<Json> entries = PluginScripts.entries(official);
        boolean wasEnabled =
                before.providers().stream().limit(entries.size()).toList().equals(entries);
        ProjectFile after =
                wasEnabled ? before : before.without(PluginScripts::isEntry).withFirst(entries);
        if (!force) {
            checkForHelm(folder, official);
        }
        PluginScripts.write(folder, official);
        if (!wasEnabled) {
            after.save();
        }

        terminal.out.println(
                wasEnabled ? "Kubessa is already enabled in " + file + "." : "Enabled Kubessa in " + file + ".");
        terminal.out.println(
                "Commit it together with " + PluginScripts.FOLDER + "/. \"kubessa disable\" takes both back.");
        official.ifPresent(version -> terminal.out.println("Providers with version " + version
                + " stay on the official plugin. Give one to each Helm resource: docs/migrating.md#helm."));
        terminal.out.println(
                "Next: pulumi preview. With PULUMI_PARALLEL_DIFF=true, Pulumi asks for the diffs in parallel.");
        warnOfObstacles(after);
    }

    private Optional<String> officialVersion() {
        if (keepOfficial.isEmpty()) {
            return Optional.empty();
        }
        String version = keepOfficial.replaceFirst("^v", "");
        if (!PluginScripts.isVersion(version)) {
            throw new UserError("--keep-official needs a full version of the official plugin, such as 4.25.0.");
        }
        return Optional.of(version);
    }

    private void checkForHelm(Path folder, Optional<String> official) {
        List<String> helm = new StackStates(folder, terminal).helmResources(stacks);
        if (helm.isEmpty()) {
            return;
        }
        String found =
                "Kubessa does not serve Helm resources, and the state holds these:\n  " + String.join("\n  ", helm);
        if (official.isEmpty()) {
            throw new UserError(
                    found + "\nNothing was changed. Keep the official plugin for them with --keep-official VERSION"
                            + " (docs/migrating.md#helm), or go ahead with --force.");
        }
        terminal.info(found);
    }

    private void warnOfObstacles(ProjectFile file) {
        if (file.providers().stream()
                .anyMatch(entry -> entry.text("name").equals("kubernetes") && !PluginScripts.isEntry(entry))) {
            terminal.warn(
                    "plugins.providers has another entry for kubernetes. It is kept, but Kubessa's comes first and wins.");
        }
        if (terminal.env.getOrDefault("KUBESSA_HOME", "").isEmpty()
                && ChildProcess.find("kubessa", terminal.env).isEmpty()) {
            terminal.warn(
                    "Pulumi will not find Kubessa yet. Put kubessa on the PATH, or set KUBESSA_HOME to the folder that holds kubessa.jar.");
        }
    }
}
