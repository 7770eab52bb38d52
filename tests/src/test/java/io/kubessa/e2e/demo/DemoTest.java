package io.kubessa.e2e.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(3)
class DemoTest {
    private final Path reports = Scratch.folder("demo");
    private final List<String> command = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Demo.class.getName(),
            reports.toString());

    @Test
    void itShowsTheDriftAndLeavesAReportAndNoProcess() {
        Command.Running demo = Command.start(new ProcessBuilder(command), "");
        List<ProcessHandle> started = descendantsOnce(demo, "$ pulumi preview");

        Command done = demo.finish().succeeded();
        assertThat(done.output())
                .contains("spec.replicas: 5 => 2 (changed by kubectl through /scale)", "- 4 deleted")
                .doesNotContainPattern("(created|updated|deleted) \\(.*Waiting");
        assertThat(done.stdout().strip())
                .endsWith(reports.resolve("report.html").toUri().toString());
        assertThat(reports.resolve("report.html"))
                .content()
                .contains("Its pods restart", "changed by kubectl through /scale", "nginx:1.2<mark>8");
        assertThat(started).noneMatch(process -> process.info().command().isPresent());
    }

    @Test
    void itLeavesNoProcessWhenItIsStopped() {
        Command.Running demo = Command.start(new ProcessBuilder(command), "");
        List<ProcessHandle> started = descendantsOnce(demo, "Previewing update");

        // The same way out as Ctrl-C's, which a process that was started in the background may ignore.
        demo.process().destroy();

        demo.finish().failed();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> started.stream()
                        .noneMatch(process -> process.info().command().isPresent()));
    }

    private static List<ProcessHandle> descendantsOnce(Command.Running demo, String printed) {
        await().atMost(Duration.ofMinutes(5))
                .failFast(() -> !demo.process().isAlive())
                .until(() -> demo.output().contains(printed));
        List<ProcessHandle> started = demo.process().descendants().toList();
        assertThat(started).hasSizeGreaterThanOrEqualTo(5);
        return started;
    }
}
