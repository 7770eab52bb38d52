package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Order(2)
class FaultsTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void passingFaultsAreRetriedWithTheirReasonShown() {
        Declared settings = stack.declare("settings", configMap("settings", "{}"));
        ApiProxy.Fault[] faults = {
            new ApiProxy.Refuse(429, "too many requests", Map.of("Retry-After", "1")),
            new ApiProxy.Refuse(503, "etcd is electing a leader", Map.of()),
            new ApiProxy.Refuse(500, "etcdserver: request timed out", Map.of()),
            new ApiProxy.Drop(false, () -> {}),
            new ApiProxy.Drop(true, () -> {})
        };

        onWrites(faults);
        assertThat(stack.upWithoutPreview().succeeded().output())
                .contains("Retrying: too many requests", "Retrying: etcd is electing", "Retrying: cannot reach")
                .doesNotContain("adopted", "not really recreated");

        settings.set("metadata.labels", "{a: b}");
        onWrites(new ApiProxy.Drop(true, () -> {}));
        stack.given();
        assertThat(stack.live("configmap/settings", "metadata.labels.a")).isEqualTo("b");

        onWrites(new ApiProxy.Drop(true, () -> {}));
        stack.destroy();
        assertThat(stack.live("configmap/settings")).isEqualTo(Json.ABSENT);
    }

    @Test
    void aRepairIsPlannedOnAnObjectThatOthersKeepWriting() {
        Declared web = stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true");
        stack.given();
        web.set("spec.strategy", "{type: Recreate}");
        var writes = new AtomicInteger();
        stack.proxy().misbehave(request -> {
            if (request.isDryRun() && request.body().startsWith("[") && writes.incrementAndGet() <= 12) {
                stack.patchAs("rival", "deployment/web", "{metadata: {annotations: {rival: '%s'}}}".formatted(writes));
            }
            return new ApiProxy.Pass();
        });

        stack.given();

        assertThat(stack.live("deployment/web", "spec.strategy.type")).isEqualTo("Recreate");
        assertThat(stack.live("deployment/web", "metadata.annotations.rival")).isEqualTo("12");
    }

    @Test
    void aFinalErrorIsNotRetried() {
        stack.declare("web", deployment("web")).set("spec.replics", "1");

        Run up = stack.upWithoutPreview().failed();

        assertThat(up.output())
                .contains(".spec.replics: field not declared in schema")
                .doesNotContain("Retrying");
        assertThat(up.requests()).filteredOn(ApiProxy.Request::isWrite).hasSize(1);
    }

    @Test
    void aWebhookThatIsNotUpYetIsWaitedFor() {
        stack.declare("settings", configMap("settings", "{}"));
        try (var webhook = new Webhook(stack, object -> "[]")) {
            webhook.failNext(1000);
            assertThat(stack.preview().output()).contains("admission webhook does not answer");

            webhook.mutate(object -> "[]");
            webhook.failNext(6);
            assertThat(stack.upWithoutPreview().succeeded().output())
                    .containsPattern("Retrying: .*failed calling webhook");
        }
    }

    @Test
    void aRunOutlivesARestartOfTheApiServer() throws InterruptedException {
        try (var cluster = new ControlPlane();
                var own = new Stack(cluster)) {
            own.declare("settings", configMap("settings", "{a: b}"));
            var restarted = new AtomicBoolean();
            var restart = new Thread(cluster::startApiServer);
            own.proxy()
                    .misbehave(request -> request.isWrite() && !restarted.getAndSet(true)
                            ? new ApiProxy.Drop(false, () -> {
                                cluster.stopApiServer();
                                restart.start();
                            })
                            : new ApiProxy.Pass());

            assertThat(own.upWithoutPreview().succeeded().output()).contains("Retrying: cannot reach");
            restart.join();
            assertThat(own.live("configmap/settings", "data.a")).isEqualTo("b");
        }
    }

    @ParameterizedTest
    @CsvSource({"401, Unauthorized", "403, 'configmaps is forbidden: User \"x\" cannot get resource \"configmaps\"'"})
    void aRefusalIsNeverReadAsDeleted(int code, String message) {
        stack.declare("settings", configMap("settings", "{}"));
        stack.given();
        stack.proxy().misbehave(request -> new ApiProxy.Refuse(code, message, Map.of()));

        assertThat(stack.pulumi("refresh", "--yes", "--skip-preview").failed().output())
                .contains(message);
        stack.pulumi("destroy", "--yes", "--skip-preview").failed();

        assertThat(stack.state("settings").isPresent()).isTrue();
    }

    @Test
    void aFieldThatAnotherManagerTakesJustBeforeTheWriteIsNotOverwritten() {
        Declared web = stack.declare("web", deployment("web"));
        stack.given();
        var raced = new AtomicBoolean();
        stack.proxy().misbehave(request -> {
            if (request.isWrite() && !raced.getAndSet(true)) {
                stack.patchAs("autoscaler", "deployment/web", "{spec: {replicas: 5}}");
            }
            return new ApiProxy.Pass();
        });

        web.set("spec.template.spec.containers[0].image", "'shop:2'");
        stack.given();

        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("5");
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].image"))
                .isEqualTo("shop:2");
    }

    @Test
    void aDeadAggregatedApiIsNoObstacleAndWarningsComeOnce() {
        try (var cluster = new ControlPlane();
                var own = new Stack(cluster)) {
            own.create(
                    "{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.dead.example.com}, spec: {group: dead.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, insecureSkipTLSVerify: true, service: {name: none, namespace: default}}}");
            own.group("types", widgetDefinition("a.example.com"), widgetDefinition("b.example.com"))
                    .set("objs[0].spec.versions[0].deprecated", "true")
                    .set("objs[1].spec.scope", "Cluster");
            own.group(
                    "app",
                    widget("a.example.com", "one", "{}"),
                    widget("a.example.com", "two", "{}"),
                    widget("b.example.com", "one", "{}"));

            Run up = own.upWithoutPreview().succeeded();

            assertThat(up.output()).containsOnlyOnce("a.example.com/v1 Widget is deprecated");
            assertThat(up.changes()).contains("create app:one", "create app:" + own.namespace() + "/one");
        }
    }

    private void onWrites(ApiProxy.Fault... faults) {
        var left = new ConcurrentLinkedQueue<>(List.of(faults));
        stack.proxy().misbehave(request -> request.isWrite() && !left.isEmpty() ? left.remove() : new ApiProxy.Pass());
    }
}
