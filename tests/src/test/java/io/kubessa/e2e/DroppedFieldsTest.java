package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the program changes or drops happens, or is named. */
class DroppedFieldsTest {
    private static final String POD = "spec.template.spec.";

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void whatTheServerOrAnotherManagerWouldKeepGoesOrIsNamed() {
        Declared headless = stack.declare("headless", service("headless")).set("spec.clusterIP", "None");
        Declared pinned = stack.declare("pinned", service("pinned"))
                .set("spec.clusterIP", "127.77.0.83")
                .set("spec.sessionAffinity", "None");
        Declared web = stack.declare("web", deployment("web"))
                .annotate("pulumi.com/skipAwait", "true")
                .set(POD + "serviceAccountName", "robot");
        Declared old = stack.declare("old", deployment("old"))
                .annotate("pulumi.com/skipAwait", "true")
                .set(POD + "serviceAccount", "robot")
                .set("spec.minReadySeconds", "1");
        stack.given();
        stack.kubectl("set", "env", "deployment/web", "DEBUG=1");
        stack.patchAs(
                "injector",
                "deployment/web",
                "{spec: {template: {spec: {containers: [{name: app, env: [{name: AGENT, value: a}]}]}}}}");
        web.set(POD + "containers[0].env", "[{name: DEBUG, value: '1'}, {name: AGENT, value: a}]");
        stack.given();

        headless.remove("spec.clusterIP");
        pinned.remove("spec.clusterIP").remove("spec.sessionAffinity");
        web.remove(POD + "serviceAccountName").remove(POD + "containers[0].env");
        old.set(POD + "serviceAccount", "other");
        Run preview = stack.up();

        assertThat(preview.changes()).containsExactly("replace headless", "update old", "update pinned", "update web");
        assertThat(preview.output())
                .containsPattern(
                        "pinned: The program changes or drops these fields, and the API server leaves them as they are: spec.clusterIP\\. ")
                .contains("they stay, since others have set them too: " + POD
                        + "containers[name=app].env[name=AGENT] (injector).");
        assertThat(stack.live("service/headless", "spec.clusterIP")).startsWith("127.77.");
        assertThat(stack.live("deployment/web", POD + "containers[0].env"))
                .contains("AGENT")
                .doesNotContain("DEBUG");
        assertThat(stack.live("deployment/web", "spec.template")).doesNotContain("robot");
        assertThat(stack.live("deployment/old", POD + "serviceAccountName")).isEqualTo("other");
    }

    @Test
    void whatIsNotTheProgramsStaysThroughItsChanges() {
        stack.group("types", widgetDefinition(stack.apiGroup()));
        Declared app = stack.group("app", widget(stack.apiGroup(), "one", "{}"))
                .set("objs[0].metadata.annotations", "{declared: a}");
        Declared login = stack.declare(
                        "login",
                        "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: first, password: first}}")
                .option("ignoreChanges", "[stringData.password]");
        stack.given();
        String one = "widgets." + stack.apiGroup() + "/one";
        // As a webhook's at creation, this annotation is nobody's.
        stack.patchAs("webhook", one, "{metadata: {annotations: {injected: b}}}");
        stack.patchAs(
                "webhook",
                one,
                JsonText.print(Obj.EMPTY.with(
                        "metadata",
                        Obj.EMPTY.with(
                                "managedFields",
                                Json.array(stack.live(one).get("metadata", "managedFields").items().stream()
                                        .filter(entry -> !entry.text("manager").equals("webhook")))))));
        stack.patchAs("rotator", "secret/login", "{stringData: {password: rotated}}");

        app.remove("objs[0].metadata.annotations");
        login.set("stringData.user", "second");
        assertThat(stack.up().changes()).containsExactly("update app:" + stack.namespace() + "/one", "update login");

        assertThat(stack.live(one, "metadata.annotations")).isEqualTo("{\"injected\":\"b\"}");

        assertThat(stack.live("secret/login", "data"))
                .isEqualTo("{\"password\":\"cm90YXRlZA==\",\"user\":\"c2Vjb25k\"}");
    }

