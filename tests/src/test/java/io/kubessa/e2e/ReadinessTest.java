package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReadinessTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void workloadsAreWaitedForByWatchAndAConsumerIsNeverWaitedFor() {
        stack.declare("front", service("web"));
        stack.declare(
                "late",
                "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer}"
                        .formatted(stack.namespace()));
        stack.declare("data", claim("data"))
                .remove("metadata.annotations")
                .set("spec.storageClassName", "'${late.metadata.name}'");
        stack.declare("web", deployment("web")).option("dependsOn", "['${front}', '${data}']");
        stack.declare("database", workload("StatefulSet", "database", "serviceName: database"));
        stack.declare("agent", workload("DaemonSet", "agent", "minReadySeconds: 0"));
        stack.declare("task", job("task"));

        Run up = stack.upWithoutPreview().succeeded();

        assertThat(Yaml.at(stack.state("web"), "outputs.status.readyReplicas")).isEqualTo("2");
        assertThat(Yaml.at(stack.state("database"), "outputs.status.readyReplicas"))
                .isEqualTo("1");
        assertThat(Yaml.at(stack.state("agent"), "outputs.status.numberReady")).isEqualTo("1");
        assertThat(Yaml.at(stack.state("task"), "outputs.status.succeeded")).isEqualTo("1");
        assertThat(up.requests())
                .anyMatch(ApiProxy.Request::isWatch)
                .noneMatch(
                        request -> request.isWatch() && request.path().matches(".*/(services|persistentvolumeclaims)"));
    }

    @Test
    void aWaitThatFailsShowsItsCauseKeepsTheObjectAndIsTakenUpAgain() {
        stack.declare("web", deployment("web"))
                .set("spec.template.spec.nodeSelector", "{%s: here}".formatted(stack.namespace()))
                .annotate("pulumi.com/timeoutSeconds", "4");
        stack.declare("front", service("nothing"))
                .set("spec.type", "LoadBalancer")
                .option("customTimeouts", "{create: 3s}");
        stack.configure("requestLog", "requests.log");

        Run first = stack.upWithoutPreview("--continue-on-error").failed();
        assertThat(Scratch.read(stack.folder().resolve("requests.log")))
                .contains("labelSelector=[hidden]")
                .doesNotContain("app%3D");
        assertThat(first.output())
                .containsPattern("not ready after 4 s: 0 of 2 ready; web-\\S+: Unschedulable")
                .contains("no load balancer has given it an address; its selector app=nothing matches no pod");
        assertThat(stack.state("web").get("initErrors").items()).hasSize(1);

        stack.kubectl("label", "node/node", stack.namespace() + "=here");
        stack.kubectl(
                "patch",
                "service/nothing",
                "--subresource=status",
                "--type=merge",
                "--patch={\"status\":{\"loadBalancer\":{\"ingress\":[{\"hostname\":\"example.com\"}]}}}");
        stack.kubectl("rollout", "status", "deployment/web");
        Run second = stack.upWithoutPreview().succeeded();
        assertThat(second.changes()).containsExactly("update front", "update web");
        assertThat(second.writes()).isEmpty();
        assertThat(Yaml.at(stack.state("front"), "outputs.status.loadBalancer.ingress[0].hostname"))
                .isEqualTo("example.com");
    }

    @Test
    void aFailedJobFailsAtOnceEvenIfItRemovesItself() {
        stack.declare("task", job("task"))
                .set("spec.ttlSecondsAfterFinished", "0")
                .set("spec.activeDeadlineSeconds", "1")
                .set("spec.template.spec.nodeSelector", "{no: node}");

        assertThat(stack.upWithoutPreview().failed().output()).contains("the Job failed: DeadlineExceeded");
    }

    @Test
    void aFailedWaitGivesTheCauseFromEventsAndReadsEveryPodAndAWarningNamesItsObject() {
        stack.declare("task", job("task"))
                .set("spec.template.spec.serviceAccountName", "missing")
                .annotate("pulumi.com/timeoutSeconds", "3");
        stack.declare("front", service("many")).annotate("pulumi.com/timeoutSeconds", "1");
        for (int i = 0; i <= 200; i++) {
            // No scheduler has this name, so the pod stays as the test leaves it.
            stack.create(
                    "{apiVersion: v1, kind: Pod, metadata: {name: many-%03d, labels: {app: many}}, spec: {schedulerName: none, containers: [{name: app, image: 'shop:1'}]}}"
                            .formatted(i));
        }
        stack.kubectl(
                "patch",
                "pod/many-200",
                "--subresource=status",
                "--type=merge",
                "--patch={\"status\":{\"podIP\":\"192.0.2.250\"}}");
        for (String name : List.of("first", "second")) {
            stack.declare(name, deployment(name))
                    .set("spec.replicas", "0")
                    .set("spec.template.spec.nodeSelector", "{beta.kubernetes.io/os: linux}");
        }

        assertThat(stack.upWithoutPreview("--continue-on-error").failed().output())
                .containsPattern(
                        "not ready after 3 s: 0 of 1 complete; last warning: FailedCreate: .*serviceaccount \"missing\" not found")
                .contains("not ready after 1 s: 0 of 1 endpoints ready")
                .contains("Deployment %s/first: The API server warns: spec.template".formatted(stack.namespace()))
                .contains("Deployment %s/second: The API server warns: spec.template".formatted(stack.namespace()));
    }

    @Test
    void aUserWhoMayNotWatchPollsForWhatTheProgramWaitsFor() {
        stack.kubectl("create", "role", "writer", "--verb=get,create,patch,delete", "--resource=configmaps");
        stack.kubectl("create", "rolebinding", "writer", "--role=writer", "--user=" + stack.namespace());
        stack.proxy().actAs(stack.namespace());
        stack.declare("settings", configMap("settings", "{a: b}"))
                .annotate("pulumi.com/waitFor", "jsonpath={.data.state}=done")
                .annotate("pulumi.com/timeoutSeconds", "120");

        Command.Running up = stack.start("up", "--yes", "--skip-preview", "--diff");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> up.output().contains("Waiting: there is nothing at .data.state"));
        stack.patchAs(
                "operator", "configmap/settings", "{metadata: {finalizers: [example.com/keep]}, data: {state: done}}");
        stack.finish(up).succeeded();
        assertThat(stack.preview().changes()).isEmpty();

        Command.Running destroy = stack.start("destroy", "--yes", "--skip-preview", "--diff");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> destroy.output().contains("held up by the finalizers example.com/keep"));
        stack.patchAs("operator", "configmap/settings", "{metadata: {finalizers: null}}");
        stack.finish(destroy).succeeded();
    }

    @Test
    void aComponentDoesNotStarveItselfWithOneWorker() {
        // The Deployment comes before the RuntimeClass, without which its pods cannot start.
        Declared app = stack.group(
                "app",
                deployment("web"),
                service("web"),
                "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: %s}, handler: runc}"
                        .formatted(stack.namespace()));
        app.set("objs[0].spec.template.spec.runtimeClassName", stack.namespace())
                .set(
                        "objs[2].metadata.annotations",
                        "{config.kubernetes.io/depends-on: /namespaces/%s/Service/web}".formatted(stack.namespace()));

        app.set(
                "objs[0].spec.template.spec.containers[0].env",
                "[{name: TOKEN, value: %s}]".formatted(stack.secret("token-of-a-slow-child")));
        stack.set("outputs.ready", "'${app.resources[1].status}'");

        stack.upWithoutPreview("--parallel=1").succeeded();

        assertThat(stack.live("deployment/web", "status.readyReplicas")).isEqualTo("2");
        assertThat(stack.outputs().text("ready", "readyReplicas")).isEqualTo("2");
        assertThat(stack.state())
                .extracting(resource -> Yaml.at(resource, "outputs.status.readyReplicas"))
                .containsOnlyOnce("2");
        assertThat(stack.preview().changes()).isEmpty();
    }

    @Test
    void ctrlCEndsAWaitAndKeepsTheObjectAndAKilledEngineTakesItsPluginAlong() {
        stack.declare("web", deployment("web")).set("spec.template.spec.nodeSelector", "{no: node}");
        Command.Running first = waitingUp();
        Command.run("kill", "-INT", String.valueOf(first.process().pid())).succeeded();
        assertThat(stack.finish(first).failed().output()).contains("cancelled");
        assertThat(stack.state("web").get("initErrors").items()).hasSize(1);

        Command.Running second = waitingUp();
        List<ProcessHandle> started = second.process().descendants().toList();
        List<ProcessHandle> plugins = started.stream()
                .filter(process -> process.info().commandLine().orElse("").contains("PluginMain"))
                .toList();
        second.process().destroyForcibly();
        try {
            assertThat(plugins).isNotEmpty();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> plugins.stream()
                            .noneMatch(plugin -> plugin.info().command().isPresent()));
        } finally {
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private Command.Running waitingUp() {
        Command.Running up = stack.start("up", "--yes", "--skip-preview", "--diff");
        await().atMost(Duration.ofMinutes(2)).until(() -> up.output().contains("Waiting: 0 of 2 ready"));
        return up;
    }
}
