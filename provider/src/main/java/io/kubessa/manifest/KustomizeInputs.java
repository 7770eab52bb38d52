package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.support.Messages;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The local YAML files behind a directory. They are read to catch what Kustomize drops in silence or explains badly. */
final class KustomizeInputs {
    private final List<Path> files = new ArrayList<>();
    private final Set<File> visited = new HashSet<>();

    /** A remote address has none. */
    KustomizeInputs(Path directory) {
        add(directory.toFile());
    }

    static Optional<Path> kustomizationIn(Path directory) {
        return Stream.of("kustomization.yaml", "kustomization.yml", "Kustomization")
                .map(directory::resolve)
                .filter(Files::exists)
                .findFirst();
    }

    /** For a build that succeeded. It does not parse the files, which would double the work. */
    void checkNothingWasDropped(Messages messages) {
        for (Path file : files) {
            String text = YamlFile.text(file);
            if (text.contains("\r---")) {
                throw new UserError(
                        file + ":1: lines end in a bare carriage return, so Kustomize reads only the first document."
                                + " Save the file with LF or CRLF.");
            }
            if (text.isBlank()) {
                messages.warnOnce(
                        "empty " + file, file + ": is empty. Any objects that it held before will be deleted.");
            }
        }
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
            kustomizationIn(entry.toPath()).ifPresent(kustomization -> {
                files.add(kustomization);
                namedBy(kustomization)
                        .forEach(name -> add(name.startsWith("/") ? new File(name) : new File(entry, name)));
            });
        }
    }

    private static List<String> namedBy(Path file) {
        try {
            return YamlText.read(YamlFile.text(file), file.toString()).stream()
                    .flatMap(document -> Stream.of(
                                    "resources", "bases", "components", "patches", "patchesStrategicMerge")
                            .map(document.value()::get))
                    .flatMap(list -> list.items().stream())
                    .map(entry -> entry instanceof Json.Obj ? entry.text("path") : entry.text())
                    .filter(name -> !name.isEmpty())
                    .toList();
        } catch (UserError e) {
            return List.of(); // Whether the file is good enough is for Kustomize to say.
        }
    }
}
