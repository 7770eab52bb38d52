package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.common.FieldPath;
import java.util.Map;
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

    private Manifest(JsonNode object, Class<T> type) {
        super(requireObject(object));
        this.type = type;
        NumberCheck.requireExact(tree, FieldPath.ROOT, toString());
    }

    /** From a built-in model object or an instance of a {@code CustomResource} class. */
    public static <T extends HasMetadata> Manifest<T> of(T object) {
        @SuppressWarnings("unchecked") // An object's class is a class of its own type.
        var type = (Class<T>) object.getClass();
        return new Manifest<>(JsonTrees.tree(object, type.getSimpleName()), type);
    }

    /** From a map, whose values may be anything that {@link #set} takes. */
    public static Manifest<GenericKubernetesResource> of(Map<String, ?> object) {
        return generic(JsonTrees.tree(object, "The map"));
    }

    /** From the YAML or JSON text of one object. For several, use a {@link ConfigGroup}. */
    public static Manifest<GenericKubernetesResource> yaml(String text) {
        var documents = JsonTrees.readYaml(text);
        if (documents.size() != 1) {
            throw new RunException(
                    "Manifest.yaml takes one object, but the text has %d. For several, use a ConfigGroup."
                            .formatted(documents.size()));
        }
        return generic(documents.get(0));
    }

    static Manifest<GenericKubernetesResource> generic(JsonNode object) {
        return new Manifest<>(object, GenericKubernetesResource.class);
    }

    @Override
    Manifest<T> edit(Runnable change) {
        change.run();
        return this;
    }

    /** A copy to register, with its kind checked. */
    Manifest<T> snapshot() {
        var kind = Kind.of(tree);
        if (kind.apiVersion().isEmpty() || kind.name().isEmpty()) {
            throw new RunException(this + ": apiVersion and kind must both be set, as plain strings, "
                    + "because they decide the resource's type.");
        }
        return new Manifest<>(tree.deepCopy(), type);
    }

    /**
     * The object with a Secret's data marked. The plugin marks it too, but is not asked while the provider's
     * configuration is unknown, and a preview then prints the inputs as they were sent.
     */
    ObjectNode withSecretsMarked() {
        var marked = tree.deepCopy();
        for (var key : SourceSecrets.secretKeys(tree)) {
            if (marked.hasNonNull(key)) {
                marked.set(key, EngineValues.secret(marked.get(key)));
            }
        }
        return marked;
    }

    private static ObjectNode requireObject(JsonNode node) {
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw new RunException("A manifest must be a map with an apiVersion and a kind, not a list or a single value.");
    }
}
