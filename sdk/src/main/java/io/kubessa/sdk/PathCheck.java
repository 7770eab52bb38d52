package io.kubessa.sdk;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Holds a path against the object's class, since the compiler cannot. */
final class PathCheck {
    /** The class of every kind has these, so the commonest edits need none. */
    private static final List<FieldPath> OF_EVERY_KIND = List.of(
            FieldPath.LABELS,
            FieldPath.ANNOTATIONS,
            FieldPath.of("metadata", "name"),
            FieldPath.of("metadata", "namespace"));

    private PathCheck() {}

    /** A field that the object already has passes, with all under it: it is newer than the class. */
    static void require(Supplier<Optional<Class<?>>> model, JsonNode object, FieldPath path, String subject) {
        if (OF_EVERY_KIND.stream().noneMatch(path::isWithin) && !TreePaths.exists(object, path)) {
            model.get().ifPresent(type -> require(type, object, path, subject));
        }
    }

    private static void require(Class<?> model, JsonNode object, FieldPath path, String subject) {
        var mapper = ModelMapper.forClass(model);
        Type type = model;
        for (int depth = 0; depth < path.size() && type != null; depth++) {
            var shape = mapper.shapeOf(type);
            type = shape.content();
            if (!(path.steps().get(depth) instanceof Step.Field field)) {
                continue;
            }
            if (shape.isList()) {
                throw new ProgramError(
                        "%s: cannot follow %s because %s is a list. Pick an item, as with [0] or [name=app]."
                                .formatted(subject, path, path.prefix(depth)));
            }
            if (!shape.fields().isEmpty()) {
                type = shape.fields().get(field.name());
                if (type == null && !TreePaths.exists(object, path.prefix(depth + 1))) {
                    throw new ProgramError(
                            "%s: %s has no field \"%s\", in %s. The nearest is \"%s\". Set a field that is newer than its class with setUnchecked."
                                    .formatted(
                                            subject,
                                            shape.name(),
                                            field.name(),
                                            path,
                                            Names.nearest(
                                                            field.name(),
                                                            shape.fields().keySet(),
                                                            1)
                                                    .get(0)));
                }
            }
        }
    }
}
