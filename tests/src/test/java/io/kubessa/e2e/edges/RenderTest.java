package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Stack;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RenderTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void theOutputGoesIntoKubectlAndAMaskedSecretIsNeverStored() {
        stack.write("app/kustomization.yaml", "resources: [app.yaml]");
        stack.write("app/app.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: settings}
                data: {"on": "0644", script: "echo ö\\n"}
                ---
                apiVersion: v1
                kind: Secret
                metadata: {name: db}
                stringData: {password: hunter2}
                """);
        Command masked = render("app").succeeded();
        assertThat(masked.output()).doesNotContain("hunter2");
        stack.cluster().kubectlWith(masked.stdout(), "apply", "-f", "-").failed();
        assertThat(stack.live("secret/db").isPresent()).isFalse();

        stack.kubectlWith(render("app", "--show-secrets").succeeded().stdout(), "apply", "-f", "-");
        assertThat(stack.live("secret/db").text("data", "password")).isEqualTo("aHVudGVyMg==");
        assertThat(stack.live("configmap/settings").text("data", "on")).isEqualTo("0644");
        assertThat(stack.live("configmap/settings").text("data", "script")).isEqualTo("echo ö\n");
    }

    @Test
    void inputPastALimitIsRefusedUnderAMemoryCap() throws IOException {
        var aliases = new StringBuilder("a0: &a0 x\n");
        for (int i = 1; i < 30; i++) {
            aliases.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
        }
        stack.write("aliases.yaml", aliases.toString());
        stack.write("deep.yaml", "a: " + "[".repeat(1_000_000));
        try (var sparse = new RandomAccessFile(stack.write("huge.yaml", "").toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        stack.env("KUBESSA_JAVA_OPTS", "-Xmx64m");
        assertThat(render("aliases.yaml", "deep.yaml", "huge.yaml").failed().stderr())
                .contains(
                        "aliases.yaml:8: aliases expand",
                        "deep.yaml:1: nested deeper",
                        "huge.yaml: larger than the limit")
                .hasLineCount(4);
    }

    private Command render(String... arguments) {
        List<String> command =
                Stream.concat(Stream.of("render"), Stream.of(arguments)).toList();
        return Command.run(stack.kubessaProcess(command), "");
    }
}
