package io.kubessa.helm;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.support.Digest;
import io.kubessa.support.Gzip;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A chart at hand. */
public sealed interface ChartFiles {
    /** Each file that helm would read, by its name. An archive is one file. */
    SortedMap<String, byte[]> contents();

    /** The path to give to helm. */
    String placeIn(WorkFolder work);

    default String digest() {
        return Digest.of(
                contents().entrySet().stream()
                        .map(file -> file.getKey() + " "
                                + Digest.of(new String(file.getValue(), StandardCharsets.ISO_8859_1), 32))
                        .collect(joining("\n")),
                32);
    }

    /** The text of the templates and the default values, and for an archive of all else too. */
    default String text() {
        return contents().entrySet().stream()
                .filter(file -> !file.getKey().matches("(.*/)?crds/.*|.*\\.md"))
                .map(file -> new String(
                        file.getKey().endsWith(".tgz") ? Gzip.unpack(file.getValue(), file.getKey()) : file.getValue(),
                        StandardCharsets.ISO_8859_1))
                .collect(joining("\n"));
    }

    /** False only if neither the chart nor a dependency has a folder {@code crds/}. */
    default boolean mayHaveCrds() {
        return contents().entrySet().stream()
                .anyMatch(file -> file.getKey().matches("(.*/)?crds/.*")
                        || (file.getKey().endsWith(".tgz")
                                && Pattern.compile("/crds/|/charts/[^/\\s]*\\.tgz")
                                        .matcher(new String(
                                                Gzip.unpack(file.getValue(), file.getKey()),
                                                StandardCharsets.ISO_8859_1))
                                        .find()));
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
                    if (ignore.covers(path.relativize(entry), isFolder)) {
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
