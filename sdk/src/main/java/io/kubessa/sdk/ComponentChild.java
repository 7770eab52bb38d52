package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.sdk.KubeObject.Identity;
import tools.jackson.databind.JsonNode;

/** Stands in the program for a child that the plugin registered. */
final class ComponentChild<T extends HasMetadata> extends KubeObject<T> {
    private final Output<JsonNode> entry;

    /** The entry is the child's in the component's output {@code children}. */
    ComponentChild(ObjectGroup component, Class<T> model, Output<JsonNode> entry) {
        super(model, new Identity(field(entry, "namespace"), field(entry, "name")));
        this.entry = entry;
        // While the children are unknown, depending on this one means depending on the component.
        Output<String> urn = PulumiInternals.resolve(field(entry, "urn"))
                .apply(found -> found.value() == null ? component.urn() : Output.of(found.value()));
        Output<String> id = Output.tuple(field(entry, "namespace"), field(entry, "name"))
                .applyValue(parts -> parts.t1.isEmpty() ? parts.t2 : parts.t1 + "/" + parts.t2);
        PulumiInternals.identify(this, urn, id);
    }

    /** Under mocks the engine knows no children, so the entry brings the state along. */
    @Override
    Output<JsonNode> state() {
        return entry.apply(found ->
                found.has("state") ? Output.of(JsonTrees.parse(JsonTrees.string(found.get("state")))) : super.state());
    }

    private static Output<String> field(Output<JsonNode> entry, String key) {
        return entry.applyValue(found -> JsonTrees.string(found.path(key)));
    }
}
