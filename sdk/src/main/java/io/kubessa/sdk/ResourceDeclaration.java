package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.sdk.KubeObject.Identity;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a single object's constructor hands to Pulumi, worked out before that constructor runs. */
record ResourceDeclaration<T extends HasMetadata>(
        String token, ObjectInputs inputs, CustomResourceOptions options, Class<T> model, Identity identity) {

    static <T extends HasMetadata> ResourceDeclaration<T> resource(
            Manifest<T> given, @Nullable CustomResourceOptions options) {
        var manifest = given.snapshot();
        return of(Kind.of(manifest.tree).token(), manifest, manifest.type, options, identity(manifest), null);
    }

    static <T extends HasMetadata> ResourceDeclaration<T> patch(
            Manifest<T> given, @Nullable CustomResourceOptions options) {
        var manifest = given.snapshot();
        var identity = identity(manifest);
        if (identity.name() == null && !manifest.tree.path("metadata").isPojo()) {
            throw new RunException(manifest + ": a patch must say which object it is for. Set metadata.name.");
        }
        return of(Kind.of(manifest.tree).token() + "Patch", manifest, manifest.type, options, identity, null);
    }

    static <T extends HasMetadata> ResourceDeclaration<T> read(
            Kind kind, Class<T> model, Output<String> id, @Nullable CustomResourceOptions options) {
        // Given an ID that is unknown or empty, Pulumi's SDK would create the object instead of reading it.
        var checked = PulumiInternals.resolve(id).applyValue(resolved -> {
            var value = resolved.known() ? resolved.value() : PulumiInternals.UNKNOWN;
            if (value == null || !value.matches("([^/]+/)?[^/]+")) {
                throw new RunException(
                        "Cannot read a %s: its ID must be namespace/name, or the name alone if it has no namespace."
                                .formatted(kind.name()));
            }
            return value;
        });
        var usable = PulumiInternals.reportingFirst(checked);
        var identity = new Identity(
                usable.apply(unused -> id.applyValue(KubeObject::namespaceInId)),
                usable.apply(unused -> id.applyValue(KubeObject::nameInId)));
        var manifest = Manifest.of(Map.of("apiVersion", kind.apiVersion(), "kind", kind.name()));
        return of(kind.token(), manifest.snapshot(), model, options, identity, usable);
    }

    private static <T extends HasMetadata> ResourceDeclaration<T> of(
            String token,
            Manifest<?> manifest,
            Class<T> model,
            @Nullable CustomResourceOptions options,
            Identity identity,
            @Nullable Output<String> id) {
        var given = Objects.requireNonNullElse(options, CustomResourceOptions.Empty);
        var inputs = new ObjectInputs(manifest);
        var gate = Output.tuple(
                RegistrationOptions.plugin(given, manifest.toString()).verify(), inputs.settled());
        return new ResourceDeclaration<>(
                token, inputs, RegistrationOptions.forObject(given, gate, id), model, identity);
    }

    private static Identity identity(Manifest<?> manifest) {
        return new Identity(declared(manifest, "namespace"), declared(manifest, "name"));
    }

    private static @Nullable Output<String> declared(Manifest<?> manifest, String key) {
        var plain = manifest.metadata(key);
        return JsonTrees.output(manifest.tree.path("metadata").path(key))
                .map(output -> output.<String>applyValue(value -> Objects.toString(value, "")))
                .orElseGet(() -> plain.isEmpty() ? null : Output.of(plain));
    }
}
