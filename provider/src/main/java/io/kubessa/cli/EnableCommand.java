package io.kubessa.cli;

import io.kubessa.process.ChildProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
            description =
                    "If helm is missing, look for Helm resources in this stack only. Default: in each stack of the project.")
    private List<String> stacks = new ArrayList<>();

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
        boolean wasEnabled = PluginScripts.isEnabledIn(before);
        ProjectFile after =
                wasEnabled ? before : before.without(PluginScripts::isEntry).withFirst(List.of(PluginScripts.ENTRY));
        if (!force && ChildProcess.find("helm", terminal.env).isEmpty()) {
            warnOfHelmResources(folder);
        }
        PluginScripts.write(folder);
        if (!wasEnabled) {
            after.save();
        }

        terminal.out.println(
                wasEnabled ? "Kubessa is already enabled in " + file + "." : "Enabled Kubessa in " + file + ".");
        terminal.out.println(
                "Commit it together with " + PluginScripts.FOLDER + "/. \"kubessa disable\" takes both back.");

        terminal.out.println("Next: pulumi preview.");
        warnOfObstacles(after);
    }

    private void warnOfHelmResources(Path folder) {
        List<String> helm = new StackStates(folder, terminal).helmResources(stacks);
        if (!helm.isEmpty()) {
            terminal.warn("These resources need the helm program, 3.14 or later, which is not on the PATH:\n  "
                    + String.join("\n  ", helm));
        }
    }

    private void warnOfObstacles(ProjectFile file) {
        if (file.providers().stream()
                .anyMatch(entry -> entry.text("name").equals("kubernetes") && !PluginScripts.isEntry(entry))) {
            terminal.warn(
                    "plugins.providers has another entry for kubernetes. It is kept, but Kubessa's comes first and wins.");
        }
        if (!PluginScripts.findsKubessa(terminal.env)) {
            terminal.warn(PluginScripts.NOT_FOUND);
        }
    }
}
