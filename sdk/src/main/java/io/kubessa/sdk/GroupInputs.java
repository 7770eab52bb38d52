package io.kubessa.sdk;

import com.google.gson.JsonElement;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.ResourceArgs;
import io.kubessa.common.FieldPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The inputs of any component, and the options to register them with. */
final class GroupInputs extends ResourceArgs {
    @Import
    @Nullable
    Output<?> directory, file, files, yaml, namespace, resourcePrefix, skipAwait, adopt;
    @Import
    @Nullable
    Output<?> chart,
            version,
            devel,
            repositoryOpts,
            plainHttp,
            verify,
            keyring,
            dependencyUpdate,
            name,
            values,
            valueYamlFiles,
            skipCrds,
            postRenderer,
            includeHooks;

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
        var ofChart = args instanceof ChartArgs helm
                ? helm.settings.settle(subject, site)
                : Map.<String, Output<JsonNode>>of();
        ImportedFields.setSettled(this, ofChart);
        Output<?> gate = Output.tuple(plugin.verify(), Output.all(ofChart.values()));
        if (!args.transformations.isEmpty()) {
            rendered = new TransformationRun(plugin, args, named(ofChart, name), subject, site)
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

    /** A request to render knows no component to take the release's name from. */
    private static Map<String, Output<JsonNode>> named(Map<String, Output<JsonNode>> chart, String component) {
        var named = new HashMap<>(chart);
        if (!chart.isEmpty()) {
            JsonNode fallback = JsonTrees.NODES.stringNode(component);
            named.put(
                    "name",
                    chart.getOrDefault("name", Output.of(fallback))
                            .applyValue(given ->
                                    JsonTrees.string(EngineValues.plain(given)).isEmpty() ? fallback : given));
        }
        return named;
    }
}
