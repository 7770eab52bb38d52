package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.ssa.Holders;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Kills the plugin once the server has had the first request of a run, then the second, and so on. Each time the next run
 * must end in the right state. Reads change nothing, so by default only writes are counted; KUBESSA_CRASH_EVERYWHERE
 * counts every request.
 */
class CrashTest {
    private static final boolean EVERYWHERE = System.getenv("KUBESSA_CRASH_EVERYWHERE") != null;

    @Test
    void inACreate() {
        crashAtEachRequest(stack -> stack.declare("settings", configMap("settings", "{a: two}")), false);
    }

    @Test
    void inAnUpdate() {
        crashAtEachRequest(
                stack -> {
                    stack.configure("enableConfigMapMutable", "true");
                    deployed(stack).set("data", "{a: two}");
                },
                true);
    }

    @Test
    void inAReplacement() {
        crashAtEachRequest(stack -> deployed(stack).set("data", "{a: two}"), false);
    }

    @Test
    void inAMove() {
        crashAtEachRequest(
                stack -> {
                    deployed(stack).set("data", "{a: two}");
                    stack.rename("settings", "moved");
                },
                true);
    }

    @Test
    void inAMigration() {
        crashAtEachRequest(
                stack -> {
                    stack.configure("enableConfigMapMutable", "true");
                    new OldState(stack)
                            .add(
                                    "settings",
                                    configMap("settings", "{a: one, stale: key}"),
                                    "pulumi-resource-kubernetes",
                                    "",
                                    true);
                    stack.declare("settings", configMap("settings", "{a: two}"));
                },
                true);
    }

    private static Declared deployed(Stack stack) {
        Declared settings = stack.declare("settings", configMap("settings", "{a: one, stale: key}"));
        stack.given();
        return settings;
    }

    private static void crashAtEachRequest(Consumer<Stack> prepare, boolean keepsTheObject) {
        int crashes = 0;
        while (crashAt(crashes + 1, prepare, keepsTheObject)) {
            crashes++;
        }
        assertThat(crashes).isPositive();
    }

    /** False if the run needs fewer requests. */
    private static boolean crashAt(int position, Consumer<Stack> prepare, boolean keepsTheObject) {
        try (var stack = new Stack()) {
            prepare.accept(stack);
            String uid = stack.live("configmap/settings", "metadata.uid");
            var seen = new AtomicInteger();
            var up = new CompletableFuture<Command.Running>();
            stack.proxy()
                    .misbehave(request -> (EVERYWHERE || request.isWrite()) && seen.incrementAndGet() == position
                            ? new ApiProxy.Drop(
                                    !request.isWatch(), () -> up.join().killPlugins())
                            : new ApiProxy.Pass());
            up.complete(stack.start("up", "--yes", "--skip-preview"));
            Run crashed = stack.finish(up.join());
            if (seen.get() < position) {
                crashed.succeeded();
                return false;
            }
            crashed.failed();
            stack.proxy().behave();

            stack.given();

            Json live = stack.live("configmap/settings");
            assertThat(Yaml.at(live, "data"))
                    .as("after a crash at request %d", position)
                    .isEqualTo("{\"a\":\"two\"}");
            assertThat(OldState.writers(live)).singleElement().asString().endsWith("/Apply");
            assertThat(live.get("metadata", "annotations").fields()).isEmpty();
            assertThat(live.text("metadata", "uid").equals(uid)).isEqualTo(keepsTheObject);
            // Only a resource that knows the one mark for its own deletes the object.
            String mark = stack.state().stream()
                    .filter(resource -> resource.text("id").endsWith("/settings"))
                    .map(resource -> resource.text("outputs", "__kubessa", "mark"))
                    .collect(joining());
            assertThat(Holders.of(live).all())
                    .extracting(holder -> holder.mark().toString())
                    .containsExactly(mark);
            assertThat(live.get("metadata", "labels").fields()).isEmpty();
            return true;
        }
    }
}
