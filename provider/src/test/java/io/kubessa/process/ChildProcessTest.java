package io.kubessa.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.support.Cancellation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ChildProcessTest {
    private static final Duration AMPLE = Duration.ofMinutes(10);

    private final Cancellation cancellation = new Cancellation();

    @Test
    void argumentsStayTextAndOnlyTheGivenVariablesAreSet() {
        var result = shell("printf '%s|%s' \"$1\" \"${HOME-unset}\"; cat; echo said >&2; exit 4", "$(id) *")
                .run(AMPLE, cancellation);
        assertThat(result.output()).asString().isEqualTo("$(id) *|unset");
        assertThat(result.errors()).isEqualTo("said\n");
        assertThat(result.exitCode()).isEqualTo(4);
    }

    @Test
    void cancellingEndsTheProgramAndItsChildren(@TempDir Path folder) throws Exception {
        Path pid = folder.resolve("pid");
        var run = CompletableFuture.runAsync(
                () -> shell("sleep 600 & echo $! >\"$1\"; wait", pid.toString()).run(AMPLE, cancellation));
        while (!Files.exists(pid) || !Files.readString(pid).endsWith("\n")) {
            Thread.sleep(10);
        }
        ProcessHandle grandchild =
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
        cancellation.cancel();
        assertThatThrownBy(run::join).hasMessageContaining("the run was cancelled");
        // Where nothing reaps orphans, one that has ended is still listed, without its command.
        while (grandchild.info().command().isPresent()) {
            Thread.sleep(10);
        }
    }

    @Test
    void aChildThatKeepsThePipesOpenIsNeitherAwaitedNorEnded() {
        var result = shell("sleep 600 & sleep 0.2; echo $!; echo said >&2", "").run(AMPLE, cancellation);

        ProcessHandle child = ProcessHandle.of(Long.parseLong(new String(result.output(), UTF_8).strip()))
                .orElseThrow();
        assertThat(child.info().command()).isPresent();
        child.destroy();
        assertThat(result.errors()).isEqualTo("said\n");
    }

    @Test
    void moreThanAPipeHoldsArrivesWhole() {
        var result = shell("head -c 3000000 /dev/zero >&2; head -c 3000001 /dev/zero", "")
                .run(AMPLE, cancellation);

        assertThat(result.output().length).isEqualTo(3_000_001);
        assertThat(result.errors().length()).isEqualTo(1 << 20);
    }

    @Test
    void aProgramThatHangsIsStopped() {
        assertThatThrownBy(() -> shell("sleep 600", "").run(Duration.ofMillis(100), cancellation))
                .hasMessageContaining("was stopped at the limit");
    }

    @Test
    void endlessOutputIsRefused() {
        assertThatThrownBy(() -> shell("yes", "").run(AMPLE, cancellation))
                .hasMessageContaining("larger than the limit");
    }

    private static ChildProcess shell(String script, String argument) {
        return new ChildProcess(
                "The script", List.of("/bin/sh", "-c", script, "sh", argument), Map.of("PATH", System.getenv("PATH")));
    }
}
