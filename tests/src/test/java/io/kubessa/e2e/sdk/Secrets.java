package io.kubessa.e2e.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@link Stack#plant} checks, for a Java program. Pulumi's own Java SDK sends each request that it registers to the
 * engine's debug log, secrets and all, whatever the provider. Those events alone are let through.
 */
record Secrets(Stack stack, List<String> values) {
    /** To be called right after the run, while the state and the event log are still its own. */
    Run hiddenIn(Run run) {
        String[] forms = values.stream()
                .flatMap(value -> Stream.of(value, Base64.getEncoder().encodeToString(value.getBytes(UTF_8))))
                .toArray(String[]::new);
        assertThat(run.output()).doesNotContain(forms);
        assertThat(Scratch.read(stack.stateFile())).doesNotContain(forms);
        assertThat(Scratch.read(stack.folder().resolveSibling("events.json")).lines())
                .isNotEmpty()
                .filteredOn(event -> Stream.of(forms).anyMatch(event::contains))
                .filteredOn(event -> !isPulumisDebugLog(event))
                .as("Events with a secret")
                .isEmpty();
        return run;
    }

    private static boolean isPulumisDebugLog(String event) {
        return event.contains("\"severity\":\"debug\"") && event.contains("Registering resource monitor ");
    }
}
