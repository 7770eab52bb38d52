package io.kubessa.resource;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Definitions;
import io.kubessa.support.Urn;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What the program has declared so far in this run, as far as this process has seen it. */
public final class Declarations {
    /**
     * What a component knows about one of its children.
     *
     * @param laterWaits where to put a wait that gives way to siblings; empty if something depends on the child
     */
    public record Child(String origin, boolean adopt, Optional<Consumer<Runnable>> laterWaits) {}

    private final Map<ObjectRef.Identity, Map<Urn, Obj>> objects = new HashMap<>();
    private final Set<Urn> checked = ConcurrentHashMap.newKeySet();
    private final Map<GroupKind, Boolean> scopes = new ConcurrentHashMap<>();
    private final Set<GroupKind> changingSchemas = ConcurrentHashMap.newKeySet();
    private final Map<String, Child> children = new ConcurrentHashMap<>();

    /** Notes a resource's checked inputs, and fails if another resource wants something else of the same object. */
    synchronized void declare(Urn urn, ObjectRef ref, Obj inputs) {
        noteDefinition(inputs);
        Map<Urn, Obj> holders = objects.computeIfAbsent(ref.identity(), any -> new LinkedHashMap<>());
        holders.forEach((other, theirs) -> {
            List<FieldPath> disputed = other.equals(urn) ? List.of() : Disagreement.between(inputs, theirs);
            if (!disputed.isEmpty()) {
                throw new UserError(
                        "Two resources declare it with different values for %s:\n  %s\n  %s\nMake them agree, or declare these fields in only one."
                                .formatted(
                                        disputed.stream()
                                                .map(FieldPath::toString)
                                                .collect(joining(", ")),
                                        other,
                                        urn));
            }
        });
        holders.put(urn, inputs);
    }

    synchronized Set<Urn> declarersOf(ObjectRef.Identity object) {
        return Set.copyOf(objects.getOrDefault(object, Map.of()).keySet());
    }

    synchronized List<Obj> inputsFor(ObjectRef.Identity object) {
        return List.copyOf(objects.getOrDefault(object, Map.of()).values());
    }

    public boolean hasNamespace(String name) {
        return !declarersOf(new ObjectRef.Identity(GroupKind.NAMESPACE, "", name))
                .isEmpty();
    }

    void noteChecked(Urn urn) {
        checked.add(urn);
    }

    boolean wasChecked(Urn urn) {
        return checked.contains(urn);
    }

    /** Learns a kind's scope if the object is a CustomResourceDefinition. */
    public void noteDefinition(Obj object) {
        if (Definitions.isDefinition(object)) {
            scopes.put(
                    Definitions.kindDefinedBy(object),
                    !object.text("spec", "scope").equals("Cluster"));
        }
    }

    public Optional<Boolean> isNamespaced(GroupKind kind) {
        return Optional.ofNullable(scopes.get(kind));
    }

    /** Notes that this run writes the object, which matters if it is a CustomResourceDefinition. */
    void noteChanging(Obj object) {
        if (Definitions.isDefinition(object)) {
            changingSchemas.add(Definitions.kindDefinedBy(object));
        }
    }

    boolean isSchemaChanging(GroupKind kind) {
        return changingSchemas.contains(kind);
    }

    public void expectChild(String type, String name, Child child) {
        children.put(type + "::" + name, child);
    }

    Optional<Child> child(Urn urn) {
        return Optional.ofNullable(children.get(urn.type() + "::" + urn.name()));
    }
}
