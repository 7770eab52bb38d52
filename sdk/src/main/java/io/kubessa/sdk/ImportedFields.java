package io.kubessa.sdk;

import static java.util.stream.Collectors.toSet;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.InputArgs;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Fills the {@code @Import} fields of an arguments class by name. Pulumi reads inputs from nowhere else. */
final class ImportedFields {
    private ImportedFields() {}

    static Set<String> names(Class<? extends InputArgs> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> field.isAnnotationPresent(Import.class))
                .map(Field::getName)
                .collect(toSet());
    }

    static void set(InputArgs args, String name, Output<?> value) {
        try {
            args.getClass().getDeclaredField(name).set(args, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(args.getClass().getName() + " has no input " + name, e);
        }
    }

    static void setSettled(InputArgs args, Map<String, Output<JsonNode>> inputs) {
        inputs.forEach((name, value) -> set(args, name, value.applyValue(EngineValues::encode)));
    }
}
