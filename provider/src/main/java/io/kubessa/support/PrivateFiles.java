package io.kubessa.support;

import io.kubessa.common.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes files that only their owner may read, since manifests can hold secrets. */
public final class PrivateFiles {
    private PrivateFiles() {}

    public static void makeFolder(Path folder) {
        try {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** Whoever reads the file meanwhile sees the old text or the new, never a part. */
    public static void write(Path file, String text) {
        try {
            Path temporary = Files.createTempFile(file.toAbsolutePath().getParent(), ".", ".tmp");
            Files.move(Files.writeString(temporary, text), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private static UserError failure(Path path, IOException cause) {
        return new UserError("Cannot write " + path + " (" + cause + "). Name a folder that this user may write to.");
    }
}
