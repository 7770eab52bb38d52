package io.kubessa.e2e.edges;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Pulumi;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Runs the commands of docs/tutorial.md, and looks for the output that it quotes. */
@Order(1)
class TutorialTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void itsCommandsWorkAndPrintWhatItSays() throws IOException {
        Path home = Scratch.folder("my projects");
        Path bin = Files.createDirectory(home.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("kubessa"), Toolchain.PLUGIN.resolve("kubessa"));
        stack.env("PATH", bin + ":" + Toolchain.path());
        stack.env("PULUMI_STACK", null);
        stack.env("MAVEN_ARGS", "--offline -Dmaven.repo.local=" + librariesWithoutTheSdk());
        stack.env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        String tutorial = Scratch.read(Toolchain.ROOT.resolve("docs/tutorial.md"));

        Path folder = home;
        String output = "";
        for (MatchResult block : Pattern.compile("(?s)```(sh|text)\n(.*?)\n```")
                .matcher(tutorial)
                .results()
                .toList()) {
            if (block.group(1).equals("sh")) {
                output = Command.run(
                                stack.process(List.of("sh", "-ec", block.group(2)))
                                        .directory(folder.toFile()),
                                "")
                        .succeeded()
                        .output();
                folder = home.resolve("shop");
            } else {
                assertThat(output).contains(block.group(2).lines().toList());
            }
        }

        assertThat(folder.resolve("plan.md")).content().contains("nginx:1.28", "kubectl", "restart");
        assertThat(folder.resolve("plan.html")).content().contains("Preview of shop/dev", "restart");
        assertThat(folder.resolve("target/surefire-reports/app.AppTest.txt"))
                .content()
                .contains("Tests run: 1, Failures: 0");
    }

    /** Links to what this build has fetched. The SDK must come from the project's own folder. */
    private static Path librariesWithoutTheSdk() throws IOException {
        Path fetched =
                JavaProgram.locationOf(Pulumi.class).resolve("../../../../..").normalize();
        Path links = Scratch.folder("repository");
        Files.createDirectory(links.resolve("io"));
        try (Stream<Path> groups = Stream.concat(Files.list(fetched), Files.list(fetched.resolve("io")))) {
            for (Path group : groups.filter(each -> !each.endsWith("io") && !each.endsWith("kubessa"))
                    .toList()) {
                Files.createSymbolicLink(links.resolve(fetched.relativize(group)), group);
            }
        }
        return links;
    }
}
