package io.kubessa.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples that are about their builds. */
class BuiltExamplesTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void generatedClassesOwnOnlyWhatWasSetAndAClassGetsItsCrd() {
        BuiltExample.withMaven("generated-classes", stack);

        stack.given();

        String probe = "probes.monitoring.kubessa.io/shop";
        assertThat(stack.outputs().text("interval")).isEqualTo("30s");
        assertThat(stack.live(probe, "spec.targets[0].scheme")).isEqualTo("https");
        assertThat(stack.live(probe, "metadata.managedFields"))
                .contains("f:port")
                .doesNotContain("f:interval", "f:scheme");
        assertThat(stack.live("queues.messaging.kubessa.io/orders", "spec.partitions"))
                .isEqualTo("12");
        assertThat(stack.live("crd/queues.messaging.kubessa.io", "spec.versions[0].schema"))
                .contains("\"minimum\":1");
    }

    @Test
    void gradleBuildsAndRunsAProgram() {
        BuiltExample.withGradle("gradle", stack);

        try {
            stack.given();
        } finally {
            Command.run(stack.process(List.of("./gradlew", "--stop")), "");
        }

        String namespace = stack.outputs().text("namespace");
        assertThat(stack.cluster().live(namespace, "configmap/greeting").text("data", "text"))
                .isEqualTo("Hello from " + namespace);
    }
}