    @Test
    void twoPatchesUnderOneManagerRemoveAFieldOnce() {
        stack.kubectlWith(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, labels: {stale: a, kept: b}}}",
                "apply",
                "-f",
                "-");
        String patch =
                "{metadata: {name: theirs, annotations: {pulumi.com/patchForce: 'true', pulumi.com/patchFieldManager: remover}}}";
        stack.declare("take", "kubernetes:core/v1:ConfigMapPatch", patch).set("metadata.labels.stale", "taken");
        stack.declare("omit", "kubernetes:core/v1:ConfigMapPatch", patch)
                .set("data.own", "c")
                .option("dependsOn", "['${take}']");
        stack.given();

        Run second = stack.upWithoutPreview().succeeded();
        assertThat(second.changes()).isEmpty();
        assertThat(second.output()).doesNotContain("warning");
        assertThat(stack.live("configmap/theirs", "metadata.labels")).isEqualTo("{\"kept\":\"b\"}");
        assertThat(stack.live("configmap/theirs", "data.own")).isEqualTo("c");
    }

    @Test
    void driftThatComesAfterThePreviewOfACommandIsLeft() {
        Declared web = stack.declare("web", deployment("web"))
                .annotate("pulumi.com/skipAwait", "true")
                .set("spec.minReadySeconds", "1");
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        web.set(POD + "nodeSelector", "{disk: fast}");
        var contacts = new AtomicInteger();
        stack.proxy().misbehave(request -> {
            if (request.path().endsWith("/kube-system") && contacts.incrementAndGet() == 2) {
                stack.patchAs("kubectl-edit", "deployment/web", "{spec: {minReadySeconds: 9}}");
            }
            return new ApiProxy.Pass();
        });

        assertThat(stack.pulumi("up", "--yes", "--diff").succeeded().output())
                .containsPattern(
                        "spec.replicas: 5 => 2 .*\\s+spec.template.spec.nodeSelector.disk: \\(none\\) => \"fast\"")
                .contains("the preview did not show them", "spec.minReadySeconds: 9 => 1");
        assertThat(stack.live("deployment/web", "spec"))
                .contains("\"minReadySeconds\":9", "\"replicas\":2", "\"disk\":\"fast\"");

        stack.env("PULUMI_EXPERIMENTAL", "true");
        stack.preview("--save-plan=plan.json");
        stack.patchAs("kubectl-patch", "deployment/web", "{spec: {replicas: 7}}");
        assertThat(stack.upWithoutPreview("--plan=plan.json").succeeded().output())
                .contains("the preview did not show them", "spec.replicas: 7 => 2");
        assertThat(stack.live("deployment/web", "spec")).contains("\"minReadySeconds\":1,", "\"replicas\":7");
    }

    @Test
    void anAutoscalerMovesToItsSecondVersionInOneRun() {
        String scaler =
                "{apiVersion: autoscaling/%s, kind: HorizontalPodAutoscaler, metadata: {name: %s}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, %s}}";
        String cpu = "{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: %d}}}";
        Map<String, String> metrics = Map.of(
                "same",
                cpu.formatted(60),
                "changed",
                cpu.formatted(70),
                "more",
                cpu.formatted(60) + ", " + cpu.formatted(50).replace("cpu", "memory"));
        BiConsumer<String, Function<String, String>> declare = (version, spec) -> {
            metrics.keySet().forEach(name -> stack.declare(name, scaler.formatted(version, name, spec.apply(name))));
            stack.group(
                    "app",
                    metrics.keySet().stream()
                            .map(name -> scaler.formatted(version, name + "-child", spec.apply(name)))
                            .toArray(String[]::new));
        };
        declare.accept("v1", name -> "targetCPUUtilizationPercentage: 60");
        stack.given();

        declare.accept("v2", name -> "metrics: [" + metrics.get(name) + "]");
        stack.given();

        stack.env("KUBESSA_DRY_RUN_EVERYTHING", "true");
        Run after = stack.preview();
        assertThat(after.changes()).as(after.output()).isEmpty();
        assertThat(after.output()).doesNotContain("warning");
        assertThat(stack.kubectl(
                        "get",
                        "hpa.v2.autoscaling",
                        "--output=jsonpath={.items[*].spec.metrics[*].resource.target.averageUtilization}"))
                // Kubernetes 1.23 stores an autoscaler as v1, which puts the CPU last.
                .isEqualTo(ControlPlane.minorVersion() > 23 ? "70 70 60 50 60 50 60 60" : "70 70 50 60 50 60 60 60");
    }
}
