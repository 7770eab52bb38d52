package io.kubessa.sdk;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.util.Converter;
import com.google.common.base.Suppliers;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The serialiser of fabric8 7. No class here extends one of Jackson 2: with fabric8 8 that is absent, and Pulumi dies of
 * any class on the class path that it cannot load.
 */
final class Fabric8V7Mapper implements ModelMapper {
    private final ObjectMapper mapper = new ObjectMapper();
    private final KubernetesSerialization serialization;
    private final Supplier<ObjectMapper> withNulls =
            Suppliers.memoize(() -> mapper.copy().setDefaultPropertyInclusion(JsonInclude.Include.ALWAYS));

    Fabric8V7Mapper() {
        var toToken = (Converter<?, ?>) Proxy.newProxyInstance(
                Converter.class.getClassLoader(),
                new Class<?>[] {Converter.class},
                (proxy, method, arguments) -> method.getName().equals("convert")
                        ? OutputTokens.of(arguments[arguments.length - 1])
                        : mapper.constructType(String.class));
        mapper.registerModule(new SimpleModule().addSerializer(Output.class, new StdDelegatingSerializer(toToken)));
        try {
            serialization = KubernetesSerialization.class
                    .getConstructor(ObjectMapper.class, boolean.class)
                    .newInstance(mapper, true);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Kubessa works with fabric8 7 and 8, and this is neither", e);
        }
    }

    @Override
    public KubernetesSerialization serialization() {
        return serialization;
    }

    @Override
    public String asJsonWithNulls(Object value) {
        try {
            return withNulls.get().writeValueAsString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Shape shapeOf(Type given) {
        var type = mapper.constructType(given);
        var fields = new LinkedHashMap<String, Type>();
        try {
            if (type.isConcrete() && !type.isContainerType()) {
                var writers = mapper.getSerializerProviderInstance()
                        .findValueSerializer(type)
                        .properties();
                while (writers.hasNext()) {
                    var writer = writers.next();
                    if (writer instanceof BeanPropertyWriter property && property.isUnwrapping()) {
                        return new Shape("", Map.of(), null, false);
                    }
                    if (writer.getAnnotation(com.fasterxml.jackson.annotation.JsonAnyGetter.class) == null) {
                        fields.put(writer.getName(), writer.getType());
                    }
                }
            }
        } catch (JsonMappingException e) {
            throw new ProgramError(type.getRawClass().getName() + " cannot be written as JSON: " + e.getMessage(), e);
        }
        return new Shape(
                type.getRawClass().getSimpleName(),
                fields,
                type.isContainerType() ? type.getContentType() : null,
                type.isCollectionLikeType());
    }

    @Override
    public Optional<FieldPath> placeOf(Throwable failure) {
        if (!(failure instanceof JsonMappingException jackson)) {
            return Optional.empty();
        }
        return Optional.of(new FieldPath(jackson.getPath().stream()
                .<Step>map(step -> step.getFieldName() == null
                        ? new Step.Index(step.getIndex())
                        : new Step.Field(step.getFieldName()))
                .toList()));
    }
}
