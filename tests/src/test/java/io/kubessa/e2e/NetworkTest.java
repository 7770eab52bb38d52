package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Slow, silent and lying things between the plugin and the API server. RetryPolicyTest has the times. */
@Order(2)
class NetworkTest {
    private static final ApiProxy.Fault NO_ROUTE = new ApiProxy.Answer(404, "404 page not found\n");
    private static final String[] REFRESH = {"refresh", "--yes", "--skip-preview"};
    private static final String[] DESTROY = {"destroy", "--yes", "--skip-preview"};

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aGatewaysOwn404IsNeverReadAsGone() {
        stack.declare("settings", configMap("settings", "{}"));
        stack.group("app", widgetDefinition(stack.apiGroup()), widget(stack.apiGroup(), "one", "{}"))
                .set("objs[1].metadata.annotations", "{pulumi.com/deletionPropagationPolicy: background}");
        stack.given();
        int resources = stack.state().size();

        answerEachRequestOnceWith404();
        stack.refresh();
        assertThat(stack.state()).hasSize(resources);

        answerEachRequestOnceWith404();
        assertThat(stack.destroy().writes())
                .filteredOn(write -> write.request().method().equals("DELETE"))
                .extracting(write -> write.before().text("kind"))
                .containsExactlyInAnyOrder("ConfigMap", "Widget", "CustomResourceDefinition");
    }

    @Test
    void aGatewayThatAnswers404ToEverythingIsAnErrorWhetherOrNotTheServerHasAnswered() {
        stack.declare("settings", configMap("settings", "{}"));
        stack.given();
        stack.env("PULUMI_K8S_DELETE_UNREACHABLE", "true");

        for (int requestsThatPass : List.of(0, 1)) {
            for (String[] command : List.of(REFRESH, DESTROY)) {
                var requests = new AtomicInteger();
                stack.proxy()
                        .misbehave(request ->
                                requests.incrementAndGet() > requestsThatPass ? NO_ROUTE : new ApiProxy.Pass());
                assertThat(stack.pulumi(command).failed().output()).contains("has no Kubernetes API (404)");
            }
        }
        assertThat(stack.state("settings").isPresent()).isTrue();
    }

