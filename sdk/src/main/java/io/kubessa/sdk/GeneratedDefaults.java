package io.kubessa.sdk;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.client.CustomResource;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * fabric8's generator turns a CRD's defaults into field initialisers. Sent along, they would make the stack the manager of
 * fields that nobody set. Left out, the server fills in the same values.
 */
final class GeneratedDefaults {
    /** A class's fields by their JSON names, and the JSON of a new instance. Both are empty unless it is generated. */
    private record Generated(Map<String, Field> fields, JsonNode defaults) {}

    private static final ClassValue<Generated> CLASSES = new ClassValue<>() {
        @Override
        protected Generated computeValue(Class<?> type) {
            return inspect(type);
        }
    };

    private GeneratedDefaults() {}

    /** Removes from the value's JSON each field of a generated class that still has its initial value. */
    static void leaveOut(@Nullable Object value, JsonNode json) {
        if (value instanceof CustomResource<?, ?> resource) {
            leaveOut(resource.getSpec(), json.path("spec"));
            leaveOut(resource.getStatus(), json.path("status"));
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                leaveOut(items.get(i), json.path(i));
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> leaveOut(item, json.path(String.valueOf(key))));
        } else if (value instanceof KubernetesResource && json instanceof ObjectNode object) {
            var generated = CLASSES.get(value.getClass());
            generated.fields().forEach((name, field) -> {
                if (generated.defaults().path(name).equals(object.path(name))) {
                    object.remove(name);
                } else {
                    leaveOut(read(field, value), object.path(name));
                }
            });
        }
    }

    /** Its {@code @Generated} is not in the class file, so the generator is known by the annotations that it always writes. */
    private static Generated inspect(Class<?> type) {
        var notGenerated = new Generated(Map.of(), JsonTrees.NODES.objectNode());
        var fields = new HashMap<String, Field>();
        for (var field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.getName().equals("additionalProperties")) {
                continue;
            }
            if (!field.isAnnotationPresent(JsonProperty.class) || !field.isAnnotationPresent(JsonSetter.class)) {
                return notGenerated;
            }
            field.setAccessible(true);
            fields.put(field.getAnnotation(JsonProperty.class).value(), field);
        }
        if (!type.isAnnotationPresent(JsonPropertyOrder.class)) {
            return notGenerated;
        }
        try {
            var fresh = type.getConstructor().newInstance();
            return new Generated(
                    fields,
                    JsonTrees.parse(ModelMapper.forClass(type).serialization().asJson(fresh)));
        } catch (ReflectiveOperationException e) {
            return notGenerated;
        }
    }

    private static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field + " was made accessible", e);
        }
    }
}
