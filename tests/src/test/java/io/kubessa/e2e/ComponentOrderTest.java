package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.fixture.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The order that a component's objects need although nothing declares it. */
class ComponentOrderTest {
    @AutoClose
    private final Stack stack = new Stack();

    /** No pod really runs, so once the webhook is in place it refuses everything in the namespace. */
    @Test
    void aWebhookGoesInAfterItsServerAndWhatTheServerMayNeedEvenIfTheServerWaitsForIt() {
        String webhook = """
                {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: %s}, webhooks: [{
                  name: test.example.com, sideEffects: None, admissionReviewVersions: [v1], timeoutSeconds: 1,
                  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}},
                  rules: [{apiGroups: ["", apps], apiVersions: [v1], operations: [CREATE], resources: [configmaps, deployments, services, pods]}],
                  clientConfig: {service: {namespace: %1$s, name: server, port: 80}}}]}""".formatted(stack.namespace());
        stack.group("app", deployment("server"), webhook, service("server"), configMap("settings", "{}"))
                .set(
                        "objs[0].metadata.annotations",
                        "{pulumi.com/waitFor: 'jsonpath={.metadata.labels.sees-webhook}', pulumi.com/timeoutSeconds: '16'}");

        Command.Running running = stack.start("up", "--yes", "--skip-preview", "--diff", "--parallel=1");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> stack.live("mutatingwebhookconfiguration/" + stack.namespace())
                        .isPresent());
        assertThat(stack.live("deployment/server").isPresent())
                .as("The server is there before its webhook")
                .isTrue();
        stack.patchAs("server", "deployment/server", "{metadata: {labels: {sees-webhook: 'yes'}}}");
        Run up = stack.finish(running).succeeded();

        assertThat(up.writes())
                .extracting(write -> write.after().text("kind"))
                .endsWith("MutatingWebhookConfiguration");
        assertThat(stack.live("deployment/server", "status.readyReplicas")).isEqualTo("2");
        assertThat(stack.destroy().writes().get(0).before().text("kind")).isEqualTo("MutatingWebhookConfiguration");
    }

    @Test
    void customResourcesAreDeletedBeforeTheirOperatorInAStackOfTheLastReleaseToo() {
        stack.group(
                "operator",
                widget(stack.apiGroup(), "beside", "{}"),
                widgetDefinition(stack.apiGroup()),
                deployment("operator"),
                "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: operator}, rules: [{apiGroups: [%s], resources: [widgets], verbs: [update]}]}"
                        .formatted(stack.apiGroup()),
                "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: operator}, subjects: [{kind: ServiceAccount, name: default}], roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: operator}}");
        stack.group("users", widget(stack.apiGroup(), "elsewhere", "{}"));
        stack.usePlugin(Toolchain.releasedPlugin());
        stack.given();
        stack.usePlugin(Toolchain.PLUGIN);
        assertThat(stack.upWithoutPreview().succeeded().changes()).isEmpty();
        List<String> widgets = Stream.of("beside", "elsewhere")
                .map(name -> "widgets." + stack.apiGroup() + "/" + name)
                .toList();
        widgets.forEach(
                widget -> stack.patchAs("operator", widget, "{metadata: {finalizers: [example.com/clean-up]}}"));
        assertThat(Stream.of("operator:%s/beside", "users:%s/elsewhere"))
                .allSatisfy(name -> assertThat(Yaml.at(stack.state(name.formatted(stack.namespace())), "dependencies"))
                        .contains(":Deployment::", ":Role::", ":RoleBinding::"));

        Command.Running destroy = stack.start("destroy", "--yes", "--skip-preview", "--diff");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> destroy.output().contains("held up by the finalizers example.com/clean-up"));
        assertThat(Stream.of("deployment", "role", "rolebinding"))
                .allSatisfy(kind -> assertThat(
                                stack.live(kind + "/operator").get("metadata").fields())
                        .containsKey("uid")
                        .doesNotContainKey("deletionTimestamp"));
        widgets.forEach(widget -> stack.patchAs("operator", widget, "{metadata: {finalizers: null}}"));
        stack.finish(destroy).succeeded();
    }
}
