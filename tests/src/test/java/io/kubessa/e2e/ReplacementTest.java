package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.fixture.Samples.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacementTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void immutableFieldsArePreviewedAsReplacementsThatNameThem() {
        Declared database = stack.declare("database", workload("StatefulSet", "database", "serviceName: database"))
                .annotate("pulumi.com/skipAwait", "true");
        Declared fast = stack.declare(
                "fast",
                "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, provisioner: example.com/disk, parameters: {type: a}}"
                        .formatted(stack.namespace()));
        Declared data = stack.declare("data", claim("data")).annotate("kubessa.io/allowReplace", "true");
        Declared front = stack.declare("front", service("web"))
                .set("spec.type", "NodePort")
                .set("spec.ports[0].nodePort", "30081")
                .set("spec.clusterIP", "127.77.0.81");
        Declared task = stack.declare("task", job("task"));
        Declared frozen =
                stack.declare("frozen", configMap("frozen", "{a: one}")).set("immutable", "true");
        Declared named = stack.declare("named", "{apiVersion: v1, kind: ConfigMap, data: {a: one}}");
        Declared rank = stack.declare(
                "rank",
                "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: 1}"
                        .formatted(stack.namespace()));
        stack.given();
        String oldDatabase = stack.live("statefulset/database", "metadata.uid");
        String oldName = stack.state("named").text("id");

        database.set("spec.selector.matchLabels.tier", "db").set("spec.template.metadata.labels.tier", "db");
        fast.set("parameters.type", "b");
        data.set("spec.storageClassName", "quick");
        front.set("spec.clusterIP", "127.77.0.82");
        task.set("spec.template.spec.containers[0].image", "'task:2'");
        frozen.set("data.a", "two");
        named.set("data.a", "two");
        rank.set("value", "2");
        Run preview = stack.up();

        assertThat(preview.changes()).hasSize(8).allMatch(change -> change.startsWith("replace "));
        assertThat(preview.output())
                .contains(
                        "because spec.selector.matchLabels.tier changed",
                        "because parameters.type changed",
                        "because spec.clusterIP changed")
                .contains("because spec.template.spec.containers[name=app].image changed", "because data.a changed")
                .containsPattern("only on a new object: [Vv]alue: Forbidden")
                .containsPattern("(?s)PersistentVolumeClaim \\S+ It is replaced because.*spec.storageClassName")
                .containsPattern("warning: PersistentVolumeClaim .* may be lost")
                .doesNotContain("could not check");
        assertThat(stack.live("statefulset/database", "metadata.uid"))
                .isNotEmpty()
                .isNotEqualTo(oldDatabase);
        assertThat(stack.live("service/web", "spec.ports[0].nodePort")).isEqualTo("30081");
        assertThat(stack.state("named").text("id")).isNotEqualTo(oldName);
    }

    @Test
    void aMistypedChangeDeletesNothingEvenWithoutAPreview() {
        Declared web = stack.declare("web", deployment("web"));
        Declared task = stack.declare("task", job("task"));
        Declared eager = stack.declare("eager", deployment("eager"))
                .option("replaceOnChanges", "['spec.replicas']")
                .option("deleteBeforeReplace", "true");
        stack.given();

        web.set("spec.selector.matchLabels.app", "wbe");
        assertThat(stack.tryPreview().failed().output()).contains("`selector` does not match template `labels`");
        task.set("spec.template.spec.containers[0].imagePulPolicy", "Never");
        Run up = stack.upWithoutPreview("--continue-on-error").failed();
        assertThat(up.output()).contains("imagePulPolicy: field not declared in schema");
        assertThat(up.writes()).isEmpty();

        web.set("spec.selector.matchLabels.app", "web");
        task.remove("spec.template.spec.containers[0].imagePulPolicy");
        eager.set("spec.replicas", "-1");
        Run insisting = stack.upWithoutPreview().failed();
        assertThat(insisting.output()).contains("It is not deleted", "spec.replicas: Invalid value: -1");
        assertThat(insisting.writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"patch, data.a", "create, metadata.labels.a"})
    void aUserWhoCannotMakeTheNewObjectDoesNotDeleteTheOld(String missingRight, String changedPath) {
        Declared settings = stack.declare("settings", configMap("settings", "{a: b}"))
                .set("metadata.labels.a", "b")
                .option("replaceOnChanges", "[metadata.labels]");
        stack.given();
        stack.kubectl(
                "create",
                "role",
                "ci",
                "--resource=configmaps",
                "--verb=" + "get,patch,create,delete".replace(missingRight + ",", ""));
        stack.kubectl("create", "rolebinding", "ci", "--role=ci", "--user=" + stack.namespace());
        stack.proxy().actAs(stack.namespace());

        settings.set(changedPath, "c");
        Run up = stack.upWithoutPreview().failed();

        assertThat(up.output()).contains("It is not deleted", "cannot " + missingRight + " resource");
        assertThat(up.writes()).isEmpty();
    }

    @Test
    void whatMayHoldDataIsReplacedOnlyWithConsent() {
        assumeTrue(ControlPlane.minorVersion() >= 25, "CEL rules need Kubernetes 1.25");
        stack.group(
                "types",
                widgetDefinition(
                        stack.apiGroup(),
                        "{type: object, properties: {disk: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: disks stay}]}}}"));
        Declared app = stack.group("app", widget(stack.apiGroup(), "one", "{disk: a}"))
                .set("objs[0].metadata.annotations", "{pulumi.com/deletionPropagationPolicy: background}");
        stack.given();

        app.set("objs[0].spec.disk", "b");
        assertThat(stack.tryPreview().failed().output())
                .contains("spec.disk", "disks stay", "kubessa.io/allowReplace", "(from objs[0])");

        app.set("objs[0].metadata.annotations[\"kubessa.io/allowReplace\"]", "'true'");
        Run preview = stack.up();
        assertThat(preview.changes()).containsExactly("replace app:" + stack.namespace() + "/one");
        assertThat(preview.output()).contains("may be lost");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec.disk"))
                .isEqualTo("b");
    }

    @Test
    void aSuccessorWaitsUntilTheOldObjectIsGoneEvenWithSkipAwait() {
        Declared task = stack.declare("task", job("task")).annotate("pulumi.com/skipAwait", "true");
        stack.given();
        stack.patchAs("cleaner", "job/task", "{metadata: {finalizers: [example.com/slow]}}");

        task.set("spec.template.spec.containers[0].image", "'task:2'");
        Command.Running up = stack.start("up", "--yes", "--skip-preview", "--diff");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> up.output().contains("waits for the finalizers example.com/slow"));
        stack.patchAs("cleaner", "job/task", "{metadata: {finalizers: null}}");

        stack.finish(up).succeeded();
        assertThat(stack.live("job/task", "spec.template.spec.containers[0].image"))
                .isEqualTo("task:2");
    }

    @Test
    void mergesThatTheServerRefusesAreRepairedInPlace() {
        Declared web = stack.declare("web", deployment("web"));
        Declared database = stack.declare("database", workload("StatefulSet", "database", "serviceName: database"));
        stack.declare("front", service("web"));
        stack.declare("probed", deployment("probed"))
                .set("spec.template.spec.containers[0].livenessProbe", "{httpGet: {port: 80}}");
        Declared app = stack.group(
                "app",
                widgetDefinition(
                        stack.apiGroup(),
                        "{type: object, properties: {tags: {type: object, additionalProperties: {type: string}}}}"),
                widget(stack.apiGroup(), "one", "{tags: {a: b}}"));
        stack.given();
        stack.kubectl(
                "patch",
                "service/web",
                "--type=json",
                "--patch=[{\"op\":\"replace\",\"path\":\"/spec/ports/0/port\",\"value\":81}]");
        stack.patchAs(
                "kubectl-edit",
                "deployment/probed",
                "{spec: {template: {spec: {containers: [{name: app, livenessProbe: {httpGet: null, tcpSocket: {port: 80}}}]}}}}");

        web.set("spec.strategy", "{type: Recreate}");
        database.set("spec.updateStrategy", "{type: OnDelete}");
        app.set("objs[1].spec.tags", "{}");
        Run preview = stack.up();

        assertThat(preview.changes()).hasSize(5).allMatch(change -> change.startsWith("update "));
        assertThat(preview.diff("web"))
                .containsOnlyKeys(
                        "spec.strategy.type",
                        "spec.strategy.rollingUpdate.maxSurge",
                        "spec.strategy.rollingUpdate.maxUnavailable");
        assertThat(preview.output())
                .contains(
                        "spec.ports[port=81,protocol=TCP]", "in the way of the declared fields; set by kubectl-patch");
        assertThat(stack.live("deployment/web", "spec.strategy")).isEqualTo("{\"type\":\"Recreate\"}");
        assertThat(stack.live("service/web", "spec.ports"))
                .contains("\"port\":80")
                .doesNotContain("81");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec")).isEqualTo("{\"tags\":{}}");
    }

    @Test
    void anEntryInARetiredVersionOfACustomKindIsRepaired() {
        String widgets = "widgets." + stack.apiGroup();
        Obj definition = Yaml.parse(widgetDefinition(stack.apiGroup())).asObj();
        Json old = Yaml.path("spec.versions[0]")
                .in(definition)
                .asObj()
                .with("name", "v1alpha1")
                .with("storage", Json.of(false));
        stack.kubectlWith(JsonText.print(Yaml.path("spec.versions[1]").set(definition, old)), "create", "-f", "-");
        Declared app = stack.group("app", widget(stack.apiGroup(), "one", "{size: 1}"));
        stack.given();
        stack.patchAs("operator", "widgets.v1alpha1." + stack.apiGroup() + "/one", "{spec: {colour: red}}");
        stack.kubectl(
                "patch",
                "crd/" + widgets,
                "--type=json",
                "--patch=[{\"op\":\"remove\",\"path\":\"/spec/versions/1\"}]");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> stack.cluster()
                                .send(stack.cluster().request("/apis/" + stack.apiGroup() + "/v1alpha1"))
                                .statusCode()
                        == 404);

        app.set("objs[0].spec.size", "2");
        assertThat(stack.up().diff("app:" + stack.namespace() + "/one")).containsOnlyKeys("spec.size");

        Json live = stack.live(widgets + "/one");
        assertThat(Yaml.at(live, "spec")).isEqualTo("{\"colour\":\"red\",\"size\":2}");
        assertThat(Yaml.at(live, "metadata.managedFields")).contains("operator").doesNotContain("v1alpha1");
    }
}
