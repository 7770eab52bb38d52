package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import org.jspecify.annotations.Nullable;

/**
 * One object of any kind that the stack creates, keeps as declared and deletes. Its type token is the one that the
 * official SDK uses, so a resource can move between the two under the same name.
 *
 * <p>An object with no {@code metadata.name} is named after the resource, with a random suffix.
 *
 * @param <T> the class that the live object is read as
 */
public final class KubeResource<T extends HasMetadata> extends KubeObject<T> {
    /** Declares a fabric8 object. */
    public KubeResource(String name, T object) {
        this(name, object, null);
    }

    /** Declares a fabric8 object, with resource options. */
    public KubeResource(String name, T object, @Nullable CustomResourceOptions options) {
        this(name, ResourceDeclaration.resource(name, () -> Manifest.of(object), options));
    }

    /** Declares a manifest. */
    public KubeResource(String name, Manifest<T> manifest) {
        this(name, manifest, null);
    }

    /** Declares a manifest, with resource options. */
    public KubeResource(String name, Manifest<T> manifest, @Nullable CustomResourceOptions options) {
        this(name, ResourceDeclaration.resource(name, () -> manifest, options));
    }

    private KubeResource(String name, ResourceDeclaration<T> registration) {
        super(name, registration);
    }

    /**
     * Reads an object that exists, on every run. The stack never changes or deletes it. The ID is
     * {@code namespace/name}, or the name alone for a cluster-scoped object.
     */
    public static <T extends HasMetadata> KubeObject<T> get(String name, Class<T> type, String id) {
        return get(name, type, Output.of(id), null);
    }

    /** As {@link #get(String, Class, String)}, with the ID from an Output and with resource options. */
    public static <T extends HasMetadata> KubeObject<T> get(
            String name, Class<T> type, Output<String> id, @Nullable CustomResourceOptions options) {
        return new KubeResource<>(name, ResourceDeclaration.read(name, Kind.of(type), type, id, options));
    }

    /** As {@link #get(String, Class, Output, CustomResourceOptions)}, for a kind that has no class. */
    public static KubeObject<GenericKubernetesResource> get(
            String name, String apiVersion, String kind, Output<String> id, @Nullable CustomResourceOptions options) {
        return new KubeResource<>(
                name,
                ResourceDeclaration.read(
                        name, new Kind(apiVersion, kind), GenericKubernetesResource.class, id, options));
    }
}
