package io.kubessa.run;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.common.UserError;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.stream.Stream;

/** Finds the fields that two declarations of one object both give, with different values. */
final class Disagreement {
    private Disagreement() {}

    static void refuse(Urn first, Obj firstInputs, Urn second, Obj secondInputs) {
        String disputed = find(FieldPath.ROOT, secondInputs.without("apiVersion"), firstInputs)
                .map(FieldPath::toString)
                .collect(joining(", "));
        if (!disputed.isEmpty()) {
            throw new UserError(
                    "Two resources declare it with different values for %s:\n  %s\n  %s\nMake them agree, or declare these fields in only one."
                            .formatted(disputed, first, second));
        }
    }

    private static Stream<FieldPath> find(FieldPath path, Json one, Json other) {
        if (!one.isPresent() || !other.isPresent() || one.isUnknown() || other.isUnknown()) {
            return Stream.empty();
        }
        if (one.unwrapped() instanceof Obj && other.unwrapped() instanceof Obj) {
            return one.fields().keySet().stream()
                    .flatMap(name -> find(path.child(name), one.get(name), other.get(name)));
        }
        if (isMergedByName(path, one) && isMergedByName(path, other)) {
            return one.items().stream().flatMap(item -> {
                var key = Step.Keyed.of(item, List.of("name"));
                return find(path.child(key), item, key.in(other));
            });
        }
        return one.plain().equals(other.plain()) || one.holdsUnknown() || other.holdsUnknown()
                ? Stream.empty()
                : Stream.of(path);
    }

    /** Other lists may be one value to the server, and then two declarations would take it from each other in turn. */
    private static boolean isMergedByName(FieldPath path, Json list) {
        return list.unwrapped() instanceof Arr
                && path.last() instanceof Step.Field field
                && field.name().matches("containers|initContainers|env|volumes|webhooks");
    }
}
