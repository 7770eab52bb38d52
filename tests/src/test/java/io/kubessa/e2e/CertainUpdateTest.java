package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.kinds.MutableFields;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A Diff that is certain of an update in place leaves the dry run to the Update. */
class CertainUpdateTest {
    private static final String RBAC = "apiVersion: rbac.authorization.k8s.io/v1";

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void theServerTakesEachFieldOfTheTableInPlace() {
        List<Json> before = samples(1);
        List<Json> after = samples(2);
        assertThat(before.stream().map(object -> GroupKind.of(object.asObj()).toString()))
                .containsExactlyInAnyOrderElementsOf(MutableFields.kinds());
        for (int i = 0; i < before.size(); i++) {
            for (FieldPath path : MutableFields.of(GroupKind.of(before.get(i).asObj()))) {
                assertThat(path.in(after.get(i))).as(path.toString()).isNotEqualTo(path.in(before.get(i)));
            }
        }

        for (List<Json> objects : List.of(before, after)) {
            stack.kubectlWith(
                    objects.stream().map(JsonText::print).collect(Collectors.joining()),
                    "apply",
                    "--server-side",
                    "-f",
                    "-");
        }
    }

    @Test
    void theUpdateShowsWhatOnlyTheServerKnows() {
        Declared web = stack.declare("web", deployment("web"))
                .annotate("pulumi.com/skipAwait", "true")
                .set("spec.template.spec.containers[0].resources.limits.cpu", "'1'");
        Declared settings = stack.declare("settings", configMap("settings", "{a: b}"));
        Declared robot = stack.declare("robot", deployment("robot"))
                .annotate("pulumi.com/skipAwait", "true")
                .set("spec.template.spec.serviceAccountName", "robot");
        stack.given();
        robot.remove("spec.template.spec.serviceAccountName");
        web.set("spec.template.spec.containers[0].resources.limits.cpu", "1000m");
        settings.set("metadata.labels.team", "shop");

        try (var webhook = new Webhook(
                stack,
                object -> object.text("metadata", "name").equals("settings")
                        ? "[{op: add, path: /data/injected, value: value}]"
                        : "[]")) {
            Run preview = stack.up();
            assertThat(preview.diff("settings")).containsOnlyKeys("metadata.labels.team");
            assertThat(preview.output())
                    .contains(
                            "spec.template.spec.serviceAccount: \"robot\" => (none)",
                            "data.injected: (none) => \"value\" (by the server)",
                            "/web: Only the stack's inputs change, and the object does not, at spec.template.spec.containers[0].resources.limits.cpu.");
        }
    }

    @Test
    void anInvalidChangeFailsThePreviewAndDeletesNothingUnderAnOptionThatReplaces() {
        Declared web = stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true");
        stack.given();
        String uid = stack.live("deployment/web", "metadata.uid");
        web.set("spec.replicas", "-1");

        assertThat(stack.tryPreview().failed().output()).contains("spec.replicas: Invalid value: -1");
        web.option("replaceOnChanges", "[spec.replicas]");
        assertThat(stack.upWithoutPreview().failed().output()).contains("It is not deleted");
        assertThat(stack.live("deployment/web", "metadata.uid")).isEqualTo(uid);
    }

    @Test
    void aWebhookThatTurnsTheChangeIntoAReplacementIsAnsweredWithTheWayThrough() {
        Declared account =
                stack.declare("settings", configMap("settings", "{a: b}")).set("immutable", "true");
        stack.given();
        account.set("metadata.labels.team", "shop");

        try (var webhook = new Webhook(
                stack,
                object -> object.text("metadata", "name").equals("settings")
                        ? "[{op: add, path: /data/team, value: shop}]"
                        : "[]")) {
            assertThat(stack.tryPreview().failed().output()).contains("kubessa.io/allowReplace");
            account.annotate("kubessa.io/allowReplace", "true");
            assertThat(stack.preview().changes()).containsExactly("replace settings");
        }
    }

    private List<Json> samples(int version) {
        String pods =
                "{metadata: {labels: {app: a, v: v%d}}, spec: {restartPolicy: Always, hostname: h%1$d, containers: [{name: c%1$d, image: 'shop:%1$d'}]}}"
                        .formatted(version);
        String workload = "apiVersion: apps/v1, spec: {selector: {matchLabels: {app: a}}, template: " + pods;
        String rules = RBAC + ", rules: [{apiGroups: [''], resources: [pods], verbs: [verb#]}]";
        String binding = RBAC
                + ", roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: none}, subjects: [{kind: User, name: user#}]";
        return Stream.of(
                        "kind: ConfigMap, apiVersion: v1, immutable: true",
                        "kind: Secret, apiVersion: v1, immutable: true",
                        "kind: Namespace, apiVersion: v1",
                        "kind: ServiceAccount, apiVersion: v1",
                        "kind: Service, apiVersion: v1, spec: {selector: {app: a#}, ports: [{port: 80}]}",
                        "kind: Deployment, " + workload + ", replicas: #}",
                        "kind: StatefulSet, " + workload + ", replicas: #, serviceName: a}",
                        "kind: DaemonSet, "
                                + workload.replace("restartPolicy", "nodeSelector: {no-such: node}, restartPolicy")
                                + "}",
                        "kind: CronJob, apiVersion: batch/v1, spec: {suspend: true, schedule: '# * * * *', jobTemplate: {spec: {completions: #, template: "
                                + pods.replace("Always", "Never") + "}}}",
                        "kind: HorizontalPodAutoscaler, apiVersion: autoscaling/v2, spec: {maxReplicas: #, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: other#}}",
                        "kind: PodDisruptionBudget, apiVersion: policy/v1, spec: {}",
                        "kind: Ingress, apiVersion: networking.k8s.io/v1, spec: {ingressClassName: class#, defaultBackend: {service: {name: s#, port: {number: #}}}}",
                        "kind: NetworkPolicy, apiVersion: networking.k8s.io/v1, spec: {podSelector: {matchLabels: {app: a#}}}",
                        "kind: Role, " + rules,
                        "kind: ClusterRole, " + rules,
                        "kind: RoleBinding, " + binding,
                        "kind: ClusterRoleBinding, " + binding)
                .map(fields -> Yaml.parse("{metadata: {name: %s, labels: {v: v#}, annotations: {v: v#}}, %s}"
                        .formatted(stack.namespace() + "-sample", fields)
                        .replace("#", String.valueOf(version))))
                .map(Json.class::cast)
                .toList();
    }
}
