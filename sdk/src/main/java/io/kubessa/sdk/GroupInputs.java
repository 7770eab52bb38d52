package io.kubessa.sdk;

import com.google.gson.JsonElement;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.ResourceArgs;
import io.kubessa.common.FieldPath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The inputs of any of the three components, and the options to register them with. */
final class GroupInputs extends ResourceArgs {
    @Import
    @Nullable
    Output<?> directory, file, files, yaml, namespace, resourcePrefix, skipAwait, adopt;

    @Import
    @Nullable
    Output<JsonElement> objs;

    /** The objects after the transformations. With this present the plugin reads no source itself. */
    @Import
    @Nullable
    Output<JsonElement> rendered;

    final String subject;
    final ComponentResourceOptions options;

    GroupInputs(String token, String name, ObjectGroupArgs args, @Nullable ComponentResourceOptions givenOptions) {
        subject = "%s \"%s\"".formatted(token.substring(token.lastIndexOf(':') + 1), name);
        var site = CallSite.here("");
        var given = Objects.requireNonNullElse(givenOptions, ComponentResourceOptions.Empty);
        var plugin = RegistrationOptions.plugin(given, subject);
        args.inputs.forEach((key, value) -> ImportedFields.set(this, key, value));
        Output<?> gate = plugin.verify();
        if (!args.transformations.isEmpty()) {
            rendered = new TransformationRun(plugin, args, subject, site)
                    .run(given.getDependsOn())
                    .applyValue(EngineValues::encode);
            gate = Output.tuple(gate, rendered);
        } else if (!args.objects.isEmpty()) {
            objs = settle(args.objects, site).applyValue(EngineValues::encode);
            gate = Output.tuple(gate, objs);
        }
        options = RegistrationOptions.forGroup(given, plugin, gate);
    }

    private static Output<JsonNode> settle(List<Manifest<?>> manifests, CallSite site) {
        var objects = manifests.stream()
                .map(manifest -> manifest.object(site)
                        .apply(object -> EngineValues.settle(
                                Manifest.withSecretsMarked(object), FieldPath.ROOT, manifest.toString(), site)))
                .toList();
        return Output.all(objects)
                .applyValue(settled -> JsonTrees.NODES.arrayNode().addAll(settled));
    }
}
