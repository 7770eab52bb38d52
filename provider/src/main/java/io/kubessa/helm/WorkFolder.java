package io.kubessa.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A private folder for the files of one call of helm. It is removed when the call ends, or after a killed run by the next. */
final class WorkFolder implements AutoCloseable {
    private static final String PREFIX = "kubessa-helm-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-\\d+");

    private final Path folder;

    WorkFolder() {
        try {
            folder = Files.createTempDirectory(PREFIX + ProcessHandle.current().pid() + "-");
            removeAbandoned();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    Path resolve(String name) {
        return folder.resolve(name);
    }

    /** Gives the file's path. */
    String write(String name, byte[] contents) {
        try {
            Path file = resolve(name);
            Files.createDirectories(file.getParent());
            // Helm warns of a kubeconfig that others may read, wherever it lies.
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            return Files.write(file, contents).toString();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    String write(String name, Json contents) {
        return write(name, HelmValues.print(contents).getBytes(UTF_8));
    }

    @Override
    public void close() {
        try {
            remove(folder);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    static UserError failure(IOException cause) {
        return new UserError("The temporary files for helm cannot be handled (" + cause + "). Make room in "
                + System.getProperty("java.io.tmpdir") + ".");
    }

    private void removeAbandoned() throws IOException {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(folder.resolveSibling(""), PREFIX + "*")) {
            for (Path other : others) {
                Matcher name = NAME.matcher(other.getFileName().toString());
                try {
                    if (name.matches()
                            && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                            && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(folder))) {
                        remove(other);
                    }
                } catch (IOException | UncheckedIOException e) {
                    // Another process is removing it too.
                }
            }
        }
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
