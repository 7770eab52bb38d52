package io.kubessa.e2e.report;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Reported;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DriftCommandTest {
    private static final String CONTAINER = "spec.template.spec.containers[name=app]";

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void itShowsWhatPeopleChangedAndAddedWithoutTheProgramAndWithReadRightsOnly() {
        stack.declare("web", deployment("web"))
                .set(
                        "spec.template.spec.containers[0].env",
                        "[{name: TOKEN, value: %s}]".formatted(stack.secret("the-first-token")));
        stack.declare("api", deployment("api")).option("ignoreChanges", "['spec.replicas', 'metadata.labels']");
        stack.declare("cache", configMap("cache", "{a: b}"));
        stack.declare("tuned", configMap("tuned", "{a: b}"));
        stack.declare("widgets", widgetDefinition(stack.apiGroup()));
        stack.declare(
                "login",
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: %s}}"
                        .formatted(stack.secret("the-password")));
        stack.given();
        stack.set("resources", "{broken: {type: 'no:such:Type'}}");
        Stream.of("web", "api", "cache", "tuned", "widgets", "login").forEach(stack::remove);

        stack.kubectl("scale", "deployment/api", "--replicas=4");
        stack.kubectl("label", "deployment/api", "ignored=yes");
        stack.kubectl("rollout", "restart", "deployment/api");
        stack.patchAs("some-controller", "deployment/api", "{metadata: {annotations: {noted: 'yes'}}}");
        assertThat(Reported.drift(stack).exitedWith(0).markdown()).contains("No drift. 6 unchanged");

        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("set", "env", "deployment/web", "DEBUG=true", "TOKEN=" + stack.plant("the-second-token"));
        stack.patchAs(
                "kubectl-edit",
                "deployment/web",
                "{spec: {template: {spec: {containers: [{name: app, command: [sleep]}]}}}}");
        stack.patchAs(
                "kubectl-edit",
                "secret/login",
                "{stringData: {extra: %s}}".formatted(stack.plant("an-added-password")));
        stack.patchAs("tuner", "configmap/tuned", "{data: {a: c}}");
        stack.delete("configmap/cache");
        Reported report = Reported.drift(stack, "--stack", stack.stackName()).exitedWith(3);

        String[] changes = {
            "spec.replicas: 5 => 2 (drift by kubectl through /scale)",
            CONTAINER + ".env[name=TOKEN].value: [secret] => [secret] (drift by kubectl-set)",
            CONTAINER + ".env[name=DEBUG]: {\"name\":\"DEBUG\",\"value\":\"true\"} =>  (added by kubectl-set)",
            CONTAINER + ".command: [\"sleep\"] =>  (added by kubectl-edit)"
        };
        assertThat(report.actions())
                .containsExactly(
                        "restored ConfigMap/cache",
                        "restored Deployment/web",
                        "left ConfigMap/tuned",
                        "left Secret/login");
        assertThat(report.changes("Deployment/web")).containsExactlyInAnyOrder(changes);
        assertThat(report.changes("Secret/login")).containsExactly("data.extra: [secret] =>  (added by kubectl-edit)");
        assertThat(report.conditions()).doesNotContain("unchecked");

        stack.kubectl(
                "create",
                "clusterrole",
                stack.namespace(),
                "--verb=get",
                "--resource=deployments,configmaps,secrets,namespaces,customresourcedefinitions");
        stack.kubectl(
                "create",
                "clusterrolebinding",
                stack.namespace(),
                "--clusterrole=" + stack.namespace(),
                "--user=" + stack.namespace());
        stack.proxy().actAs(stack.namespace());
        Reported reading = Reported.drift(stack).exitedWith(3);

        assertThat(reading.actions()).isEqualTo(report.actions());
        assertThat(reading.changes("Deployment/web")).containsExactlyInAnyOrder(changes);
        assertThat(reading.markdown()).contains("6 not checked", "The API server could not check");

        stack.proxy().actAs("nobody");
        assertThat(Reported.drift(stack).exitedWith(1).markdown())
                .contains("The check failed", "cannot get")
                .doesNotContain("No drift");
    }

    @Test
    void aStackWhosePreviewsIgnoreDriftIsToldOfIt() {
        stack.configure("drift", "ignore");
        stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true");
        Path loaded = Scratch.folder("loaded");
        stack.env("KUBESSA_JAVA_OPTS", "-Xlog:class+load:file=" + loaded.resolve("%p"));
        stack.given();
        assertThat(Stream.of(loaded.toFile().listFiles())
                        .flatMap(log -> Scratch.read(log.toPath()).lines()))
                .as("The classes of a plain run")
                .anyMatch(line -> line.contains("PlanSink"))
                .noneMatch(line -> line.matches(".*(databind|zjsonpatch|mustache).*"));
        stack.kubectl("scale", "deployment/web", "--replicas=5");

        assertThat(Reported.drift(stack).exitedWith(3).actions()).containsExactly("left Deployment/web");
    }
}
