package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.deployment.Deployment;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.InvokeArgs;
import com.pulumi.resources.ResourceArgs;
import io.fabric8.kubernetes.api.model.HasMetadata;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An object in a cluster: a {@link KubeResource}, the target of a {@link KubePatch}, or a child of a component. It can be
 * passed to {@code dependsOn}, and whatever uses one of its Outputs depends on it.
 *
 * @param <T> the class that the live object is read as
 */
public abstract class KubeObject<T extends HasMetadata> extends CustomResource {
    private final Class<T> model;
    private final Identity identity;

    /** A name and a namespace, each null where the program leaves it to the plugin. */
    record Identity(
            @Nullable Output<String> namespace, @Nullable Output<String> name) {}

    KubeObject(String name, ResourceDeclaration<T> registration) {
        super(registration.token(), name, registration.inputs(), registration.options());
        this.model = registration.model();
        this.identity = registration.identity();
    }

    /** For an object that the plugin registers, not the program. */
    KubeObject(Class<T> model, Identity identity) {
        super("", "", ResourceArgs.Empty, true);
        this.model = model;
        this.identity = identity;
    }

    /**
     * The object as the server has it, with its defaults and status. In a preview it is the server's dry run.
     *
     * <p>If one field is secret, or not known before the update, so is this whole Output. {@link #name()} and
     * {@link #namespace()} are not affected.
     */
    public final Output<T> live() {
        Output<T> object = state().apply(state -> state.has("kind")
                ? Output.of(JsonTrees.read(
                        state, model, "The live " + Kind.of(state).name()))
                : PulumiInternals.unknown());
        return PulumiInternals.dependingOnlyOn(this, PulumiInternals.reportingFirst(object));
    }

    /** The object's name in the cluster. A generated name is unknown in the preview that creates the object. */
    public final Output<String> name() {
        return onceRegistered(identity.name() == null ? id().applyValue(KubeObject::nameInId) : identity.name());
    }

    /** The object's namespace, or "" if it is cluster-scoped. A defaulted one is unknown until the object exists. */
    public final Output<String> namespace() {
        return onceRegistered(
                identity.namespace() == null ? id().applyValue(KubeObject::namespaceInId) : identity.namespace());
    }

    /** The resource's outputs. Asking the engine spares a field for each possible key, and costs nothing unless used. */
    Output<JsonNode> state() {
        return urn().apply(urn -> Deployment.getInstance()
                        .invoke("pulumi:pulumi:getResource", PluginClient.REPLY, new GetResourceArgs(urn)))
                .applyValue(reply -> JsonTrees.fromEngine(reply.get("state"), "The live object"));
    }

    static String nameInId(String id) {
        return id.substring(id.indexOf('/') + 1);
    }

    static String namespaceInId(String id) {
        return id.substring(0, Math.max(0, id.indexOf('/')));
    }

    private Output<String> onceRegistered(Output<String> value) {
        return PulumiInternals.dependingOnlyOn(this, urn().apply(unused -> value));
    }

    private static final class GetResourceArgs extends InvokeArgs {
        @Import
        @SuppressWarnings("UnusedVariable") // Pulumi reads it by reflection.
        final String urn;

        GetResourceArgs(String urn) {
            this.urn = urn;
        }
    }
}
