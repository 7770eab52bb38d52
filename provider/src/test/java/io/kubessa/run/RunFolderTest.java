package io.kubessa.run;

import static io.kubessa.common.Literals.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.Change;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Previewed;
import io.kubessa.ssa.Difference;
import io.kubessa.support.Urn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
    private static final Urn URN = new Urn("urn:pulumi:dev::app::t::web");
    private static final String ENDED = "99999999";

    @TempDir
    private Path temporary;

    @Test
    void anUpdateKnowsWhatItsCommandsPreviewShowed() throws IOException {
        assertThat(new PreviewRecord(folder()).shownOf(URN)).isEmpty();
        new PreviewRecord(folder())
                .noteShown(
                        URN,
                        Previewed.digestsOf(new Plan.Update(
                                Obj.EMPTY,
                                Optional.empty(),
                                Obj.EMPTY,
                                List.of(Change.of(
                                        new Difference(path("spec.template"), Json.NULL, Json.UNKNOWN),
                                        Change.Cause.PROGRAM)),
                                List.of())));
        Path left =
                Files.move(run().resolve("shown-" + ProcessHandle.current().pid()), run().resolve("shown-" + ENDED));

        var previewed = new Previewed(new PreviewRecord(folder()).shownOf(URN), Optional.empty());
        assertThat(previewed.lacked(path("spec.template.spec.image"), List.of()))
                .isFalse();
        assertThat(previewed.lacked(path("spec.replicas"), List.of())).isTrue();
        assertThat(previewed.promisedAnUpdate()).isTrue();
        assertThat(new PreviewRecord(folder()).shownOf(new Urn(URN + "2"))).contains(Set.of());

        Files.setLastModifiedTime(left, FileTime.from(Instant.now().minus(Duration.ofDays(1))));
        assertThat(new PreviewRecord(folder()).shownOf(URN))
                .as("From an earlier command with the same process id")
                .isEmpty();
    }

    @Test
    void aFolderThatOthersMayEnterIsNotUsed() throws IOException {
        Files.setPosixFilePermissions(
                Files.createDirectories(run().getParent()), PosixFilePermissions.fromString("rwxrwxrwx"));

        assertThatThrownBy(() -> folder().append("port", List.of("1"))).hasMessageContaining("open to other users");
    }

    @Test
    void onlyCommandsThatAreLongOverAreClearedAway() throws IOException {
        folder().append("port", List.of("1"));
        for (String name : List.of(
                ENDED, ENDED + "1", String.valueOf(ProcessHandle.current().pid()))) {
            Files.createFile(Files.createDirectory(run().resolveSibling(name)).resolve("port-1"));
            Files.setLastModifiedTime(
                    run().resolveSibling(name),
                    FileTime.from(Instant.now().minus(Duration.ofDays(name.equals(ENDED + "1") ? 0 : 1))));
        }

        folder().removeOldRuns();

        assertThat(run().getParent().toFile().list())
                .containsExactlyInAnyOrder(
                        "engine",
                        ENDED + "1",
                        String.valueOf(ProcessHandle.current().pid()));
    }

    private RunFolder folder() {
        return new RunFolder(run(), Instant.now().minus(Duration.ofHours(1)));
    }

    private Path run() {
        return temporary.resolve("runs/engine");
    }
}
