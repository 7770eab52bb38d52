package io.kubessa.sdk;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kubessa.common.FieldPath;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** fabric8's own serialiser, of whichever version the program has: 7 is built on Jackson 2, and 8 on Jackson 3. */
interface ModelMapper {
    /**
     * What a Java type is in JSON. With neither fields nor content, it is a single value or may be anything.
     *
     * @param content the type of a list's items or of a map's values
     */
    record Shape(
            String name, Map<String, Type> fields, @Nullable Type content, boolean isList) {}

    /** It writes an Output as {@link OutputTokens} says. */
    KubernetesSerialization serialization();

    /** As the serialiser writes it, but with the null fields of classes that say nothing about those. */
    String asJsonWithNulls(Object value);

    Shape shapeOf(Type type);

    /** The place at which Jackson failed, if this is its exception. */
    Optional<FieldPath> placeOf(Throwable failure);

    /** The mapper, once it is certain that it fits the class. */
    static ModelMapper forClass(Class<?> type) {
        Fabric8Version.requireOne(type);
        return Loaded.MAPPER;
    }

    /** Apart, since a program without model objects need not start Jackson. */
    final class Loaded {
        private static final ModelMapper MAPPER =
                Fabric8Version.OF_CLIENT == 7 ? new Fabric8V7Mapper() : new Fabric8V8Mapper();

        private Loaded() {}
    }
}
