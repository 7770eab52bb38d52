package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import io.kubessa.support.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A digest of all that a Kustomize build reads. There is none for a build that may read anything but local files. */
final class KustomizeDigest {
    /** The fields of a kustomization that name no file. */
    private static final Set<String> SELF_CONTAINED = Set.of(
            "apiVersion",
            "kind",
            "metadata",
            "namespace",
            "namePrefix",
            "nameSuffix",
            "labels",
            "commonLabels",
            "commonAnnotations",
            "images",
            "replicas",
            "vars",
            "generatorOptions",
            "buildMetadata",
            "sortOptions");

    private static final Pattern INLINE_PATCH = Pattern.compile("(?s).*\\n.*");

    /** Kustomize fills a variable that has no "=" from its own environment, in some versions. */
    private static final Pattern ENV_LINE = Pattern.compile("\\s*(#.*)?|.*=.*");

    private final Map<Path, String> digests = new LinkedHashMap<>();
    private final Set<Path> directories = new HashSet<>();

    private KustomizeDigest() {}

    static Optional<String> of(Path directory) {
        var digest = new KustomizeDigest();
        try {
            return digest.addDirectory(directory.toRealPath())
                    ? Optional.of(Digest.of(digest.digests.toString(), 64))
                    : Optional.empty();
        } catch (IOException | InvalidPathException | UserError e) {
            // The build says what is wrong.
            return Optional.empty();
        }
    }

    private boolean addDirectory(Path directory) throws IOException {
        if (!directories.add(directory)) {
            return true;
        }
        List<Path> found = KustomizeInputs.kustomizationsIn(directory);
        if (found.size() != 1) {
            return false;
        }
        Path file = found.get(0);
        List<Document> documents = YamlText.read(YamlFile.decode(add(file), file.toString()), file.toString());
        if (documents.size() != 1) {
            return false;
        }
        for (Map.Entry<String, Json> field : documents.get(0).value().fields().entrySet()) {
            Optional<List<String>> names = filesNamedBy(field.getKey(), field.getValue());
            if (names.isEmpty()) {
                return false;
            }
            for (String name : names.get()) {
                if (Addresses.isRemote(name)
                        || !addEntry(directory.resolve(name).normalize())) {
                    return false;
                }
            }
            for (String name : field.getValue().items().stream()
                    .flatMap(KustomizeDigest::envFiles)
                    .toList()) {
                if (!YamlFile.text(directory.resolve(name).normalize()).lines().allMatch(ENV_LINE.asMatchPredicate())) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean addEntry(Path entry) throws IOException {
        if (Files.isDirectory(entry)) {
            digests.put(entry, entry.toRealPath().toString());
            return addDirectory(entry.toRealPath());
        }
        // A pipe could be read only once.
        if (Files.isRegularFile(entry)) {
            add(entry);
        }
        return digests.containsKey(entry);
    }

    private byte[] add(Path file) throws IOException {
        byte[] bytes = YamlFile.bytes(file);
        digests.put(file, file.toRealPath() + " " + HexFormat.of().formatHex(Digest.sha256(bytes)));
        return bytes;
    }

    /** Empty for a field that may name a plugin or a chart, or that is not known here. Kustomize ignores the case of keys. */
    private static Optional<List<String>> filesNamedBy(String field, Json value) {
        List<Json> entries = value.items();
        return switch (field) {
            case "resources", "bases", "components", "crds", "configurations" ->
                Optional.of(entries.stream().map(Json::text).toList());
            case "patchesStrategicMerge" ->
                Optional.of(entries.stream()
                        .map(Json::text)
                        .filter(INLINE_PATCH.asMatchPredicate().negate())
                        .toList());
            case "patches", "patchesJson6902" -> paths(entries, Set.of("path", "patch", "target", "options"));
            case "replacements" -> paths(entries, Set.of("path", "source", "sourceValue", "targets"));
            case "openapi" -> paths(List.of(value), Set.of("path", "version"));
            case "configMapGenerator", "secretGenerator" ->
                hasOnly(
                                entries,
                                Set.of(
                                        "name",
                                        "namespace",
                                        "behavior",
                                        "type",
                                        "options",
                                        "literals",
                                        "files",
                                        "envs",
                                        "env"))
                        ? Optional.of(entries.stream()
                                .flatMap(entry -> Stream.concat(
                                        entry.get("files").items().stream()
                                                .map(file -> file.text().replaceFirst("^[^=]*=", "")),
                                        envFiles(entry)))
                                .toList())
                        : Optional.empty();
            default -> SELF_CONTAINED.contains(field) ? Optional.of(List.of()) : Optional.empty();
        };
    }

    private static Optional<List<String>> paths(List<Json> entries, Set<String> keys) {
        return hasOnly(entries, keys)
                ? Optional.of(entries.stream()
                        .map(entry -> entry.text("path"))
                        .filter(path -> !path.isEmpty())
                        .toList())
                : Optional.empty();
    }

    private static boolean hasOnly(List<Json> entries, Set<String> keys) {
        return entries.stream()
                .allMatch(entry -> keys.containsAll(entry.fields().keySet()));
    }

    private static Stream<String> envFiles(Json generator) {
        return Stream.concat(generator.get("envs").items().stream(), Stream.of(generator.get("env")))
                .map(Json::text)
                .filter(name -> !name.isEmpty());
    }
}
