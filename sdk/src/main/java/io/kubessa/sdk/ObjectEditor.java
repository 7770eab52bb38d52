package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The edits that a {@link Manifest} and a {@link RenderedObject} share. Each changes the object in place and returns it.
 *
 * <p>A path is written as in {@code ignoreChanges}: {@code spec.template.spec.containers[0].image}, or
 * {@code metadata.labels["app.kubernetes.io/name"]} for a key with a dot in it. {@code [*]} stands for each
 * item or key that is there, as in {@code spec.containers[*].imagePullPolicy}, and {@code containers[name=app]} for the
 * item with that name. A field that the object's class does not have is an error.
 *
 * @param <S> the subclass, so that calls can be chained
 */
public abstract class ObjectEditor<S extends ObjectEditor<S>> {

    final ObjectNode tree;

    ObjectEditor(ObjectNode tree) {
        this.tree = tree;
    }

    /** Carries out an edit, now or when its turn comes. */
    abstract S edit(Consumer<ObjectNode> change);

    /** The class to hold paths against, if the kind has one. */
    Optional<Class<?>> model() {
        return ModelClasses.of(Kind.of(tree));
    }

    /** Whether the program knows the kind here. If not, it may well look for a path that only other kinds have. */
    abstract boolean isOfOneKind();

    /**
     * Puts a value at a path, making any maps and lists on the way. The index after a list's last item appends.
     *
     * <p>The value may be an {@code Output}, a fabric8 model object, a map, a list, a string, a number, a boolean or
     * null, nested in any way. A secret or unknown Output makes only its own place secret or unknown. Null and empty
     * lists are sent as they are, which fabric8's classes cannot express.
     */
    public final S set(String path, @Nullable Object value) {
        return set(path, value, true);
    }

    /** As {@link #set}, for a field that is newer than the object's class. Only the server checks the path. */
    public final S setUnchecked(String path, @Nullable Object value) {
        return set(path, value, false);
    }

    /** Sets one of the object's own labels. Those of its pods and its selector stay as they are. */
    public final S label(String key, String value) {
        return set(FieldPath.LABELS.child(key).toString(), value);
    }

    /** Removes the field or list item at a path, if there is one. */
    public final S remove(String path) {
        var place = TreePaths.parse(path, toString());
        return editHere(object -> {
            if (isOfOneKind()) {
                check(object, place);
            }
            TreePaths.remove(object, place, toString());
        });
    }

    /**
     * Applies a patch as in RFC 6902, given as JSON or YAML, such as
     * {@code [{op: add, path: /spec/ports/-, value: {port: 80}}]}. If an operation does not fit, the program fails.
     */
    public final S jsonPatch(String operations) {
        var parsed = JsonPatches.parse(operations, toString());
        return editHere(object -> JsonPatches.apply(parsed, object, path -> check(object, path), toString()));
    }

    /**
     * Replaces this workload's pods whenever the data of one of these ConfigMaps or Secrets changes, by keeping their
     * {@link KubeObject#checksum} in an annotation of the pod template.
     */
    public final S restartOnChange(KubeObject<?> source, KubeObject<?>... more) {
        var checksums = Stream.concat(Stream.of(source), Stream.of(more))
                .map(KubeObject::checksum)
                .toList();
        return editHere(object -> {
            var specs = PodTemplates.specsIn(object);
            if (specs.isEmpty() || specs.contains(FieldPath.of("spec"))) {
                throw new ProgramError(this + " has no pod template, so restartOnChange has nothing to restart."
                        + " For an operator's kind, put checksum() where it takes annotations for its pods.");
            }
            for (var spec : specs) {
                var place = spec.parent().then(FieldPath.ANNOTATIONS).child(Checksums.ANNOTATION);
                var all = new ArrayList<>(checksums);
                JsonTrees.output(TreePaths.find(object, place))
                        .ifPresent(earlier -> all.add(0, earlier.applyValue(String::valueOf)));
                TreePaths.set(
                        object,
                        place,
                        JsonTrees.NODES.pojoNode(Output.all(all).applyValue(Checksums::combine)),
                        toString());
            }
        });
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
            throw new ProgramError(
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
            throw new ProgramError(this + ": waitForValue takes a path such as status.phase, "
                    + "and a value that is not empty and has no \"=\" in it.");
        }
        return waitFor("jsonpath={." + jsonPath + "}=" + value);
    }

    /** Limits how long a create, update or delete may wait, rounded up to whole seconds. */
    public final S timeout(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new ProgramError(this + ": a timeout must be longer than zero. To not wait, use skipAwait().");
        }
        return annotate(Annotation.TIMEOUT_SECONDS, Long.toString(Durations.secondsRoundedUp(limit)));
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

    final void check(JsonNode object, FieldPath path) {
        PathCheck.require(this::model, object, path, toString());
    }

    private S set(String path, @Nullable Object value, boolean checked) {
        var place = TreePaths.parse(path, toString());
        var node = Models.tree(value, toString());
        NumberCheck.requireExact(node, place, toString());
        return editHere(object -> {
            if (checked
                    && (isOfOneKind()
                            || !TreePaths.expand(object, place, toString()).isEmpty())) {
                check(object, place);
            }
            TreePaths.set(object, place, node, toString());
        });
    }

    /** An edit may be carried out later, and its error should still point to this call. */
    private S editHere(Consumer<ObjectNode> change) {
        var site = CallSite.here("");
        return edit(object -> site.attribute(() -> {
            change.accept(object);
            return object;
        }));
    }

    private S annotate(Annotation key, String value) {
        return set(key.path().toString(), value);
    }

    private S waitFor(String expression) {
        var annotation = Annotation.WAIT_FOR.path();
        return editHere(object -> {
            var earlier = JsonTrees.string(TreePaths.find(object, annotation));
            var all = earlier.isEmpty()
                    ? expression
                    : JsonTrees.text(asList(earlier).add(expression));
            TreePaths.set(object, annotation, JsonTrees.NODES.stringNode(all), toString());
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
