package io.kubessa.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The class that fabric8 has for a kind. Its own registry would load the classes of all kinds to tell. */
final class ModelClasses {
    private static final ClassLoader LOADER = KubernetesResource.class.getClassLoader();
    private static final Map<String, List<String>> BY_SIMPLE_NAME = listed();

    private ModelClasses() {}

    static Optional<Class<?>> of(Kind kind) {
        return BY_SIMPLE_NAME.getOrDefault(kind.name(), List.of()).stream()
                .flatMap(name -> load(name).stream())
                .filter(type -> HasMetadata.class.isAssignableFrom(type)
                        && kind.apiVersion().equals(HasMetadata.getApiVersion(type)))
                .findFirst();
    }

    private static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name, false, LOADER));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    private static Map<String, List<String>> listed() {
        try {
            var names = new ArrayList<String>();
            for (var list :
                    Collections.list(LOADER.getResources("META-INF/services/" + KubernetesResource.class.getName()))) {
                try (var in = list.openStream()) {
                    new String(in.readAllBytes(), UTF_8)
                            .lines()
                            .map(String::strip)
                            .forEach(names::add);
                }
            }
            return names.stream().collect(groupingBy(name -> name.substring(name.lastIndexOf('.') + 1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
