package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import io.kubessa.e2e.fixture.Yaml;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DriftTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void whatPeopleChangeShowsWithoutARefreshAndIsRestored() {
        stack.declare("web", deployment("web"));
        stack.declare("settings", configMap("settings", "{mode: fast, level: high, script: \"one\\ntwo\\nthree\\n\"}"));
        stack.declare("front", service("web"));
        stack.declare("data", claim("data"));
        stack.declare("task", job("task")).set("spec.ttlSecondsAfterFinished", "0");
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("set", "image", "deployment/web", "app=shop:hotfix");
        stack.kubectl("label", "deployment/web", "team=blue");
        stack.kubectl("rollout", "restart", "deployment/web");
        stack.patchAs("kubectl-edit", "configmap/settings", "{data: {level: null, script: \"one\\n2\\nthree\\n\"}}");
        stack.kubectl("delete", "service/web", "pvc/data");
        stack.kubectl("delete", "job/task", "--ignore-not-found");

        Run preview = stack.up();

        assertThat(preview.changes()).containsExactly("update data", "update front", "update settings", "update web");
        assertThat(preview.output())
                .contains("spec.replicas: 5 => 2 (changed by kubectl through /scale)")
                .contains(
                        "spec.template.spec.containers[name=app].image: \"shop:hotfix\" => \"shop:1\" (changed by kubectl-set)")
                .contains("data.level: (none) => \"high\" (removed outside Pulumi)")
                .containsSubsequence("data.script: (changed by kubectl-edit)", " one", "-2", "+two")
                .contains("Service " + stack.namespace() + "/web: It is gone from the cluster")
                .containsPattern("warning: PersistentVolumeClaim .* comes back empty");
        Json web = stack.live("deployment/web");
        assertThat(Yaml.at(web, "spec.replicas")).isEqualTo("2");
        assertThat(Yaml.at(web, "metadata.labels.team")).isEqualTo("blue");
        assertThat(Yaml.at(web, "spec.template.metadata.annotations")).contains("restartedAt");
        stack.refresh();
        assertThat(stack.preview().changes()).isEmpty();
        assertThat(stack.live("job/task")).isEqualTo(Json.ABSENT);
    }

    @Test
    void anotherManagersChangeIsLeftUntilTheProgramWantsTheFieldToo() {
        Declared web = stack.declare("web", deployment("web"));
        stack.given();
        stack.patchAs("autoscaler", "deployment/web", "{spec: {replicas: 5}}");

        web.set("spec.template.spec.containers[0].image", "'shop:2'");
        Stack.Deployed release = stack.upAndReport();
        assertThat(release.preview().diff("web")).containsOnlyKeys("spec.template.spec.containers[0].image");
        assertThat(release.previewAfter().output())
                .contains(
                        "spec.replicas: 5 => 2 (changed by autoscaler)",
                        "patchForce",
                        "ignoreChanges",
                        "stop declaring");
        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("5");

        web.set("spec.replicas", "3").set("spec.template.spec.containers[0].image", "'shop:3'");
        assertThat(stack.tryPreview().failed().output())
                .contains("spec.replicas: 5 => 3 (set by autoscaler)", "patchForce");
        assertThat(stack.upWithoutPreview().failed().writes()).isEmpty();

        web.annotate("pulumi.com/patchForce", "true");
        assertThat(stack.up().output()).contains("spec.replicas: 5 => 3 (set by autoscaler)");
        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("3");
    }

    @Test
    void ignoredFieldsStayWhoeverOwnsThem() {
        Declared web = stack.declare("web", deployment("web"))
                .set("metadata.labels", "{example.com/tier: gold, stays: here}")
                .set("spec.template.spec.tolerations", "[{key: a, value: one}]")
                .set("spec.template.spec.containers[0].env", "[{name: MODE, value: fast}]")
                .option(
                        "ignoreChanges",
                        "[spec.replicas, 'spec.template.spec.containers[*].image', 'metadata.labels[\"example.com/tier\"]', 'spec.template.spec.tolerations[0].value']");
        Declared alone = stack.declare("alone", deployment("alone")).option("ignoreChanges", "[spec.replicas]");
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("label", "deployment/web", "example.com/tier-");
        stack.patchAs(
                "updater",
                "deployment/web",
                "{spec: {template: {spec: {containers: [{name: app, image: 'shop:9'}], tolerations: [{key: a, value: two}]}}}}");
        assertThat(stack.preview().changes()).isEmpty();

        web.set("spec.template.spec.containers[0].env[0].value", "slow")
                .set("spec.template.spec.tolerations[0].key", "b");
        alone.remove("spec.replicas").set("spec.minReadySeconds", "1");
        Run preview = stack.up();

        assertThat(preview.diff("web"))
                .containsOnlyKeys(
                        "spec.template.spec.containers[0].env[0].value", "spec.template.spec.tolerations[0].key");
        assertThat(preview.output()).doesNotContain("warning");
        Json live = stack.live("deployment/web");
        assertThat(Yaml.at(live, "spec.replicas")).isEqualTo("5");
        assertThat(Yaml.at(live, "spec.template.spec.containers[0].image")).isEqualTo("shop:9");
        assertThat(Yaml.at(live, "spec.template.spec.tolerations")).isEqualTo("[{\"key\":\"b\",\"value\":\"two\"}]");
        assertThat(Yaml.at(live, "metadata.labels")).doesNotContain("tier");
        assertThat(stack.live("deployment/alone", "spec.replicas")).isEqualTo("2");

        alone.option("ignoreChanges", "[]");
        web.option("ignoreChanges", "['spec.template', metadata.labels]");
        assertThat(stack.preview().output())
                .contains(
                        "spec.replicas: 2 => 1 (no longer declared; the server's default)",
                        "add spec.replicas to ignoreChanges")
                .contains("spec.replicas: 5 => 2 (changed by kubectl");
    }

    @Test
    void anIgnoredSecretKeepsItsDataAndACopiedVersionShowsAsChanging() {
        Declared login = stack.declare(
                        "login", "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: first}}")
                .option("ignoreChanges", "[stringData]");
        stack.declare("copy", configMap("copy", "{version: '${login.metadata.resourceVersion}'}"));
        stack.given();

        login.set("stringData.a", "second").set("metadata.labels", "{new: label}");
        assertThat(stack.up().changes()).containsExactly("replace copy", "update login");

        stack.kubectl("delete", "secret/login");
        stack.given();
        assertThat(stack.live("secret/login", "data.a")).isEqualTo("Zmlyc3Q=");
    }

    @Test
    void driftThatCannotBeUndoneIsLeftAndNeverReplaces() {
        Declared data = stack.declare("data", claim("data")).annotate("kubessa.io/allowReplace", "true");
        Declared frozen =
                stack.declare("frozen", configMap("frozen", "{a: declared}")).set("immutable", "true");
        try (var webhook =
                new Webhook(stack, object -> "[{op: replace, path: /data, value: {a: rewritten-at-creation}}]")) {
            stack.given();
            webhook.mutate(object -> "[]");
        }
        stack.kubectl("delete", "pvc/data");
        stack.kubectlWith(
                JsonText.print(Yaml.path("spec.resources.requests.storage").set(data.properties(), Json.of("9Gi"))),
                "create",
                "-f",
                "-");
        stack.refresh();

        frozen.set("metadata.labels", "{new: label}");
        Run preview = stack.up();

        assertThat(preview.changes()).containsExactly("update frozen");
        assertThat(preview.output())
                .contains("left as they are", "spec.resources.requests.storage: \"9Gi\" => \"2Gi\"");
    }

    @Test
    void theDriftSettingCanReportOrIgnore() {
        Declared web = stack.declare("web", deployment("web")).set("metadata.labels", "{tier: gold}");
        Declared settings = stack.declare("settings", configMap("settings", "{a: b}"));
        stack.configure("drift", "report");
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("label", "deployment/web", "tier-");
        stack.kubectl("delete", "configmap/settings");

        Run reported = stack.preview();
        assertThat(reported.changes()).isEmpty();
        assertThat(reported.output())
                .contains(
                        "spec.replicas: 5 => 2 (changed by kubectl",
                        "metadata.labels.tier: (none) => \"gold\"",
                        "It is gone from the cluster");

        stack.configure("drift", "ignore");
        assertThat(stack.preview().requests()).isEmpty();

        stack.configure("drift", "report");
        web.set("spec.minReadySeconds", "1");
        settings.set("metadata.labels", "{back: again}");
        assertThat(stack.up().changes()).containsExactly("update settings", "update web");
        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("5");
        assertThat(stack.live("configmap/settings", "data.a")).isEqualTo("b");
    }

    @Test
    void normalFormsAndInjectedValuesLeaveNoStandingDiff() {
        String name = stack.namespace();
        stack.configure("dryRunEverything", "true");
        stack.declare("web", deployment("web"))
                .set("spec.paused", "false")
                .set("spec.template.spec.volumes", "[]")
                .set("spec.template.spec.containers[0].resources", "{limits: {cpu: 1000m, memory: 0.5Gi}}");
        stack.declare("token", "{apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {token: abcdef}}");
        stack.declare(
                "part",
                "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %s-part, labels: {part-of: %1$s}}, rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]}"
                        .formatted(name));
        stack.declare(
                "whole",
                "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %s}, rules: [], aggregationRule: {clusterRoleSelectors: [{matchLabels: {part-of: %1$s}}]}}"
                        .formatted(name));
        stack.declare("hook", """
                {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: %s}, webhooks: [
                  {name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], rules: [], clientConfig: {caBundle: '', service: {name: a, namespace: a}}}]}""".formatted(name));
        stack.given();
        stack.patchAs(
                "injector",
                "validatingwebhookconfiguration/" + name,
                "{webhooks: [{name: a.example.com, clientConfig: {caBundle: Zm9v}}]}");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> stack.live("clusterrole/" + name, "rules").contains("pods"));

        Run again = stack.upWithoutPreview().succeeded();

        assertThat(again.changes()).isEmpty();
        assertThat(again.writes()).isEmpty();
        assertThat(again.output()).doesNotContain("warning");
        assertThat(again.requests()).filteredOn(ApiProxy.Request::isDryRun).hasSizeGreaterThanOrEqualTo(5);
    }

    @Test
    void aWebhooksChangesAreShownAsTheServersAndNeverStand() {
        stack.configure("dryRunEverything", "true");
        Declared web = stack.declare("web", deployment("web")).annotate("declared-stamp", "unset");
        Function<Json, String> stamps = object -> object.text("kind").equals("Deployment")
                ? "{op: add, path: /metadata/annotations/stamp, value: '%d'}, {op: add, path: /metadata/annotations/declared-stamp, value: '%1$d'}"
                        .formatted(System.nanoTime())
                : "";
        try (var webhook = new Webhook(stack, object -> "[" + stamps.apply(object) + "]")) {
            stack.up();

            webhook.mutate(object -> "[" + stamps.apply(object)
                    + ", {op: add, path: /spec/template/spec/priorityClassName, value: system-node-critical}]");
            web.set("spec.replicas", "0").set("spec.template.spec.containers[0].ports", "[{containerPort: 80}]");
            assertThat(stack.up().output())
                    .contains(
                            "spec.template.spec.priorityClassName: (none) => \"system-node-critical\" (by the server)")
                    .containsPattern("metadata.annotations.stamp: \"\\d+\" => \"\\d+\" \\(by the server\\)")
                    .contains("\"protocol\":\"TCP\"");
        }
    }
}
