package io.kubessa.sdk;

import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Has fabric8's generator, which a program brings if it wants this, write the CRD of a class. */
final class Definitions {
    private Definitions() {}

    static JsonNode of(List<Class<? extends HasMetadata>> versions) {
        if (versions.stream()
                        .map(type -> Kind.of(type).group() + "/" + Kind.of(type).name())
                        .distinct()
                        .count()
                > 1) {
            throw new ProgramError("The classes of one CRD must be versions of one kind. Make a CRD for each kind.");
        }
        try {
            var folder = Files.createTempDirectory("kubessa-crd");
            try {
                return generate(versions, folder);
            } finally {
                for (var file : filesIn(folder)) {
                    Files.delete(file);
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode generate(List<Class<? extends HasMetadata>> versions, Path folder) throws IOException {
        try {
            versions.forEach(Fabric8Version::requireOne);
            new CRDGenerator()
                    .customResourceClasses(versions)
                    .inOutputDir(folder.toFile())
                    .detailedGenerate();
        } catch (NoClassDefFoundError e) {
            throw new ProgramError(
                    "A CRD is made by fabric8's generator. Add the dependency io.fabric8:crd-generator-api-v2,"
                            + " with the version of your fabric8.",
                    e);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new ProgramError(
                    "fabric8's generator cannot make a CRD of "
                            + versions.get(0).getName() + ": " + e.getMessage(),
                    e);
        }
        return JsonTrees.readYaml(Files.readString(filesIn(folder).get(0))).get(0);
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (var files = Files.list(folder)) {
            return files.toList();
        }
    }
}
