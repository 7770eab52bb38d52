package io.kubessa.report;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.support.Urn;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** Writes a report's records as JSON, so the names of their components are part of the format. */
final class ReportMapper {
    static final JsonMapper INSTANCE = JsonMapper.builder()
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING)
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(Visibility.NONE))
            .withConfigOverride(
                    Json.class,
                    json -> json.setIncludeAsProperty(
                            JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS)))
            .addModule(new SimpleModule()
                    .addSerializer(Urn.class, ToStringSerializer.instance)
                    .addSerializer(Json.class, new ValueWriter()))
            .build();

    private ReportMapper() {}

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
}
