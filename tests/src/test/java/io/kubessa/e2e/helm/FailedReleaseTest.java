package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.helm.Charts.annotated;
import static io.kubessa.e2e.helm.Charts.history;
import static io.kubessa.e2e.helm.Charts.onlyIf;
import static io.kubessa.e2e.helm.Charts.release;
import static io.kubessa.e2e.helm.Charts.template;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(3)
class FailedReleaseTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void atomicUndoesAFailureAndOtherwiseTheNextRunTriesAgain() {
        Charts.write(stack, "shop", "{data: {a: one}}");
        template(
                stack,
                "shop",
                "stuck",
                onlyIf(
                        "stuck",
                        deployment("stuck")
                                .replace("spec: {containers", "spec: {nodeSelector: {no: where}, containers")
                                .replace("{no: ", "{nowhere: ")));
        template(stack, "shop", "back", annotated(configMap("rolled-back", "{}"), "{helm.sh/hook: post-rollback}"));
        Declared shop = release(stack)
                .set("atomic", "true")
                .set("timeout", "1")
                .set("maxHistory", "3")
                .set("values", "{stuck: true}");
        assertThat(stack.upWithoutPreview().failed().output())
                .contains(
                        "Deployment " + stack.namespace() + "/stuck was written, but not ready after 1 s",
                        "so it was uninstalled");
        assertThat(stack.live("configmap/shop-settings").isPresent()).isFalse();
        assertThat(history(stack, "shop")).isEmpty();
        assertThat(stack.state("shop").isPresent()).isFalse();

        shop.remove("values");
        stack.given();
        shop.set("values", "{stuck: true, data: {a: two}}");
        assertThat(stack.upWithoutPreview().failed().output()).contains("rolled back to revision 1");
        assertThat(stack.live("configmap/shop-settings", "data.a")).isEqualTo("one");
        assertThat(stack.live("deployment/stuck").isPresent()).isFalse();
        assertThat(stack.live("configmap/rolled-back").isPresent()).isTrue();
        assertThat(history(stack, "shop")).containsExactly("1 superseded", "2 failed", "3 deployed");

        shop.set("atomic", "false").set("cleanupOnFail", "true");
        assertThat(stack.upWithoutPreview().failed().output()).contains("Its revision 4 has failed");
        assertThat(stack.live("configmap/shop-settings", "data.a")).isEqualTo("two");
        assertThat(stack.live("deployment/stuck").isPresent()).isFalse();

        // What the failed revision wrote is no drift, so it is undone under any setting.
        stack.env("KUBESSA_DRIFT", "report");
        shop.remove("values");
        assertThat(stack.up().output()).contains("since revision 4 is failed");
        assertThat(stack.live("configmap/shop-settings", "data.a")).isEqualTo("one");
        assertThat(history(stack, "shop")).containsExactly("3 superseded", "4 failed", "5 deployed");
    }

    @Test
    void aHookThatFailsStopsTheInstallWhichIsThenMadeAgain() {
        Charts.write(stack, "shop", "{data: {}}");
        template(
                stack,
                "shop",
                "account",
                annotated(
                        configMap("for-the-hook", "{}"),
                        "{helm.sh/hook: pre-install, helm.sh/hook-weight: '-1', helm.sh/hook-delete-policy: hook-succeeded}"));
        template(
                stack,
                "shop",
                "check",
                annotated(job("check"), "{helm.sh/hook: pre-install}")
                        .replace("spec: {template", "spec: {activeDeadlineSeconds: {{ .Values.seconds }}, template"));
        Declared shop = release(stack).set("values", "{seconds: 0}");
        assertThat(stack.upWithoutPreview().failed().output())
                .contains("The pre-install hook Job " + stack.namespace() + "/check failed", "DeadlineExceeded");
        assertThat(List.of("configmap/shop-settings", "configmap/for-the-hook"))
                .noneMatch(object -> stack.live(object).isPresent());
        assertThat(stack.live("job/check").isPresent()).isTrue();

        shop.set("values", "{seconds: 600}");
        assertThat(stack.upAsPreviewed().output()).contains("installed as revision 2");
        assertThat(stack.live("job/check", "status.succeeded")).isEqualTo("1");
    }

    @Test
    void aKillAtEachWriteOfAnUpgradeIsMendedByTheNextRun() {
        Charts.write(stack, "shop", "{data: {}, n: 0}");
        template(stack, "shop", "numbered", configMap("'numbered-{{ .Values.data.round }}'", "{}"));
        template(
                stack,
                "shop",
                "hook",
                annotated(
                        configMap("hook", "{}"),
                        "{helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-succeeded}"));
        Declared shop = stack.declare("shop", Charts.RELEASE, "{chart: ./shop, values: {data: {round: '0'}}}");
        assertThat(killedAtWrite(2)).isTrue();
        assertThat(stack.upWithoutPreview().succeeded().output()).contains("was left pending-install");
        String name = stack.state("shop").text("outputs", "name");

        int round = 0;
        boolean killed;
        do {
            shop.set("values.data.round", Json.of(String.valueOf(++round)));
            killed = killedAtWrite(round);
            stack.given();
            assertThat(stack.live("configmap/" + name + "-settings", "data.round"))
                    .isEqualTo(String.valueOf(round));
            assertThat(configMaps())
                    .as("after a kill at write %d", round)
                    .containsExactlyInAnyOrder(name + "-settings", "numbered-" + round);
            assertThat(history(stack, name))
                    .noneMatch(entry -> entry.contains("pending"))
                    .filteredOn(entry -> entry.endsWith("deployed"))
                    .hasSize(1);
        } while (killed);
        assertThat(round).isGreaterThan(8);
        assertThat(stack.preview().changes()).isEmpty();
        stack.destroy();
        assertThat(configMaps()).isEmpty();
        assertThat(stack.cluster()
                        .api()
                        .secrets()
                        .inNamespace(stack.namespace())
                        .withLabel("owner", "helm")
                        .list()
                        .getItems())
                .isEmpty();
    }

    private List<String> configMaps() {
        return stack.cluster().api().configMaps().inNamespace(stack.namespace()).list().getItems().stream()
                .map(object -> object.getMetadata().getName())
                .filter(name -> !name.startsWith("kube-root"))
                .toList();
    }

    /** False if the run needs fewer writes. */
    private boolean killedAtWrite(int position) {
        var seen = new AtomicInteger();
        var up = new CompletableFuture<Command.Running>();
        stack.proxy()
                .misbehave(request -> request.isWrite() && seen.incrementAndGet() == position
                        ? new ApiProxy.Drop(true, () -> up.join().killPlugins())
                        : new ApiProxy.Pass());
        up.complete(stack.start("up", "--yes", "--skip-preview"));
        Run run = stack.finish(up.join());
        stack.proxy().behave();
        assertThat(run.command().exitCode() != 0).as(run.output()).isEqualTo(seen.get() >= position);
        return seen.get() >= position;
    }
}
