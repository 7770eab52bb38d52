package io.kubessa.e2e.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("compat")
class MigrationExampleTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void theExampleMovesOverAndBackWithOneCommandEach() {
        stack.installOfficialPlugin();
        String program = Scratch.read(Toolchain.ROOT.resolve("examples/migration/Pulumi.yaml"))
                .replace("name: migration", "name: app");
        Path file = Scratch.write(stack.handOverProjectFile(), program);
        stack.env("KUBESSA_HOME", Toolchain.PLUGIN.toString());
        stack.given();
        Json before = stack.live("deployment/web");

        kubessa("enable");
        System.out.println(stack.pulumi("preview").succeeded().output());
        assertThat(stack.up().changes()).containsExactly("update settings", "update web");
        assertThat(stack.live("deployment/web").get("spec")).isEqualTo(before.get("spec"));
        assertThat(OldState.writers(stack.live("deployment/web"))).containsExactly("pulumi-kubernetes/Apply");

        kubessa("disable");
        assertThat(file).hasContent(program);
        Run back = stack.pulumi("preview").succeeded();
        System.out.println(back.output());
        assertThat(back.changes()).isEmpty();
        assertThat(stack.destroy().changes()).containsExactly("delete settings", "delete web");
    }

    private void kubessa(String command) {
        System.out.println(Command.run(stack.kubessaProcess(List.of(command)), "")
                .succeeded()
                .output());
    }
}
