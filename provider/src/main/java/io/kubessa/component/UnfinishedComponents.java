package io.kubessa.component;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What a run that goes on after a failure has left undone in its components, and what must follow from that. */
final class UnfinishedComponents {
    private final Map<String, List<String>> leftOutChildren = new ConcurrentHashMap<>();
    private volatile Optional<String> incomplete = Optional.empty();

    void noteLeftOut(String component, List<String> children) {
        leftOutChildren.put(component, children);
    }

    /** To the engine a component has succeeded whatever became of its children, so its dependents would go ahead. */
    List<String> withLeftOutChildren(List<String> dependencies) {
        return dependencies.stream()
                .flatMap(urn -> Stream.concat(Stream.of(urn), leftOutChildren.getOrDefault(urn, List.of()).stream()))
                .distinct()
                .toList();
    }

    /** What failed may have been about to give the component its inputs, or to write its files. */
    void noteIncomplete(String componentName) {
        incomplete = Optional.of(componentName);
    }

    /** Why nothing may be deleted, if that is so: the engine deletes whatever was not registered, even in a run that has failed. */
    Optional<String> objectionToDeletes() {
        return incomplete.map(
                name -> "the component \"" + name
                        + "\" may declare its object, and was left incomplete by a failure in this run. Mend that failure, and run again.");
    }
}
