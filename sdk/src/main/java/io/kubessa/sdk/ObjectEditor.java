package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import io.kubessa.common.Annotation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The edits that a {@link Manifest} and a {@link RenderedObject} share. Each changes the object in place and returns it.
 *
 * <p>A path is written as in {@code ignoreChanges}: {@code spec.template.spec.containers[0].image}, or
 * {@code metadata.labels["app.kubernetes.io/name"]} for a key with a dot in it. {@code [*]} stands for each
 * item or key that is there, as in {@code spec.containers[*].imagePullPolicy}.
 *
 * @param <S> the subclass, so that calls can be chained
 */
public abstract class ObjectEditor<S extends ObjectEditor<S>> {

    final ObjectNode tree;

    ObjectEditor(ObjectNode tree) {
        this.tree = tree;
    }

    /** Carries out an edit, now or when its turn comes. */
    abstract S edit(Runnable change);

    /**
     * Puts a value at a path, making any maps and lists on the way. The index after a list's last item appends.
     *
     * <p>The value may be an {@code Output}, a fabric8 model object, a map, a list, a string, a number, a boolean or
     * null, nested in any way. A secret or unknown Output makes only its own place secret or unknown. Null and empty
     * lists are sent as they are, which fabric8's classes cannot express.
     */
    public final S set(String path, @Nullable Object value) {
        var place = TreePaths.parse(path, toString());
        var node = JsonTrees.tree(value, toString());
        NumberCheck.requireExact(node, place, toString());
        return edit(() -> TreePaths.set(tree, place, node, toString()));
    }

    /** Removes the field or list item at a path, if there is one. */
    public final S remove(String path) {
        var place = TreePaths.parse(path, toString());
        return edit(() -> TreePaths.remove(tree, place, toString()));
    }

    /** Takes over the declared fields that another manager owns, instead of reporting the conflict. */
    public final S force() {
        return annotate(Annotation.PATCH_FORCE, "true");
    }

    /** Does not wait for the object to become ready. */
    public final S skipAwait() {
        return annotate(Annotation.SKIP_AWAIT, "true");
    }

    /**
     * Waits until a condition in the object's status, such as {@code Ready}, is true. This replaces the kind's own idea
     * of readiness. Several waits must all be met.
     */
    public final S waitForCondition(String type) {
        if (!type.matches("[^=\\s]+")) {
            throw new RunException(
                    "%s: \"%s\" is not the type of a condition. Give a name such as Ready.".formatted(this, type));
        }
        return waitFor("condition=" + type);
    }

    /**
     * Waits until a field has a value, as in {@code waitForValue("status.phase", "Running")}. The path is a JSONPath as
     * kubectl reads it, without the braces and the first dot. Otherwise like {@link #waitForCondition}.
     */
    public final S waitForValue(String jsonPath, String value) {
        if (!jsonPath.matches("[^.{$].*") || !value.matches("[^=]+")) {
            throw new RunException(this + ": waitForValue takes a path such as status.phase, "
                    + "and a value that is not empty and has no \"=\" in it.");
        }
        return waitFor("jsonpath={." + jsonPath + "}=" + value);
    }

    /** Limits how long a create, update or delete may wait, rounded up to whole seconds. */
    public final S timeout(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new RunException(this + ": a timeout must be longer than zero. To not wait, use skipAwait().");
        }
        return annotate(
                Annotation.TIMEOUT_SECONDS,
                Long.toString(limit.plusNanos(999_999_999).toSeconds()));
    }

    /**
     * Lets a change that the server cannot make in place delete and recreate the object, although it may hold data: a
     * claim, a volume, a namespace, a CRD or a custom resource.
     */
    public final S allowReplace() {
        return annotate(Annotation.ALLOW_REPLACE, "true");
    }

    /** Takes over the object if it already exists, instead of failing. The stack then owns it, and will delete it. */
    public final S adopt() {
        return annotate(Annotation.ADOPT, "true");
    }

    /** The object's kind, namespace and name, and none of its values. */
    @Override
    public final String toString() {
        return Kind.of(tree).describe(metadata("namespace"), metadata("name"));
    }

    final String metadata(String key) {
        return JsonTrees.string(tree.path("metadata").path(key));
    }

    private S annotate(Annotation key, String value) {
        return set(key.path().toString(), value);
    }

    private S waitFor(String expression) {
        var annotation = Annotation.WAIT_FOR.path();
        return edit(() -> {
            var earlier = JsonTrees.string(TreePaths.find(tree, annotation));
            var all = earlier.isEmpty()
                    ? expression
                    : JsonTrees.text(asList(earlier).add(expression));
            TreePaths.set(tree, annotation, JsonTrees.NODES.stringNode(all), toString());
        });
    }

    private static ArrayNode asList(String expressions) {
        JsonNode parsed =
                expressions.startsWith("[") ? JsonTrees.readYaml(expressions).get(0) : JsonTrees.NODES.nullNode();
        return parsed instanceof ArrayNode list
                ? list
                : JsonTrees.NODES.arrayNode().add(expressions);
    }
}
