package io.kubessa.e2e.demo;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Project;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** What {@code make demo} runs. All its processes and files end with it, bar a report in the folder that it is given. */
public final class Demo {
    private Demo() {}

    public static void main(String[] arguments) {
        say("Starting a throwaway Kubernetes on loopback, with a simulated node");
        ControlPlane cluster = new ControlPlane().withControllers().withNode();
        var project = new Project();
        Scratch.write(project.kubeconfig(), Scratch.read(cluster.kubeconfig()));
        project.runJava("io.kubessa.examples.webapp.WebApp", Toolchain.ROOT.resolve("examples/web-app/target/classes"));

        say("The program is examples/web-app: a Namespace, a Deployment of 2 replicas and a Service");
        pulumi(project, "preview");
        pulumi(project, "up", "--yes", "--skip-preview");

        say("Someone scales the Deployment behind Pulumi's back");
        System.out.println("$ kubectl scale deployment/web --replicas=5 --namespace=shop");
        System.out.print(cluster.kubectl("scale", "deployment/web", "--replicas=5", "--namespace=shop"));

        say("The next preview shows it, with no refresh");
        pulumi(project, "preview");

        say("The program gets a new image. This is the report for its reviewer");
        project.set("config.image", "'nginx:1.28'");
        Path page = Path.of(arguments[0]).toAbsolutePath().resolve("report.html");
        run("kubessa", project::kubessaProcess, "preview", "--html", page.toString());
        pulumi(project, "up", "--yes", "--skip-preview");
        System.out.print(cluster.kubectl("get", "deployment/web", "--namespace=shop"));

        say("Cleaning up");
        pulumi(project, "destroy", "--yes", "--skip-preview");
        say("Open the report in a browser: " + page.toUri());
        System.exit(0);
    }

    private static void say(String text) {
        System.out.println("\n==> " + text);
    }

    private static void pulumi(Project project, String... arguments) {
        run("pulumi", project::pulumiProcess, arguments);
    }

    private static void run(String name, Function<List<String>, ProcessBuilder> program, String... arguments) {
        System.out.println("\n$ " + name + " " + String.join(" ", arguments));
        int status = Scratch.start(program.apply(List.of(arguments)).inheritIO())
                .onExit()
                .join()
                .exitValue();
        if (status != 0) {
            System.exit(status);
        }
    }
}
