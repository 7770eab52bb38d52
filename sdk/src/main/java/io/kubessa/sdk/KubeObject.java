package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.deployment.Deployment;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.InvokeArgs;
import com.pulumi.resources.ResourceArgs;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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

    /** A name and a namespace, each "" where the program leaves it to the plugin. */
    record Identity(Output<String> namespace, Output<String> name) {}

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
        var site = CallSite.here(pulumiResourceName());
        return fromState(site, state -> {
            if (EngineValues.holdsUnknown(state)) {
                return PulumiInternals.unknown();
            }
            var plain = JsonTrees.withoutNulls(EngineValues.plain(state));
            var object = Models.read(plain, model, "The live " + Kind.of(plain).name());
            return EngineValues.holdsSecret(state) ? Output.ofSecret(object) : Output.of(object);
        });
    }

    /**
     * For a ConfigMap or a Secret, a text that changes when its data does. In an annotation of a pod template it makes
     * the pods restart then, which is what {@link ObjectEditor#restartOnChange} does.
     *
     * <p>The checksum of secret data is keyed with the object's uid, so a guess at the data cannot be tested against it.
     */
    public final Output<String> checksum() {
        return fromState(CallSite.here(pulumiResourceName()), Checksums::of);
    }

    /** The object's name in the cluster. A generated name is unknown in the preview that creates the object. */
    public final Output<String> name() {
        return declaredOrInId(identity.name(), KubeObject::nameInId);
    }

    /** The object's namespace, or "" if it is cluster-scoped. A defaulted one is unknown until the object exists. */
    public final Output<String> namespace() {
        return declaredOrInId(identity.namespace(), KubeObject::namespaceInId);
    }

    /** The resource's outputs, with their marks. Asking the engine spares a field for each possible key. */
    Output<JsonNode> state() {
        return urn().apply(urn -> Deployment.getInstance()
                        .invoke("pulumi:pulumi:getResource", PluginClient.REPLY, new GetResourceArgs(urn)))
                .applyValue(reply -> reply.get(MonitorFilter.AS_TEXT) instanceof String text
                        ? JsonTrees.parse(text)
                        : Models.tree(reply.get("state"), "The live object"));
    }

    static String nameInId(String id) {
        return id.substring(id.indexOf('/') + 1);
    }

    static String namespaceInId(String id) {
        return id.substring(0, Math.max(0, id.indexOf('/')));
    }

    private <V> Output<V> fromState(CallSite site, Function<JsonNode, Output<V>> read) {
        Output<V> value = state().apply(state ->
                state.has("kind") ? site.attribute(() -> read.apply(state)) : PulumiInternals.unknown());
        return PulumiInternals.dependingOnlyOn(this, PulumiInternals.reportingFirst(value));
    }

    private Output<String> declaredOrInId(Output<String> declared, UnaryOperator<String> part) {
        return PulumiInternals.dependingOnlyOn(
                this,
                urn().apply(unused -> declared)
                        .apply(value -> value.isEmpty() ? id().applyValue(part) : Output.of(value)));
    }

    private static final class GetResourceArgs extends InvokeArgs {
        @Import
        @SuppressWarnings("UnusedVariable") // Pulumi reads it by reflection.
        final String urn;

        @Import(name = MonitorFilter.AS_TEXT)
        @SuppressWarnings("UnusedVariable")
        final Boolean asText = true;

        GetResourceArgs(String urn) {
            this.urn = urn;
        }
    }
}
