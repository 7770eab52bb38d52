package io.kubessa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlText;
import io.kubessa.kinds.TypeToken;
import io.kubessa.report.PlanSink;
import io.kubessa.support.Urn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The folder of {@code --manifests}. It removes the files of earlier runs, which it knows by their first line, and no others. */
record ManifestFolder(Path folder) {
    private static final String FIRST_LINE =
            "# Written by kubessa preview, with secrets masked. The next run removes this file.\n";
    private static final int LONGEST_NAME = 200;

    void clear() {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    if (isOurs(file)) {
                        Files.delete(file);
                    }
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A resource's last plan for an object counts: that of a replacement has the new name. */
    void write(List<PlanSink.Entry> plans) {
        var last = new TreeMap<String, PlanSink.Entry>();
        plans.stream().filter(entry -> entry.manifest().isPresent()).forEach(entry -> {
            Urn urn = entry.report().urn();
            last.put(
                    urn
                            + (TypeToken.isRelease(urn.type())
                                    ? " " + entry.report().ref().identity()
                                    : ""),
                    entry);
        });
        try {
            for (PlanSink.Entry entry : last.values()) {
                Files.write(
                        freeFileFor(entry),
                        (FIRST_LINE + YamlText.print(entry.manifest())).getBytes(UTF_8),
                        StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Two clusters may have objects of one name, and a file system may take two names for one. */
    private Path freeFileFor(PlanSink.Entry entry) {
        ObjectRef ref = entry.report().ref();
        String name = String.join(
                        "_",
                        ref.namespace().isEmpty() ? "cluster" : ref.namespace(),
                        ref.groupKind().toString(),
                        ref.name())
                .replaceAll("[^\\w.-]|^[.-]", "_");
        String stem = name.substring(0, Math.min(name.length(), LONGEST_NAME));
        String suffix = entry.purpose() == PlanSink.Purpose.PATCH ? ".patch.yaml" : ".yaml";
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> folder.resolve(stem + (number == 1 ? "" : "_" + number) + suffix))
                .filter(file -> !Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isOurs(Path file) throws IOException {
        if (!file.toString().endsWith(".yaml") || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(FIRST_LINE.length()), UTF_8).equals(FIRST_LINE);
        }
    }

    private UserError failure(IOException cause) {
        return new UserError(
                "Cannot write manifests to " + folder + " (" + cause + "). Name a folder that this user may write to.");
    }
}
