package io.kubessa.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "disable", description = "Gives this project back to the official kubernetes plugin.")
final class DisableCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private ProjectOption project = new ProjectOption();

    DisableCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Path file = project.file();
        ProjectFile before = ProjectFile.read(file);
        if (before.providers().stream().anyMatch(PluginScripts::isEntry)) {
            before.without(PluginScripts::isEntry).save();
            terminal.out.println("Disabled Kubessa in " + file + ". Next: pulumi preview.");
        } else {
            terminal.out.println(file + " has no entry made by \"kubessa enable\", and is left as it is.");
        }
        PluginScripts.remove(file.resolveSibling(""));
    }
}
