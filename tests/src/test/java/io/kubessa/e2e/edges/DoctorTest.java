package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DoctorTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aMachineThatIsReadyPasses() {
        stack.write("mine/Pulumi.yaml", "name: app\nruntime: java\n");
        stack.env("KUBESSA_HOME", Toolchain.PLUGIN.toString());
        kubessa("enable", "--cwd=mine").succeeded();

        assertThat(kubessa("doctor", "--cwd=mine").succeeded().stdout().lines())
                .hasSize(8)
                .allMatch(line -> line.startsWith("ok "));
    }

    @Test
    void eachFailureComesWithItsRemedy() {
        stack.write("mine/Pulumi.yaml", "name: app\nruntime: yaml\n");
        stack.kubectl(
                "create",
                "role",
                "reader",
                "--verb=get,list,patch",
                "--resource=deployments,services,configmaps,secrets");
        stack.kubectl("create", "rolebinding", "reader", "--role=reader", "--user=reader");
        Scratch.write(
                stack.kubeconfig(),
                stack.cluster()
                        .kubeconfigFor(stack.cluster().server(), stack.namespace())
                        .replace("token:", "as: reader, token:"));
        stack.env("PATH", Scratch.folder("nothing").toString());

        Command doctor = kubessa("doctor", "--cwd=mine");

        assertThat(doctor.exitCode()).isEqualTo(1);
        assertThat(doctor.stdout())
                .contains(
                        "failed   pulumi is not on the PATH",
                        "warning  Neither kustomize nor kubectl",
                        "warning  helm is not on the PATH",
                        "does not use Kubessa. Run \"kubessa enable\"",
                        "create on deployments; create on services",
                        "watch on secrets",
                        "may not read the namespace kube-system");
        assertThat(kubessa("doctor", "--context=typo", "--cwd=..").stdout())
                .contains("No project was checked", "there is no context", "Correct the kubeconfig");
    }

    @Test
    void bashCompletesCommandsAndOptions() {
        String script =
                "source <(\"$0\" completion); COMP_WORDS=(kubessa \"$@\"); COMP_CWORD=$#; COMP_LINE=\"kubessa $*\"; _complete_kubessa; echo \"${COMPREPLY[@]}\"";
        Function<List<String>, String> complete = words -> Command.run(
                        stack.process(Stream.concat(
                                        Stream.of("bash", "-c", script, Toolchain.PLUGIN + "/kubessa"), words.stream())
                                .toList()),
                        "")
                .stdout()
                .strip();

        assertThat(complete.apply(List.of("doc"))).isEqualTo("doctor");
        assertThat(complete.apply(List.of("preview", "--mark"))).isEqualTo("--markdown");
    }

    private Command kubessa(String... arguments) {
        return Command.run(
                stack.process(Stream.concat(Stream.of(Toolchain.PLUGIN + "/kubessa"), Stream.of(arguments))
                        .toList()),
                "");
    }
}
