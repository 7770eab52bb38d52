package io.kubessa.e2e.bench;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.helm.Charts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Records the classes that a plugin loads in ordinary runs. The launcher makes its start-up archive from them. */
public final class ClassList {
    private ClassList() {}

    public static void main(String[] arguments) throws IOException {
        Path lists = Scratch.folder("class-lists");
        var stack = new Stack();
        // Straight to the server, so that TLS is part of it, and with a key in PKCS#1, as kind and kubeadm write them.
        Path certificate = stack.cluster().certificate();
        String clientKey = "client-certificate: '%s', client-key: '%s', "
                .formatted(certificate, certificate.resolveSibling("apiserver.key"));
        Scratch.write(
                stack.kubeconfig(),
                stack.cluster()
                        .kubeconfigFor(stack.cluster().server(), stack.namespace())
                        .replace("token:", clientKey + "token:"));
        stack.env("KUBESSA_JAVA_OPTS", "-XX:DumpLoadedClassList=" + lists.resolve("%p.lst"));
        // No archive can be made here, and classes that come from one would be listed without their lambdas.
        stack.env("KUBESSA_CACHE", "/dev/null/none");
        Declared web = stack.declare("web", deployment("web"));
        stack.declare("front", service("web"));
        Declared secret = stack.declare("token", "{apiVersion: v1, kind: Secret, stringData: {token: first-token}}");
        stack.write("base/kustomization.yaml", "resources: [objects.yaml]\n");
        stack.write(
                "base/objects.yaml",
                "---\n" + widgetDefinition(stack.apiGroup()) + "\n---\n"
                        + widget(stack.apiGroup(), "one", "{size: 1}"));
        stack.directory("base", "base");
        Charts.write(stack, "shop", "{data: {}}");
        stack.declare("release", Charts.RELEASE, "{chart: ./shop}");
        stack.group("group", configMap("settings", "{a: b}"));
        stack.preview();
        stack.given();
        stack.preview();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        web.set("spec.template.spec.containers[0].image", "'shop:2'");
        secret.set("stringData.token", "second-token");
        stack.preview();
        Command.run(
                        stack.kubessaProcess(
                                List.of("preview", "--markdown=plan.md", "--json=plan.json", "--html=plan.html")),
                        "")
                .succeeded();
        stack.given();
        stack.refresh();
        stack.destroy();

        var classes = new TreeSet<String>();
        try (Stream<Path> files = Files.list(lists)) {
            for (Path file : files.toList()) {
                // The numbers are each process's own, and the last line may be cut short.
                List<String> lines = Files.readAllLines(file);
                lines.subList(0, Math.max(0, lines.size() - 1)).stream()
                        .filter(line -> !line.startsWith("#"))
                        .forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
            }
        }
        List<String> ordered = classes.stream()
                .sorted(Comparator.comparing(line -> line.startsWith("@")))
                .toList();
        Files.write(Toolchain.ROOT.resolve("provider/src/dist/classes.lst"), ordered);
        System.out.println("Recorded " + ordered.size() + " entries. Run 'make plugin' to use them.");
        System.exit(0);
    }
}
