package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.kubessa.common.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One Kubernetes object as a program declares it: a fabric8 object, a map or YAML, plus the Outputs and options that
 * those cannot hold.
 *
 * <p>A manifest copies what it is made from, and a resource copies the manifest, so changing either afterwards has no
 * effect on what was already declared.
 *
 * @param <T> the class that the live object is read as
 */
public final class Manifest<T extends HasMetadata> extends ObjectEditor<Manifest<T>> {
    final Class<T> type;

    /** With a lambda, the tree holds only the kind, and the edits wait for the object. */
    private final @Nullable ManifestLambda<T> lambda;

    private final List<Consumer<ObjectNode>> edits = new ArrayList<>();

    private Manifest(JsonNode object, Class<T> type, @Nullable ManifestLambda<T> lambda) {
        super(requireObject(object));
        this.type = type;
        this.lambda = lambda;
        NumberCheck.requireExact(tree, FieldPath.ROOT, toString());
    }

    /** From a built-in model object or an instance of a {@code CustomResource} class. */
    public static <T extends HasMetadata> Manifest<T> of(T object) {
        DeploymentFixes.apply();
        return new Manifest<>(Models.tree(object, object.getClass().getSimpleName()), classOf(object), null);
    }

    /**
     * From a lambda that builds a model object, and can put Outputs anywhere in it:
     * {@code Manifest.build(refs -> new DeploymentBuilder()...withName(refs.of(secret.name()))...)}.
     *
     * <p>The object is built once those Outputs have their values, and the resource depends on where they came from. What
     * is computed from a secret or unknown one is secret or unknown, and nothing else is.
     *
     * <p>To find those places the lambda also runs with stand-in values, whose results are never sent anywhere. So it
     * must do nothing but build the object, and leave it to {@code applyValue} to parse a value or to branch on one.
     */
    public static <T extends HasMetadata> Manifest<T> build(Function<Refs, T> object) {
        DeploymentFixes.apply();
        var lambda = new ManifestLambda<>(object);
        var sample = lambda.sample();
        var kind = JsonTrees.NODES
                .objectNode()
                .put("apiVersion", sample.getApiVersion())
                .put("kind", sample.getKind());
        return new Manifest<>(kind, classOf(sample), lambda);
    }

    /**
     * The CRD of a {@code CustomResource} class, or of several that are versions of one kind. It is made by fabric8's
     * generator, so the program needs the dependency {@code io.fabric8:crd-generator-api-v2}.
     */
    @SafeVarargs
    public static Manifest<CustomResourceDefinition> definitionOf(
            Class<? extends HasMetadata> type, Class<? extends HasMetadata>... otherVersions) {
        DeploymentFixes.apply();
        var versions = new ArrayList<Class<? extends HasMetadata>>(List.of(type));
        for (var version : otherVersions) {
            versions.add(version);
        }
        return new Manifest<>(Definitions.of(versions), CustomResourceDefinition.class, null);
    }

    /** From a map, whose values may be anything that {@link #set} takes. */
    public static Manifest<GenericKubernetesResource> of(Map<String, ?> object) {
        return generic(Models.tree(object, "The map"));
    }

    /** From the YAML or JSON text of one object. For several, use a {@link ConfigGroup}. */
    public static Manifest<GenericKubernetesResource> yaml(String text) {
        var documents = JsonTrees.readYaml(text);
        if (documents.size() != 1) {
            throw new ProgramError(
                    "Manifest.yaml takes one object, but the text has %d. For several, use a ConfigGroup."
                            .formatted(documents.size()));
        }
        return generic(documents.get(0));
    }

    static Manifest<GenericKubernetesResource> generic(JsonNode object) {
        return new Manifest<>(object, GenericKubernetesResource.class, null);
    }

    @Override
    Manifest<T> edit(Consumer<ObjectNode> change) {
        if (lambda == null) {
            change.accept(tree);
        } else {
            edits.add(change);
        }
        return this;
    }

    @Override
    Optional<Class<?>> model() {
        return type.equals(GenericKubernetesResource.class) ? super.model() : Optional.of(type);
    }

    @Override
    boolean isOfOneKind() {
        return true;
    }

    /** Whether the tree is the whole object already. */
    boolean isBuilt() {
        return lambda == null;
    }

    /** The whole object, which may hold Outputs. This Output itself is always known and plain. */
    Output<ObjectNode> object(CallSite site) {
        if (lambda == null) {
            return Output.of(tree);
        }
        return lambda.resolve(Kind.of(tree), site)
                .applyValue(object -> site.attribute(() -> {
                    NumberCheck.requireExact(object, FieldPath.ROOT, toString());
                    edits.forEach(edit -> edit.accept(object));
                    return object;
                }));
    }

    /** A copy to register, with its kind checked. */
    Manifest<T> snapshot() {
        var kind = Kind.of(tree);
        if (kind.apiVersion().isEmpty() || kind.name().isEmpty()) {
            throw new ProgramError(this + ": apiVersion and kind must both be set, as plain strings, "
                    + "because they decide the resource's type.");
        }
        var copy = new Manifest<>(tree.deepCopy(), type, lambda);
        copy.edits.addAll(edits);
        return copy;
    }

    /**
     * The object with a Secret's data marked. The plugin marks it too, but is not asked while the provider's
     * configuration is unknown, and a preview then prints the inputs as they were sent.
     */
    static ObjectNode withSecretsMarked(ObjectNode object) {
        var marked = object.deepCopy();
        for (var key : SourceSecrets.secretKeys(object)) {
            if (marked.hasNonNull(key)) {
                marked.set(key, EngineValues.secret(marked.get(key)));
            }
        }
        return marked;
    }

    @SuppressWarnings("unchecked") // An object's class is a class of its own type.
    private static <T> Class<T> classOf(T object) {
        return (Class<T>) object.getClass();
    }

    private static ObjectNode requireObject(JsonNode node) {
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw new ProgramError("A manifest must be a map with an apiVersion and a kind, not a list or a single value.");
    }
}
