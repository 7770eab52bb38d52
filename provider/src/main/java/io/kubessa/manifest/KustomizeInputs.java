package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The local YAML files behind a directory. They are read to catch what Kustomize drops in silence or explains badly. */
final class KustomizeInputs {
    /** The lists whose entries name YAML files or folders, or hold YAML themselves. */
    private static final List<String> LISTS = List.of(
            "resources",
            "bases",
            "components",
            "patches",
            "patchesStrategicMerge",
            "patchesJson6902",
            "replacements",
            "generators",
            "transformers",
            "validators",
            "configurations");

    private static final Pattern UNQUOTED_KEY = Pattern.compile("(?i)(^|[{,]) *+(\\d[\\d.]*+|true|false) *+:( |$)");

    record Kustomization(Path file, Json value) {
        /** Paths, addresses and inline YAML. */
        List<String> entries() {
            return LISTS.stream()
                    .flatMap(list -> value.get(list).items().stream())
                    .flatMap(entry -> Stream.of(entry.text(), entry.text("path"), entry.text("patch")))
                    .filter(entry -> !entry.isEmpty())
                    .toList();
        }

        File resolve(String entry) {
            return entry.startsWith("/")
                    ? new File(entry)
                    : new File(file.toFile().getParentFile(), entry);
        }
    }

    private final List<Kustomization> kustomizations = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();
    private final Set<File> visited = new HashSet<>();

    /** A remote address has none. */
    KustomizeInputs(Path directory) {
        add(directory.toFile());
    }

    static List<Path> kustomizationsIn(Path directory) {
        return Stream.of("kustomization.yaml", "kustomization.yml", "Kustomization")
                .map(directory::resolve)
                .filter(Files::exists)
                .toList();
    }

    List<Kustomization> kustomizations() {
        return kustomizations;
    }

    /** The files that the kustomizations list. */
    List<Path> files() {
        return files;
    }

    /** To be called before the build, which a file that explodes through aliases would never let end. Gives warnings. */
    List<String> check() {
        var warnings = new ArrayList<String>();
        for (Path file : files) {
            byte[] bytes = YamlFile.bytes(file);
            String text = YamlFile.decode(bytes, file.toString());
            KustomizeReading.check(text, YamlFile.encoding(bytes), file.toString());
            if (text.lines().map(String::strip).allMatch(line -> line.isEmpty() || line.matches("#.*|---"))) {
                warnings.add(file + ": is empty. Any objects that it held before will be deleted.");
            }
        }
        for (Kustomization kustomization : kustomizations) {
            kustomization.entries().stream()
                    .filter(KustomizeReading::mayHaveAliases)
                    .forEach(inline -> YamlText.read(inline, kustomization.file() + ", inline YAML"));
        }
        return warnings;
    }

    /** For a build that failed: where a key stands that kubectl would read as a string and Kustomize does not. */
    Optional<String> firstUnquotedKey() {
        for (Path file : files) {
            List<String> lines = YamlFile.text(file).lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                if (UNQUOTED_KEY.matcher(lines.get(i)).find()) {
                    return Optional.of(file + ":" + (i + 1));
                }
            }
        }
        return Optional.empty();
    }

    /** For a build that failed: the first file that is not YAML, with its line and cause. */
    Optional<String> firstFault() {
        try {
            files.forEach(file -> YamlText.read(YamlFile.text(file), file.toString()));
            return Optional.empty();
        } catch (UserError e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private void add(File entry) {
        try {
            if (!entry.exists() || !visited.add(entry.getCanonicalFile())) {
                return;
            }
        } catch (IOException e) {
            return; // Kustomize reports what cannot be reached.
        }
        if (entry.isFile()) {
            files.add(entry.toPath());
        } else {
            kustomizationsIn(entry.toPath()).stream()
                    .findFirst()
                    .map(KustomizeInputs::read)
                    .ifPresent(kustomization -> {
                        kustomizations.add(kustomization);
                        kustomization.entries().forEach(name -> add(kustomization.resolve(name)));
                    });
        }
    }

    private static Kustomization read(Path file) {
        List<Document> documents = YamlText.read(YamlFile.text(file), file.toString());
        if (documents.size() > 1) {
            throw new UserError(file + ":" + documents.get(1).line()
                    + ": a second document starts here, which Kustomize would ignore. Join it to the first.");
        }
        return new Kustomization(
                file, documents.isEmpty() ? Json.ABSENT : documents.get(0).value());
    }
}
