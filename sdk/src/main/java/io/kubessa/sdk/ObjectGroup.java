package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Export;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A component whose children are Kubernetes objects: a {@link Directory}, {@link Chart}, {@link ConfigGroup} or
 * {@link ConfigFile}. Whatever depends on it waits for all of them.
 */
public abstract class ObjectGroup extends ComponentResource {
    // The output "resources" is left out on purpose: one resource reference makes Pulumi load every class on the class
    // path, which takes seconds and fails outright beside some libraries.
    @Export(name = "children", refs = Object.class)
    @SuppressWarnings("NullAway.Init") // Pulumi's constructor sets it.
    private Output<Object> children;

    private final String subject;

    ObjectGroup(String token, String name, ObjectGroupArgs args, @Nullable ComponentResourceOptions options) {
        this(token, name, new GroupInputs(token, name, args, options));
    }

    private ObjectGroup(String token, String name, GroupInputs inputs) {
        super(token, name, inputs, inputs.options, true);
        this.subject = inputs.subject;
    }

    /**
     * Looks up a child by the namespace and name that it has after the transformations. If there is none, the program
     * fails with a list of the nearest names.
     */
    public final <T extends HasMetadata> KubeObject<T> get(Class<T> type, String namespace, String name) {
        return find(type, new ChildQuery(Kind.of(type), namespace, name));
    }

    /** Looks up a cluster-scoped child, or one whose name no other namespace has. */
    public final <T extends HasMetadata> KubeObject<T> get(Class<T> type, String name) {
        return find(type, new ChildQuery(Kind.of(type), null, name));
    }

    /** Looks up a child of a kind that has no class. The namespace of a cluster-scoped one is "". */
    public final KubeObject<GenericKubernetesResource> get(
            String apiVersion, String kind, String namespace, String name) {
        return find(GenericKubernetesResource.class, new ChildQuery(new Kind(apiVersion, kind), namespace, name));
    }

    private <T extends HasMetadata> KubeObject<T> find(Class<T> type, ChildQuery query) {
        var site = CallSite.here("");
        var entry = children.applyValue(all -> site.attribute(() -> {
            if (all == null) {
                throw new ProgramError(subject + " reported no children to look in. In a unit test, use KubessaMocks.");
            }
            return query.findIn(Models.tree(all, subject).valueStream().toList(), subject);
        }));
        return new ComponentChild<>(this, type, PulumiInternals.reportingFirst(entry));
    }
}
