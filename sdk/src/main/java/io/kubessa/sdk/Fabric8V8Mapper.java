package io.kubessa.sdk;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Suppliers;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.AnyGetterWriter;
import tools.jackson.databind.ser.BeanPropertyWriter;

/** The serialiser of fabric8 8. */
final class Fabric8V8Mapper implements ModelMapper {
    private final Serialization serialization = new Serialization();
    private final Supplier<ObjectMapper> withNulls = Suppliers.memoize(() -> serialization
            .configured
            .rebuild()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.ALWAYS))
            .build());

    @Override
    public KubernetesSerialization serialization() {
        return serialization;
    }

    @Override
    public String asJsonWithNulls(Object value) {
        return withNulls.get().writeValueAsString(value);
    }

    @Override
    public Shape shapeOf(Type given) {
        var type = serialization.configured.constructType(given);
        var fields = new LinkedHashMap<String, Type>();
        if (type.isConcrete() && !type.isContainerType()) {
            var writers = serialization
                    .configured
                    ._serializationContext()
                    .findValueSerializer(type)
                    .properties();
            while (writers.hasNext()) {
                var writer = writers.next();
                if (writer instanceof BeanPropertyWriter property && property.isUnwrapping()) {
                    return new Shape("", Map.of(), null, false);
                }
                if (!(writer instanceof AnyGetterWriter)) {
                    fields.put(writer.getName(), writer.getType());
                }
            }
        }
        return new Shape(
                type.getRawClass().getSimpleName(),
                fields,
                type.isContainerType() ? type.getContentType() : null,
                type.isCollectionLikeType());
    }

    @Override
    public Optional<FieldPath> placeOf(Throwable failure) {
        return failure instanceof JacksonException jackson
                ? Optional.of(new FieldPath(jackson.getPath().stream()
                        .<Step>map(step -> step.getPropertyName() == null
                                ? new Step.Index(step.getIndex())
                                : new Step.Field(step.getPropertyName()))
                        .toList()))
                : Optional.empty();
    }

    private static final class Serialization extends KubernetesSerialization {
        @SuppressWarnings("NullAway.Init") // The constructor of the superclass has it set.
        private ObjectMapper configured;

        @Override
        protected ObjectMapper configureMapper(ObjectMapper mapper) {
            configured = super.configureMapper(mapper)
                    .rebuild()
                    .addModule(new SimpleModule().addSerializer(Output.class, new OutputWriter()))
                    .build();
            return configured;
        }
    }

    private static final class OutputWriter extends ValueSerializer<Object> {
        @Override
        public void serialize(Object output, JsonGenerator generator, SerializationContext context) {
            generator.writeString(OutputTokens.of(output));
        }
    }
}
