package io.kubessa.e2e.compat;

import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.fixture.Samples.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Corpus;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From the real official plugin to Kubessa and back. KUBESSA_COMPAT_LARGE adds the large corpus entries. */
@Tag("compat")
@Order(1)
class RoundTripTest {
    @ParameterizedTest(name = "server-side: {0}")
    @ValueSource(booleans = {true, false})
    void typedResourcesGoThereAndBack(boolean serverSide) {
        try (var stack = new Stack()) {
            Declared web = stack.declare("web", deployment("web"))
                    .set("spec.paused", "false")
                    .set(
                            "spec.template.spec.containers[0].env",
                            "[{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: OLD, value: old}]")
                    .set("spec.template.spec.containers[0].resources", "{limits: {cpu: 1000m}}");
            Declared front = stack.declare("front", service("web")).set("spec.type", "NodePort");
            Declared task = stack.declare("task", job("task"))
                    .set("spec.template.spec.containers[0].resources", "{limits: {memory: 0.5Gi}}");
            Declared database = stack.declare(
                            "database", workload("StatefulSet", "database", "serviceName: database, replicas: 0"))
                    .set(
                            "spec.volumeClaimTemplates",
                            "[{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]");
            Stream.of(web, front, task, database)
                    .forEach(resource -> resource.annotate("pulumi.com/skipAwait", "true"));
            stack.declare("named", "{apiVersion: v1, kind: ConfigMap, data: {a: b}}");
            stack.declare(
                    "login",
                    "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: %s}}"
                            .formatted(stack.secret("round-trip-password")));
            stack.declare(
                    "binding",
                    "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: view}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}, subjects: [{kind: User, name: someone}]}");
            stack.group("app", widgetDefinition(stack.apiGroup()), widget(stack.apiGroup(), "one", "{size: 1}"))
                    .set("objs[1].metadata.annotations", "{pulumi.com/deletionPropagationPolicy: background}");

            thereAndBack(stack, serverSide, 9, () -> {
                assertThat(stack.live("deployment/web", "metadata.annotations[\"deployment.kubernetes.io/revision\"]"))
                        .isEqualTo("1");
                web.remove("spec.template.spec.containers[0].env[1]");
                assertThat(stack.up().changes()).containsExactly("update web");
                assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env"))
                        .doesNotContain("OLD");
            });
        }
    }

    @ParameterizedTest(name = "{0}, server-side: {1}")
    @CsvSource({"ingress-nginx-v1.12.1, true", "ingress-nginx-v1.13.3, false"})
    void smallCorpusEntriesGoThereAndBack(String name, boolean serverSide) {
        corpusEntry(name, serverSide);
    }

    @ParameterizedTest(name = "{0}, server-side: {1}")
    @MethodSource("largeEntries")
    void largeCorpusEntriesGoThereAndBack(String name, boolean serverSide) {
        assumeAskedFor(name);
        corpusEntry(name, serverSide);
    }

    static void assumeAskedFor(String name) {
        assumeTrue(
                name.matches(System.getenv().getOrDefault("KUBESSA_COMPAT_LARGE", "")),
                "Set KUBESSA_COMPAT_LARGE to '.*', or to a pattern of entries");
    }

    static Stream<Object[]> largeEntries() {
        return Stream.of(
                        "kubeflow-pipelines",
                        "cert-manager",
                        "cert-manager-and-ingress-nginx",
                        "kube-prometheus",
                        "aibrix-v0.2.0",
                        "aibrix-v0.3.0")
                .flatMap(name -> Stream.of(new Object[] {name, true}, new Object[] {name, false}));
    }

    private static void corpusEntry(String name, boolean serverSide) {
        Corpus.Entry entry = Corpus.entry(name);
        try (var cluster = new ControlPlane().withControllers();
                var stack = new Stack(cluster)) {
            for (int i = 0; i < entry.paths().size(); i++) {
                stack.directory("part" + i, entry.paths().get(i))
                        .set("skipAwait", "true")
                        .option("dependsOn", i == 0 ? "[]" : "['${part0}']");
            }
            thereAndBack(stack, serverSide, entry.objects(), () -> {});
        }
    }

    private static void thereAndBack(Stack stack, boolean serverSide, int objects, Runnable whileOnKubessa) {
        stack.configure("enableServerSideApply", String.valueOf(serverSide));
        stack.usePlugin(Toolchain.officialPlugin());
        stack.given();

        stack.usePlugin(Toolchain.PLUGIN);
        Stack.Deployed there = stack.upAndReport();
        assertThat(there.preview().changes())
                .as(there.preview().output())
                .hasSize(serverSide ? 0 : objects)
                .allMatch(change -> change.startsWith("update "));
        assertThat(there.preview().steps())
                .as(there.preview().output())
                .allMatch(step -> step.diff().isEmpty());
        assertThat(there.up().writes())
                .allMatch(write -> OldState.writers(write.after()).equals(List.of("pulumi-kubernetes/Apply")));
        whileOnKubessa.run();
        // Every resource's state is now Kubessa's own.
        stack.refresh();

        stack.usePlugin(Toolchain.officialPlugin());
        Run back = stack.upWithoutPreview().succeeded();
        assertThat(back.changes()).as(back.output()).allMatch(change -> change.startsWith("update "));
        System.out.println("Going back updated "
                + back.steps().stream()
                        .collect(Collectors.groupingBy(step -> step.object().split("/")[0], Collectors.counting())));
        assertThat(stack.destroy().changes()).hasSize(objects);
    }
}
