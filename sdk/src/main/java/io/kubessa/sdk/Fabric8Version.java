package io.kubessa.sdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalInt;

/**
 * Tells fabric8 7 from 8, by the Jackson that a class file refers to. Reflection cannot, as it hides an annotation whose
 * class is missing.
 */
final class Fabric8Version {
    static final int OF_CLIENT = read(KubernetesSerialization.class).orElse(8);

    private static final ClassValue<Boolean> FITS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return read(type).orElse(OF_CLIENT) == OF_CLIENT;
        }
    };

    private Fabric8Version() {}

    /** Maven mixes the two without a word, as soon as a program adds one model of the other. */
    static void requireOne(Class<?> type) {
        for (var checked : List.of(type, KubernetesResource.class)) {
            if (KubernetesResource.class.isAssignableFrom(checked) && !FITS.get(checked)) {
                throw new ProgramError(
                        ("%s is made for fabric8 %d, but kubernetes-client-api on the class path is of fabric8 %d."
                                        + " Kubessa works with either, but not with both at once. Import io.fabric8:kubernetes-client-bom"
                                        + " of one version in Maven's dependencyManagement, or as Gradle's enforcedPlatform.")
                                .formatted(checked.getName(), OF_CLIENT == 7 ? 8 : 7, OF_CLIENT));
            }
        }
    }

    private static OptionalInt read(Class<?> type) {
        try (var file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            var text = file == null ? "" : new String(file.readAllBytes(), ISO_8859_1);
            boolean seven = text.contains("com/fasterxml/jackson/databind/");
            return seven == text.contains("tools/jackson/databind/")
                    ? OptionalInt.empty()
                    : OptionalInt.of(seven ? 7 : 8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
