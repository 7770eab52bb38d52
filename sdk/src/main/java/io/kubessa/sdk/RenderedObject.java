package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One object of a component on its way through the transformations. Use it only inside the lambda that was given it. */
public final class RenderedObject extends ObjectEditor<RenderedObject> {
    final ObjectNode options = JsonTrees.NODES.objectNode();
    final String origin;
    final boolean secret;

    /** What a chart's templates made of secret values, by where it was before the transformations. */
    final Map<FieldPath, JsonNode> secretPlaces = new HashMap<>();

    private final Collection<JsonNode> inexactInSource;
    private boolean dropped;
    private final List<FieldPath> ignoredByKey = new ArrayList<>();
    private @Nullable List<Consumer<ObjectNode>> postponed;

    /** The class of the typed lambda that is running. */
    private @Nullable Class<?> typedAs;

    RenderedObject(ObjectNode tree, String origin, boolean secret) {
        super(tree);
        this.origin = origin;
        this.secret = secret;
        this.inexactInSource = NumberCheck.inexact(tree);
    }

    /** The API version, such as {@code apps/v1}. */
    public String apiVersion() {
        return Kind.of(tree).apiVersion();
    }

    /** The kind, such as {@code Deployment}. */
    public String kind() {
        return Kind.of(tree).name();
    }

    /** The name, or "" if it is an Output. */
    public String name() {
        return metadata("name");
    }

    /** The namespace, or "" if the object names none or it is an Output. */
    public String namespace() {
        return metadata("namespace");
    }

    /** A copy of the value at a path, read as a class. Empty if there is none, or it is null or an Output. */
    public <V> Optional<V> get(String path, Class<V> type) {
        var place = TreePaths.parse(path, toString());
        if (isOfOneKind()) {
            check(tree, place);
        }
        var places = TreePaths.expand(tree, place, toString());
        if (places.size() > 1 || place.steps().contains(new Step.Any())) {
            throw new ProgramError(
                    "%s: %s stands for several values. Get the list or map that holds them.".formatted(this, path));
        }
        var node = places.isEmpty() ? JsonTrees.NODES.missingNode() : TreePaths.find(tree, places.get(0));
        return node.isMissingNode() || node.isNull() || node.isPojo()
                ? Optional.empty()
                : Optional.of(Models.read(node, type, this + ", at " + path));
    }

    /** Leaves the object out. Later transformations do not see it, and if the stack has it, it is deleted. */
    public void drop() {
        dropped = true;
    }

    /** Leaves these paths as they are in the cluster once the object exists. {@code [*]} stands for every list item. */
    public RenderedObject ignoreChanges(String... paths) {
        for (var path : paths) {
            var keyed = FieldPath.parseWithKeys(path)
                    .filter(unused -> FieldPath.parse(path).isEmpty());
            if (keyed.isPresent()) {
                ignoredByKey.add(keyed.get());
            } else {
                options.withArrayProperty("ignoreChanges").add(path);
            }
        }
        return this;
    }

    /** Whether Pulumi refuses to delete the object. By default, as the component. */
    public RenderedObject protect(boolean protect) {
        options.put("protect", protect);
        return this;
    }

    /** Whether the object stays in the cluster when it leaves the stack. By default, as the component. */
    public RenderedObject retainOnDelete(boolean retain) {
        options.put("retainOnDelete", retain);
        return this;
    }

    @Override
    RenderedObject edit(Consumer<ObjectNode> change) {
        if (postponed == null) {
            change.accept(tree);
        } else {
            postponed.add(change);
        }
        return this;
    }

    @Override
    Optional<Class<?>> model() {
        return typedAs == null ? super.model() : Optional.of(typedAs);
    }

    @Override
    boolean isOfOneKind() {
        return typedAs != null;
    }

    /** Runs the transformations, and says whether the object is still wanted. */
    boolean survives(
            List<Consumer<RenderedObject>> transformations, String component, Predicate<String> revealsSecret) {
        var subject = "%s: the transformation of %s from %s".formatted(component, this, secret ? "a secret" : origin);
        boolean holdsSecrets =
                secret || !secretPlaces.isEmpty() || Kind.of(tree).equals(Kind.SECRET);
        try {
            for (var transformation : transformations) {
                transformation.accept(this);
                if (dropped) {
                    return false;
                }
            }
            NumberCheck.requireExact(tree, FieldPath.ROOT, toString(), inexactInSource);
            // The engine knows items only by their positions, and those are final now.
            ignoredByKey.stream()
                    .flatMap(path -> TreePaths.expandOrFail(tree, path, toString()).stream())
                    .forEach(path -> options.withArrayProperty("ignoreChanges").add(path.toString()));
            return true;
        } catch (ProgramError e) {
            throw new ProgramError(subject + " failed. " + e.problem, e.site, e.getCause());
        } catch (RunException e) {
            throw new ProgramError(subject + " failed. " + e.getMessage(), new CallSite("", e), e);
        } catch (RuntimeException e) {
            // An exception's message often quotes the value that it stumbled over.
            var what = holdsSecrets || revealsSecret.test(e.toString())
                    ? e.getClass().getName()
                    : e.toString();
            throw new ProgramError(subject + " threw " + what, new CallSite("", e), null);
        }
    }

    /** Lets a lambda change the object, or a part of it, as an instance of a class. */
    <T> void editAs(FieldPath part, Class<T> type, BiConsumer<T, RenderedObject> transformation) {
        var original = TreePaths.find(tree, part);
        var typed = Models.read(original, type, part.size() == 0 ? toString() : this + ", in " + part);
        var before = Models.tree(typed, toString());
        var edits = new ArrayList<Consumer<ObjectNode>>();
        // Edits by path wait, so that the tree still lines up with the typed object when the two are compared.
        postponed = edits;
        typedAs = part.size() == 0 && !type.equals(GenericKubernetesResource.class) ? type : null;
        transformation.accept(typed, this);
        postponed = null;
        var merged = (ObjectNode) TypedChanges.carryOver(original.deepCopy(), before, Models.tree(typed, toString()));
        ((ObjectNode) original).removeAll().setAll(merged);
        edits.forEach(edit -> edit.accept(tree));
        typedAs = null;
    }
}
