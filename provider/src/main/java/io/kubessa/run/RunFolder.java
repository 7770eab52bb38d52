package io.kubessa.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where the plugin processes of one Pulumi command leave messages for each other. The engine starts one for each provider,
 * and new ones between its preview and its update. Only the user may read the folder, and it holds no value of any object.
 */
public final class RunFolder {
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    /** A file that another process of this command wrote. */
    public record Message(boolean writerIsAlive, List<String> lines) {}

    private final Path folder;
    private final Instant engineStart;

    public RunFolder(Path folder, Instant engineStart) {
        this.folder = folder;
        this.engineStart = engineStart;
    }

    public static RunFolder of(ProcessHandle engine) {
        Path runs = Path.of(System.getProperty("java.io.tmpdir"), "kubessa-runs-" + System.getProperty("user.name"));
        // The start is counted from a boot time in whole seconds.
        return new RunFolder(
                runs.resolve(String.valueOf(engine.pid())),
                engine.info().startInstant().orElse(Instant.MIN.plusSeconds(2)).minusSeconds(2));
    }

    /** Adds lines to this process's file on the topic. */
    public synchronized void append(String topic, List<String> lines) throws IOException {
        if (!Files.exists(fileOn(topic))) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            requirePrivate();
        }
        Files.write(fileOn(topic), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** What the command's other processes have written on the topic. */
    public List<Message> read(String topic) throws IOException {
        var messages = new ArrayList<Message>();
        for (Path file : entriesOf(folder)) {
            String writer = file.getFileName().toString().replace(topic + "-", "");
            if (writer.matches("\\d+")
                    && !file.equals(fileOn(topic))
                    && Files.getLastModifiedTime(file).toInstant().isAfter(engineStart)) {
                requirePrivate();
                messages.add(new Message(isAlive(writer), Files.readAllLines(file)));
            }
        }
        return messages;
    }

    /** No process knows that it is a command's last, so each clears up after commands that are long over. */
    public void removeOldRuns() throws IOException {
        requirePrivate();
        for (Path run : entriesOf(folder.resolveSibling(""))) {
            if (!isAlive(run.getFileName().toString())
                    && run.toFile().lastModified()
                            < Instant.now().minus(KEPT_FOR).toEpochMilli()) {
                for (Path file : entriesOf(run)) {
                    Files.deleteIfExists(file);
                }
                Files.deleteIfExists(run);
            }
        }
    }

    private Path fileOn(String topic) {
        return folder.resolve(topic + "-" + ProcessHandle.current().pid());
    }

    /** Another user could have made the folder first. One that only its owner may enter, and that we can, is ours. */
    private void requirePrivate() throws IOException {
        Path runs = folder.resolveSibling("");
        if (!Files.getPosixFilePermissions(runs, LinkOption.NOFOLLOW_LINKS)
                .equals(PosixFilePermissions.fromString("rwx------"))) {
            throw new IOException(runs + " is open to other users");
        }
    }

    private static boolean isAlive(String pid) {
        return pid.matches("\\d{1,18}") && ProcessHandle.of(Long.parseLong(pid)).isPresent();
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return entries.toList();
        }
    }
}
