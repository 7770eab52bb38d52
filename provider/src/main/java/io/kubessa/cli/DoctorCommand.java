package io.kubessa.cli;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.UserError;
import io.kubessa.kinds.AccessReviews;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Checks the programs, the project, the kubeconfig and the rights that Kubessa needs.")
final class DoctorCommand implements Callable<Integer> {
    private static final List<String> FOR_A_CHECKED_PREVIEW = List.of("get", "patch", "create");

    private final Terminal terminal;
    private final SecretMask secrets = new SecretMask();
    private boolean failed;

    @Mixin
    private ProjectOption project = new ProjectOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        var programs = new ProgramChecks(terminal);
        Stream.of(programs.java(), programs.pulumi(), programs.kustomize(), programs.helm())
                .forEach(this::tell);
        checkProject(programs);
        try {
            checkCluster(ClusterOptions.connect(cluster.settings(terminal), secrets, terminal));
        } catch (UserError e) {
            tell(Finding.failed(
                    e.getMessage() + "\nCorrect the kubeconfig, or choose one with --kubeconfig and --context."));
        }
        return failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void checkProject(ProgramChecks programs) {
        Path file;
        try {
            file = project.file();
        } catch (UserError e) {
            tell(Finding.warning("No project was checked. " + e.getMessage()));
            return;
        }
        try {
            ProjectFile read = ProjectFile.read(file);
            tell(entry(read));
            if (Stream.of(read.value().text("runtime"), read.value().text("runtime", "name"))
                    .anyMatch("java"::equals)) {
                tell(programs.jdk());
            }
        } catch (UserError e) {
            tell(Finding.failed(String.valueOf(e.getMessage())));
        }
    }

    private Finding entry(ProjectFile file) {
        if (!PluginScripts.isEnabledIn(file)) {
            return Finding.failed(file.path() + " does not use Kubessa. Run \"kubessa enable\".");
        }
        if (!PluginScripts.isIntactIn(file.path().resolveSibling(""))) {
            return Finding.failed("The script in " + PluginScripts.FOLDER
                    + "/ is missing or not executable. Run \"kubessa enable\", and commit that folder.");
        }
        return PluginScripts.findsKubessa(terminal.env)
                ? Finding.ok("Kubessa is enabled in " + file.path() + ".")
                : Finding.failed(PluginScripts.NOT_FOUND);
    }

    private void checkCluster(ClusterView view) {
        String namespace = cluster.namespaceIn(view);
        String missing = missingRights(view, namespace, FOR_A_CHECKED_PREVIEW);
        tell(Finding.ok("The kubeconfig leads to " + view.describe() + ", which answers."));
        tell(
                missing.isEmpty()
                        ? Finding.ok("You have the rights for a checked preview of common kinds in the namespace "
                                + namespace + ".")
                        : Finding.failed(
                                "A checked preview needs these rights in the namespace " + namespace + ": " + missing
                                        + ". Have them added to your role. Without them a preview gives a local answer."));
        String slower = missingRights(view, namespace, List.of("list", "watch"));
        if (!slower.isEmpty()) {
            tell(Finding.warning("Previews and waits are faster with these rights too: " + slower + "."));
        }
        if (view.id().isEmpty()) {
            tell(
                    Finding.warning(
                            "You may not read the namespace kube-system, by which Kubessa notices a wrong cluster. Have the right to get it added to your role."));
        }
    }

    private static String missingRights(ClusterView view, String namespace, List<String> verbs) {
        return Tasks.forEach(AccessReviews.COMMON, resource -> {
                    List<String> denied = verbs.stream()
                            .filter(verb -> !AccessReviews.isAllowed(
                                    view.dryCreate(AccessReviews.of(verb, resource, namespace), "kubessa")))
                            .toList();
                    return denied.isEmpty() ? "" : String.join(", ", denied) + " on " + resource.plural();
                })
                .stream()
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private void tell(Finding finding) {
        failed |= finding.level() == Finding.Level.FAILED;
        terminal.out.println(secrets.apply(finding.toString()));
        terminal.out.flush();
    }
}
