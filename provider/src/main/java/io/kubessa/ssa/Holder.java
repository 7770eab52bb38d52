package io.kubessa.ssa;

import static java.util.stream.Collectors.toSet;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A resource that keeps an object alive, as the object records it.
 *
 * @param managers those that apply for it
 * @param stackName {@code project/stack}; empty for a mark of format 1
 */
public record Holder(Mark mark, Set<String> managers, Optional<String> stackName, boolean hasLabel) {
    Holder and(Holder more) {
        return new Holder(
                mark,
                Stream.concat(managers.stream(), more.managers.stream()).collect(toSet()),
                stackName.or(more::stackName),
                hasLabel || more.hasLabel);
    }
}
