package io.kubessa.e2e.report;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Reported;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PreviewReportTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aRenamedComponentShowsOnlyItsRealDeletes() {
        String[] kept = {
            configMap("settings", "{a: b}"),
            service("web"),
            deployment("web"),
            widgetDefinition(stack.apiGroup()),
            configMap("flags", "{}")
        };
        Json[] dropped = {Yaml.parse(configMap("old", "{}")), Yaml.parse(service("old")), Yaml.parse(claim("data"))};
        stack.group("shop", kept)
                .set("objs", Json.array(Stream.concat(Stream.of(kept).map(Yaml::parse), Stream.of(dropped))));
        stack.declare("archive", configMap("archive", "{}")).option("retainOnDelete", "true");
        stack.given();

        stack.remove("shop");
        stack.remove("archive");
        stack.group("store", kept).set("objs[2].spec.replicas", "3");
        Reported report = Reported.preview(stack, "--fail-on", "replace,delete", "--", "--stack", stack.stackName())
                .exitedWith(3);

        assertThat(report.actions())
                .containsExactly(
                        "deleted ConfigMap/old",
                        "deleted PersistentVolumeClaim/data",
                        "deleted Service/old",
                        "moved ConfigMap/flags",
                        "moved ConfigMap/settings",
                        "moved CustomResourceDefinition/widgets." + stack.apiGroup(),
                        "moved Deployment/web",
                        "moved Service/web",
                        "released ConfigMap/archive");
        assertThat(report.conditions()).containsExactly("delete", "change");
        assertThat(report.reasons("PersistentVolumeClaim/data")).containsExactly("delete", "data-loss");
        assertThat(report.changes("Deployment/web")).singleElement().asString().startsWith("spec.replicas: 2 => 3");
        assertThat(report.command().stdout()).contains("3 deleted, 5 moved, 1 released");
        assertThat(report.command().stderr()).contains("Previewing update", "--fail-on holds for: delete\n");
        report.assertTrueOf(stack.upWithoutPreview().succeeded());
    }

    @Test
    void risksDriftAndChangesAreToldApartAndNoSecretIsInAnyFormat() {
        Declared web = stack.declare("web", deployment("web"))
                .set(
                        "spec.template.spec.containers[0].env",
                        "[{name: MODE, value: a}, {name: TOKEN, value: %s}, {name: OLD, value: c}]"
                                .formatted(stack.secret("first-<token>-\"1\"")));
        Declared login = stack.declare(
                "login",
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: %s}}"
                        .formatted(stack.secret("first-password")));
        Declared task = stack.declare("task", job("task")).annotate("pulumi.com/skipAwait", "true");
        Declared config = stack.declare("config", configMap("config", "{json: '{\"a\":1,\"b\":[2,3]}'}"));
        stack.declare("cache", configMap("cache", "{a: b}"));
        stack.declare("idle", configMap("idle", "{a: b}"));
        stack.configure("enableSecretMutable", "true");
        stack.configure("enableConfigMapMutable", "true");
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.patchAs(
                "kubectl-edit",
                "secret/login",
                "{stringData: {password: %s}}".formatted(stack.plant("edited-password")));
        stack.patchAs("tuner", "configmap/idle", "{data: {a: tuned}}");
        stack.delete("configmap/cache");
        stack.createAs("kubectl-create", configMap("theirs", "{a: b}"));

        web.set(
                "spec.template.spec.containers[0].env",
                "[{name: TOKEN, value: %s}, {name: NEW, value: d}, {name: MODE, value: a}]"
                        .formatted(stack.secret("second-`token`")));
        login.set("stringData.user", stack.secret("second-user"));
        task.set("spec.template.spec.containers[0].image", "'task:2'");
        config.set("data.json", "'{\"a\":1,\"b\":[2,4]}'");
        stack.declare("theirs", configMap("theirs", "{a: c}")).annotate("kubessa.io/adopt", "true");
        stack.declare(
                "key",
                "{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {key: %s}}"
                        .formatted(stack.secret("a-new-key-value")));
        Path manifests = stack.folder().resolve("manifests");
        Reported report = Reported.preview(stack, "--fail-on=delete,unchecked", "--manifests=" + manifests)
                .exitedWith(0);

        assertThat(report.actions())
                .containsExactly(
                        "replaced Job/task",
                        "restored ConfigMap/cache",
                        "updated ConfigMap/config",
                        "updated Deployment/web",
                        "updated Secret/login",
                        "created Secret/key",
                        "adopted ConfigMap/theirs",
                        "left ConfigMap/idle");
        assertThat(report.conditions()).containsExactly("replace", "drift", "restart", "change");
        assertThat(report.reasons("Job/task"))
                .containsExactly("replace/convention [spec.template.spec.containers[name=app].image]");
        assertThat(report.changes("Deployment/web"))
                .contains(
                        "spec.replicas: 5 => 2 (drift by kubectl through /scale)",
                        "spec.template.spec.containers[name=app].env: [\"name=MODE\",\"name=TOKEN\"] => [\"name=TOKEN\",\"name=MODE\"] (program)",
                        "spec.template.spec.containers[name=app].env[name=TOKEN].value: [secret] => [secret] (program)");
        assertThat(report.changes("Secret/login"))
                .containsExactly(
                        "data.password: [secret] => [secret] (drift by kubectl-edit)",
                        "data.user:  => [secret] (program)");
        assertThat(report.markdown())
                .containsSubsequence(
                        "### Risks",
                        "Job",
                        "Its pods restart",
                        "### Drift",
                        "`\"tuned\"` → `\"b\"`",
                        "### Changes",
                        "-     3\n",
                        "+     4\n")
                .containsPattern("changed by tuner at 20\\d\\d-.*; stays as it is");
        assertThat(textsIn(manifests)
                        .map(stack::withoutSecrets)
                        .map(Yaml::parse)
                        .map(object -> object.text("metadata", "name")))
                .containsExactlyInAnyOrder("web", "login", "task", "config", "cache", "idle", "theirs", "key");
        report.assertTrueOf(stack.upWithoutPreview().succeeded());

        assertAFailureIsToldAndLeavesNoStaleManifest(web, manifests);
    }

    private void assertAFailureIsToldAndLeavesNoStaleManifest(Declared web, Path manifests) {
        stack.remove("key");
        stack.write("manifests/mine.yaml", "kind: Mine");
        web.set("spec.replicas", "-1");
        Reported failed = Reported.preview(stack, "--fail-on=change", "--manifests=" + manifests)
                .exitedWith(1);

        assertThat(failed.json().text("status")).isEqualTo("failed");
        assertThat(failed.markdown())
                .containsSubsequence(
                        "The preview failed", "must be greater than or equal to 0", "**1 refused**", "### Risks");
        assertThat(textsIn(manifests)).contains("kind: Mine").noneMatch(text -> text.contains("name: key"));
    }

    @Test
    void aNamespaceAndADefinitionNameWhatTheyTakeAlong() {
        String team = stack.namespace() + "-team";
        stack.declare("team", "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(team));
        stack.declare("inside", configMap("inside", "{}")).set("metadata.namespace", "${team.metadata.name}");
        stack.declare("widgets", widgetDefinition(stack.apiGroup()));
        stack.create(deployment("theirs"));
        String patch = "{metadata: {name: theirs}, spec: {template: {metadata: {annotations: {patched: 'yes'}}}}}";
        stack.declare("patch", "kubernetes:apps/v1:DeploymentPatch", patch);
        stack.given();
        stack.createAs(
                "kubectl-create",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: %s}}".formatted(team));
        stack.createAs("kubectl-create", widget(stack.apiGroup(), "mine", "{}"));

        Stream.of("team", "inside", "widgets", "patch").forEach(stack::remove);
        Reported report = Reported.preview(stack, "--fail-on=restart").exitedWith(3);

        String definition = "CustomResourceDefinition/widgets." + stack.apiGroup();
        assertThat(report.actions())
                .containsExactly(
                        "refused " + definition,
                        "deleted ConfigMap/inside",
                        "deleted Namespace/" + team,
                        "released Deployment/theirs");
        assertThat(report.reasons("Namespace/" + team))
                .containsExactly("delete", "takes-along [ConfigMap " + team + "/notes]");
        assertThat(report.reasons(definition))
                .containsExactly("delete-refused", "takes-along [Widget " + stack.namespace() + "/mine]");
        assertThat(report.changes("Deployment/theirs"))
                .containsExactly("spec.template.metadata.annotations.patched: yes =>  (program)");
    }

    @Test
    void aMigrationOffClientSideApplyIsAHandOverAndNoChange() {
        var old = new OldState(stack);
        Map.of("web", deployment("web"), "front", service("web"), "settings", configMap("settings", "{a: b}"))
                .forEach((name, object) -> {
                    stack.declare(name, object);
                    old.add(name, OldState.labelled(object), "pulumi-kubernetes", "pulumi-kubernetes", true);
                });
        assertThat(Reported.drift(stack).exitedWith(0).command().stdout()).contains("No drift. 4 unchanged");

        Reported report = Reported.preview(stack, "--fail-on=delete,replace,restart,drift,unchecked")
                .exitedWith(0);

        assertThat(report.actions())
                .containsExactly(
                        "handed-over ConfigMap/settings", "handed-over Deployment/web", "handed-over Service/web");
        assertThat(report.markdown()).containsOnlyOnce("to server-side apply");
        report.assertTrueOf(stack.upWithoutPreview().succeeded());
    }

    @Test
    void aProgramThatFailsGivesAReportThatSaysSoWithoutItsWords() {
        stack.declare("settings", configMap("settings", "{a: '${hunter2}'}"));

        Reported report = Reported.preview(stack).exitedWith(1);

        assertThat(report.markdown()).contains("The preview failed").doesNotContain("hunter2", "No changes");
        assertThat(report.command().stderr()).contains("hunter2");
        Reported.preview(stack, "--", "--no-such-flag").exitedWith(2);
    }

    private static Stream<String> textsIn(Path folder) {
        return Stream.of(folder.toFile().listFiles()).map(file -> Scratch.read(file.toPath()));
    }
}