    @Test
    void onlyAClusterWhereNothingAnswersIsUnreachable() throws IOException {
        stack.declare("settings", configMap("settings", "{}"));
        stack.given();
        stack.env("PULUMI_K8S_DELETE_UNREACHABLE", "true");

        var first = new AtomicBoolean(true);
        stack.proxy()
                .misbehave(request -> first.getAndSet(false) ? new ApiProxy.Hold(() -> sleep(7)) : new ApiProxy.Pass());
        assertThat(stack.refresh().output()).doesNotContain("Retrying", "out of reach");

        Scratch.write(
                stack.kubeconfig(),
                Scratch.read(stack.kubeconfig()).replace("current-context: test", "current-context: tset"));
        assertThat(stack.pulumi(DESTROY).failed().output()).contains("tset", "pulumi state delete");

        // The other cluster's authority does not vouch for this server.
        Scratch.write(
                stack.kubeconfig(),
                ControlPlane.second().kubeconfigFor(stack.cluster().server(), stack.namespace()));
        assertThat(stack.pulumi(DESTROY).failed().output()).contains("cannot reach the API server");
        assertThat(stack.state("settings").isPresent()).isTrue();

        try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Scratch.write(
                    stack.kubeconfig(),
                    stack.cluster().kubeconfigFor("http://127.0.0.1:" + silent.getLocalPort(), stack.namespace()));
            stack.env("PULUMI_K8S_CLIENT_TIMEOUT", "1");
            assertThat(stack.destroy().output()).contains("only dropped from the stack");
        }
    }

    @Test
    void a503ToEverythingIsWaitedOutOnceForTheRun() {
        IntStream.range(0, 6).forEach(i -> stack.declare("map" + i, configMap("map" + i, "{}")));
        stack.env("PULUMI_K8S_CLIENT_TIMEOUT", "1");
        stack.proxy().misbehave(request -> new ApiProxy.Answer(503, "no healthy upstream"));

        Run up = stack.upWithoutPreview("--parallel=1", "--continue-on-error").failed();

        assertThat(up.output()).contains("HTTP 503 no healthy upstream");
        // One wait is nine tries, and then each call of the engine makes one.
        assertThat(up.requests()).hasSizeBetween(6, 30);
    }

    @Test
    void theOutcomeOfAWriteThatGetsNoReplyIsFoundOut() {
        Declared settings = stack.declare("settings", configMap("settings", "{}"));
        stack.env("PULUMI_K8S_CLIENT_TIMEOUT", "4");
        stack.proxy()
                .misbehave(request -> request.isWrite() ? new ApiProxy.Hold(() -> sleep(600)) : new ApiProxy.Pass());

        assertThat(stack.upWithoutPreview().succeeded().output()).doesNotContain("adopted");
        assertThat(stack.state("settings").text("outputs", "metadata", "uid"))
                .isEqualTo(stack.live("configmap/settings", "metadata.uid"))
                .isNotEmpty();

        settings.set("metadata.labels", "{a: b}");
        stack.given();
        assertThat(stack.state("settings").text("outputs", "metadata", "labels", "a"))
                .isEqualTo("b");

        stack.destroy();
        assertThat(stack.live("configmap/settings")).isEqualTo(Json.ABSENT);
    }

    @Test
    void ctrlCLetsWritesThatWereSentEndAndRecordsThem() {
        IntStream.range(0, 30).forEach(i -> stack.declare("map" + i, configMap("map" + i, "{}")));
        var sent = new CountDownLatch(8);
        var interrupted = new CompletableFuture<Void>();
        var writes = new AtomicInteger();
        Runnable hold = () -> {
            sent.countDown();
            interrupted.join();
        };
        // Half of the replies come late, and half are lost.
        stack.proxy()
                .misbehave(request -> !request.isWrite() || interrupted.isDone()
                        ? new ApiProxy.Pass()
                        : writes.incrementAndGet() % 2 == 0 ? new ApiProxy.Hold(hold) : new ApiProxy.Drop(true, hold));

        Command.Running up = stack.start("up", "--yes", "--skip-preview", "--parallel=8");
        await().atMost(Duration.ofMinutes(2)).until(() -> sent.getCount() == 0);
        Command.run("kill", "-INT", String.valueOf(up.process().pid())).succeeded();
        await().atMost(Duration.ofMinutes(1)).until(() -> up.output().contains("^C received"));
        // The engine tells the plugin a moment after it has told the user.
        sleep(2);
        interrupted.complete(null);
        stack.finish(up).failed();

        List<String> live = IntStream.range(0, 30)
                .mapToObj(i -> "map" + i)
                .filter(name -> stack.live("configmap/" + name).isPresent())
                .toList();
        assertThat(live).hasSize(8).allMatch(name -> stack.state(name).isPresent());
    }

    @Test
    void aWaitOutlastsWatchesThatEndAtOnceAndAServerThatHasNotReadItsRoles() {
        stack.declare("settings", configMap("settings", "{}"))
                .annotate("pulumi.com/waitFor", "jsonpath={.data.ready}=yes");
        var watches = new CopyOnWriteArrayList<Long>();
        var refusals = new AtomicInteger(4);
        stack.proxy().misbehave(request -> {
            if (request.isWatch()) {
                watches.add(System.nanoTime());
                if (watches.size() == 4) {
                    stack.patchAs("operator", "configmap/settings", "{data: {ready: 'yes'}}");
                }
                return watches.size() == 2 ? NO_ROUTE : new ApiProxy.Answer(200, "");
            }
            return watches.size() == 3 && refusals.getAndDecrement() > 0
                    ? new ApiProxy.Refuse(
                            403, "User \"x\" cannot get resource \"configmaps\" in API group \"\"", Map.of())
                    : new ApiProxy.Pass();
        });

        stack.given();

        assertThat(refusals).hasValueLessThan(0);
        assertThat(watches).hasSize(4);
        // A lower bound, which no busy machine can break.
        assertThat(Duration.ofNanos(watches.get(3) - watches.get(1))).isGreaterThan(Duration.ofSeconds(1));
    }

    private void answerEachRequestOnceWith404() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        stack.proxy()
                .misbehave(
                        request -> seen.add(request.method() + " " + request.path()) ? NO_ROUTE : new ApiProxy.Pass());
    }

    private static void sleep(int seconds) {
        Scratch.unchecked(() -> new CountDownLatch(1).await(seconds, TimeUnit.SECONDS));
    }
}
