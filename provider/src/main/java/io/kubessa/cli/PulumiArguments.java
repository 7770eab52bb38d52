package io.kubessa.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What the user passes on to Pulumi, read only as far as it names the stack or narrows the preview. */
final class PulumiArguments {
    @Option(names = {"-s", "--stack"})
    private String stack = "";

    @Option(names = {"-C", "--cwd"})
    private String folder = "";

    private List<String> all = List.of();

    static PulumiArguments of(List<String> arguments) {
        var known = new PulumiArguments();
        known.all = List.copyOf(arguments);
        new CommandLine(known)
                .setUnmatchedArgumentsAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .parseArgs(arguments.toArray(String[]::new));
        return known;
    }

    List<String> all() {
        return all;
    }

    /** "" for the selected one. */
    String stack() {
        return stack;
    }

    String folder() {
        return folder.isEmpty() ? "." : folder;
    }

    boolean has(String flagPattern) {
        return all.stream().anyMatch(argument -> argument.matches("(?s)(" + flagPattern + ")(=.*)?"));
    }
}
