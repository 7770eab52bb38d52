package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.sdk.KubeObject.Identity;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that a single object's constructor hands to Pulumi, worked out before that constructor runs. */
record ResourceDeclaration<T extends HasMetadata>(
        String token, ObjectInputs inputs, CustomResourceOptions options, Class<T> model, Identity identity) {

    static <T extends HasMetadata> ResourceDeclaration<T> resource(
            String name, Supplier<Manifest<T>> manifest, @Nullable CustomResourceOptions options) {
        return declared(name, manifest, options, false);
    }

    static <T extends HasMetadata> ResourceDeclaration<T> patch(
            String name, Supplier<Manifest<T>> manifest, @Nullable CustomResourceOptions options) {
        return declared(name, manifest, options, true);
    }

    static <T extends HasMetadata> ResourceDeclaration<T> read(
            String name, Kind kind, Class<T> model, Output<String> id, @Nullable CustomResourceOptions options) {
        var site = CallSite.here(name);
        // Given an ID that is unknown or empty, Pulumi's SDK would create the object instead of reading it.
        var checked = PulumiInternals.resolve(id).applyValue(resolved -> {
            var value = resolved.known() ? resolved.value() : PulumiInternals.UNKNOWN;
            if (value == null || !value.matches("([^/]+/)?[^/]+")) {
                throw new ProgramError(
                        "Cannot read a %s: its ID must be namespace/name, or the name alone if it has no namespace."
                                .formatted(kind.name()),
                        site,
                        null);
            }
            return value;
        });
        var usable = PulumiInternals.reportingFirst(checked);
        var identity = new Identity(
                usable.apply(unused -> id.applyValue(KubeObject::namespaceInId)),
                usable.apply(unused -> id.applyValue(KubeObject::nameInId)));
        var manifest = Manifest.of(Map.of("apiVersion", kind.apiVersion(), "kind", kind.name()))
                .snapshot();
        var given = Objects.requireNonNullElse(options, CustomResourceOptions.Empty);
        var verified = RegistrationOptions.plugin(given, manifest.toString()).verify();
        var inputs = new ObjectInputs(manifest, manifest.object(site), site);
        return new ResourceDeclaration<>(
                kind.token(), inputs, RegistrationOptions.forObject(given, verified, usable), model, identity);
    }

    private static <T extends HasMetadata> ResourceDeclaration<T> declared(
            String name, Supplier<Manifest<T>> source, @Nullable CustomResourceOptions options, boolean isPatch) {
        var site = CallSite.here(name);
        var given = Objects.requireNonNullElse(options, CustomResourceOptions.Empty);
        return site.attribute(() -> {
            // First, so that the plugin starts while the object is being serialised.
            var verified = RegistrationOptions.plugin(given, "\"" + name + "\"").verify();
            var manifest = source.get().snapshot();
            var built = manifest.object(site);
            var object = isPatch ? built.applyValue(tree -> requireName(tree, site)) : built;
            var inputs = new ObjectInputs(manifest, object, site);
            var usable = PulumiInternals.reportingFirst(object);
            return new ResourceDeclaration<>(
                    Kind.of(manifest.tree).token() + (isPatch ? "Patch" : ""),
                    inputs,
                    RegistrationOptions.forObject(given, Output.tuple(verified, object, inputs.settled()), null),
                    manifest.type,
                    new Identity(
                            usable.apply(tree -> metadata(tree, "namespace")),
                            usable.apply(tree -> metadata(tree, "name"))));
        });
    }

    private static ObjectNode requireName(ObjectNode patch, CallSite site) {
        var metadata = patch.path("metadata");
        if (!metadata.isPojo()
                && !metadata.path("name").isPojo()
                && JsonTrees.string(metadata.path("name")).isEmpty()) {
            throw new ProgramError(
                    Kind.of(patch).name() + ": a patch must say which object it is for. Set metadata.name.",
                    site,
                    null);
        }
        return patch;
    }

    private static Output<String> metadata(JsonNode object, String key) {
        var declared = object.path("metadata").path(key);
        return JsonTrees.output(declared)
                .map(output -> output.<String>applyValue(
                        value -> value instanceof JsonNode node ? JsonTrees.string(node) : Objects.toString(value, "")))
                .orElseGet(() -> Output.of(JsonTrees.string(declared)));
    }
}
