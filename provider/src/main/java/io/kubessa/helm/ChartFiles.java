package io.kubessa.helm;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.support.Digest;
import io.kubessa.support.Gzip;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A chart at hand. */
public sealed interface ChartFiles {
    String CRDS = "(.*/)?crds/.*";

    /** Each file that helm would read, by its name. An archive is one file. */
    SortedMap<String, byte[]> contents();

    /** The path to give to helm. */
    String placeIn(WorkFolder work);

    /** The same with each archive unpacked, since an archive's bytes change whenever it is packed. */
    private SortedMap<String, byte[]> unpacked() {
        var files = new TreeMap<String, byte[]>();
        contents().forEach((name, bytes) -> unpack(name, bytes, files));
        return files;
    }

    private static void unpack(String name, byte[] bytes, Map<String, byte[]> files) {
        if (!name.matches("(" + Archive.NAME + "|(.*/)?charts/[^/]*\\.tgz)")) {
            files.put(name, bytes);
            return;
        }
        try (var tar = new TarArchiveInputStream(new ByteArrayInputStream(Gzip.unpack(bytes, name)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isFile()) {
                    unpack(name + "/" + entry.getName(), YamlFile.bytes(tar, name), files);
                }
            }
        } catch (IOException e) {
            throw new UserError(name + " is damaged: it is not a whole tar archive. Fetch or make it again.");
        }
    }

    default String digest() {
        return Digest.of(
                unpacked().entrySet().stream()
                        .map(file -> file.getKey() + " " + HexFormat.of().formatHex(Digest.sha256(file.getValue())))
                        .collect(joining("\n")),
                32);
    }

    /** The text of the templates, the default values and their schema, also of the dependencies. */
    default String text() {
        return textOf(name -> !name.matches(CRDS + "|.*\\.md"));
    }

    /** Whether the chart or a dependency has a folder {@code crds/}. */
    default boolean hasCrds() {
        return unpacked().keySet().stream().anyMatch(name -> name.matches(CRDS));
    }

    /** Whether a file there has the comments that {@code helm template} prints. */
    default boolean hasRenderedCrds() {
        return textOf(name -> name.matches(CRDS)).contains("# Source: ");
    }

    private String textOf(Predicate<String> names) {
        return unpacked().entrySet().stream()
                .filter(file -> names.test(file.getKey()))
                .map(file -> new String(file.getValue(), StandardCharsets.UTF_8))
                .collect(joining("\n"));
    }

    static ChartFiles at(Path path) {
        if (Files.isDirectory(path) && !Files.isRegularFile(path.resolve("Chart.yaml"))) {
            throw new UserError("The folder " + path + " holds no Chart.yaml. Give the chart's own folder.");
        }
        return Files.isDirectory(path)
                ? new Folder(path.toAbsolutePath().normalize())
                : new Archive(YamlFile.bytes(path));
    }

    record Folder(Path path) implements ChartFiles {
        @Override
        public SortedMap<String, byte[]> contents() {
            var files = new TreeMap<String, byte[]>();
            collect(path, HelmIgnore.of(path), files);
            return files;
        }

        @Override
        public String placeIn(WorkFolder work) {
            return path.toString();
        }

        private void collect(Path folder, HelmIgnore ignore, Map<String, byte[]> files) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    boolean isFolder = Files.isDirectory(entry);
                    // helm follows the lock file even if it is not to be packed.
                    if (ignore.covers(path.relativize(entry), isFolder) && !entry.equals(path.resolve("Chart.lock"))) {
                        continue;
                    }
                    if (isFolder) {
                        collect(entry, ignore, files);
                    } else if (Files.isRegularFile(entry)) {
                        files.put(path.relativize(entry).toString(), YamlFile.bytes(entry));
                    }
                }
            } catch (IOException e) {
                throw new UserError(folder + " cannot be read (" + e + "). Let this user read the whole chart.");
            }
        }
    }

    /** It is kept in memory, since nothing can remove a file once the engine has ended the plugin. */
    final class Archive implements ChartFiles {
        private static final String NAME = "chart.tgz";
        private final byte[] bytes;

        Archive(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public SortedMap<String, byte[]> contents() {
            return new TreeMap<>(Map.of(NAME, bytes));
        }

        @Override
        public String placeIn(WorkFolder work) {
            return work.write(NAME, bytes);
        }
    }
}
