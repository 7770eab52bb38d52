package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InterruptedRunTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aJobThatFailedAndRemovedItselfRunsAgain() {
        stack.declare("task", job("task"))
                .set("spec.activeDeadlineSeconds", "1")
                .set("spec.ttlSecondsAfterFinished", "0")
                .set("spec.template.spec.nodeSelector", "{no: node}");
        stack.declare("after", configMap("after", "{}")).option("dependsOn", "['${task}']");
        stack.upWithoutPreview().failed();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !stack.live("job/task").isPresent());

        assertThat(stack.upWithoutPreview().failed().output())
                .contains("did not become ready and is gone", "the Job failed");
        assertThat(stack.live("configmap/after").isPresent()).isFalse();
    }

    @Test
    void afterTheCliIsKilledAJobIsMendedAndAStrayObjectIsNamed() {
        Declared task = stack.declare("task", job("task")).set("spec.template.spec.nodeSelector", "{no: node}");
        Declared named = stack.declare("named", job("unused"))
                .remove("metadata")
                .set("spec.template.spec.nodeSelector", "{no: node}");
        Command.Running up = stack.start("up", "--yes", "--skip-preview");
        await().atMost(Duration.ofMinutes(2))
                .until(() ->
                        stack.kubectl("get", "jobs", "--output=name").lines().count() == 2);
        Scratch.kill(up.process().toHandle());
        stack.pulumi("cancel", "--yes").succeeded();
        String stray = stack.kubectl("get", "jobs", "--output=jsonpath={.items[0].metadata.name}");

        task.remove("spec.template.spec.nodeSelector");
        named.remove("spec.template.spec.nodeSelector");
        assertThat(stack.preview().output())
                .contains(
                        "It exists from an earlier run of this resource, and is deleted first",
                        "kubectl delete Job.batch/" + stray);
        assertThat(stack.upWithoutPreview().succeeded().output()).contains("kubectl delete Job.batch/" + stray);
        assertThat(stack.live("job/task", "status.succeeded")).isEqualTo("1");
    }

    @Test
    void aSecretThatAKilledRunWroteStaysHiddenWhenTheProgramIsReverted() {
        Declared web = stack.declare("web", deployment("web"))
                .annotate("pulumi.com/skipAwait", "true")
                .set("spec.template.spec.containers[0].env", "[{name: A, value: open}]");
        stack.given();
        String before = Scratch.read(stack.stateFile());
        web.set(
                "spec.template.spec.containers[0].env",
                "[{name: A, value: %s}, {name: B, value: %s}]"
                        .formatted(stack.secret("first-unsaved-secret"), stack.secret("second-unsaved-secret")));
        stack.given();
        // What a kill right after the write leaves.
        Scratch.write(stack.stateFile(), before);
        web.set("spec.template.spec.containers[0].env", "[{name: A, value: open}]");

        assertThat(stack.preview().output())
                .contains("env[name=A].value: [hidden] => \"open\"", "env[name=B]: [hidden] => (none)");
        stack.refresh();
        stack.given();
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env"))
                .isEqualTo("[{\"name\":\"A\",\"value\":\"open\"}]");
    }
}
