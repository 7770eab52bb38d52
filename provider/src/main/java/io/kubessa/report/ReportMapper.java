package io.kubessa.report;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.support.Urn;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/**
 * A report's records as JSON, so the names of their components are part of the format. It takes a while to load, and
 * a plugin does so only under {@code kubessa preview}.
 */
final class ReportMapper {
    static final JsonMapper INSTANCE = JsonMapper.builder()
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(Visibility.NONE))
            .withConfigOverride(
                    Json.class,
                    json -> json.setIncludeAsProperty(
                            JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS)))
            .addModule(new SimpleModule()
                    .addSerializer(Urn.class, ToStringSerializer.instance)
                    .addDeserializer(Urn.class, new UrnReader())
                    .addSerializer(Json.class, new ValueWriter())
                    .addDeserializer(Json.class, new ValueReader()))
            .build();

    private ReportMapper() {}

    private static final class UrnReader extends ValueDeserializer<Urn> {
        @Override
        public Urn deserialize(JsonParser parser, DeserializationContext context) {
            return new Urn(parser.getString());
        }
    }

    /** A value that is absent has no key, unlike one that is null. */
    private static final class ValueWriter extends ValueSerializer<Json> {
        @Override
        public void serialize(Json value, JsonGenerator out, SerializationContext context) {
            out.writeRawValue(JsonText.print(value));
        }

        @Override
        public boolean isEmpty(SerializationContext context, Json value) {
            return !value.isPresent();
        }
    }

    private static final class ValueReader extends ValueDeserializer<Json> {
        @Override
        public Json deserialize(JsonParser parser, DeserializationContext context) {
            return JsonText.read(parser);
        }

        @Override
        public Json getNullValue(DeserializationContext context) {
            return Json.NULL;
        }

        @Override
        public Json getAbsentValue(DeserializationContext context) {
            return Json.ABSENT;
        }
    }
}
