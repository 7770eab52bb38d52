package io.kubessa.cli;

import static java.util.Objects.requireNonNull;

import io.kubessa.cluster.Cluster;
import io.kubessa.report.OwnersText;
import io.kubessa.secrets.SecretMask;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "owners",
        description = "Prints an object with each field's manager and time, and the stacks that hold it.")
final class OwnersCommand implements Runnable {
    private final Terminal terminal;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ClusterOptions options = new ClusterOptions();

    @Parameters(
            paramLabel = "KIND/NAME",
            arity = "1..2",
            hideParamSyntax = true,
            description = "The object, such as deployment/web.")
    private List<String> words = new ArrayList<>();

    OwnersCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        String kindAndName = String.join("/", words);
        if (!kindAndName.matches("(?s)[^/]+/[^/]+")) {
            throw new ParameterException(
                    requireNonNull(spec).commandLine(), "Name one object as KIND/NAME, such as deployment/web.");
        }
        var secrets = new SecretMask();
        Cluster cluster = ClusterOptions.connect(options.settings(terminal), secrets, terminal);
        terminal.out.print(OwnersText.of(options.get(kindAndName, cluster.servedKinds(), cluster), secrets));
    }
}
