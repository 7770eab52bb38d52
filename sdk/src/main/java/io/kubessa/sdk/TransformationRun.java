package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.deployment.Deployment;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.InvokeArgs;
import com.pulumi.resources.Resource;
import io.kubessa.common.SdkContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Has the plugin render a component's sources, runs the transformations, and makes the {@code rendered} input. Objects
 * travel as JSON text both ways, since Pulumi's maps lose nulls and cost twice the time.
 *
 * @param chart the inputs of a Chart, and empty for any other component
 */
record TransformationRun(
        PluginClient plugin, ObjectGroupArgs args, Map<String, Output<JsonNode>> chart, String subject, CallSite site) {
    /** In the order that the plugin reads them. */
    static final List<String> SOURCES = List.of("directory", "file", "files", "yaml");

    /** Unknown if a source is, or the provider's configuration. */
    Output<JsonNode> run(Output<List<Resource>> dependsOn) {
        // A dependency may be what writes the files.
        var ready =
                PulumiInternals.resolve(Output.tuple(plugin.verify(), dependsOn.apply(TransformationRun::registered)));
        var sources = !chart.isEmpty()
                ? Stream.of(ready.apply(unused -> renderChart()))
                : SOURCES.stream().filter(args.inputs::containsKey).map(key -> ready.apply(unused -> render(key)));
        var given = IntStream.range(0, args.objects.size())
                .mapToObj(i -> args.objects
                        .get(i)
                        .object(site)
                        .applyValue(
                                object -> List.of(new RenderedObject(object.deepCopy(), "objs[" + i + "]", false))));
        return Output.all(Stream.concat(sources, given).toList())
                .apply(objects -> site.attribute(() -> transform(objects)));
    }

    /** One request for each source, so that secret YAML does not make the files beside it secret. */
    private Output<List<RenderedObject>> render(String key) {
        Output<?> source = args.inputs.getOrDefault(key, Output.ofNullable(null));
        return PulumiInternals.resolve(source).apply(resolved -> {
            if (!resolved.known()) {
                return PulumiInternals.unknown();
            }
            var request = new RenderArgs();
            ImportedFields.set(request, key, source);
            // A secret address says nothing about what lies there.
            boolean secret = resolved.secret() && key.equals("yaml");
            return plugin.invoke(SdkContract.RENDER, request, subject, site).apply(reply -> objects(reply, secret));
        });
    }

    private Output<List<RenderedObject>> renderChart() {
        return Output.all(chart.values()).apply(inputs -> {
            if (inputs.stream().anyMatch(EngineValues::holdsUnknown)) {
                return PulumiInternals.unknown();
            }
            var request = new RenderArgs();
            ImportedFields.setSettled(request, chart);
            return plugin.invoke(SdkContract.RENDER, request, subject, site).apply(reply -> objects(reply, false));
        });
    }

    private Output<List<RenderedObject>> objects(Map<String, Object> reply, boolean secret) {
        if (!reply.containsKey("objects")) {
            // No answer is not the same as no objects, which would delete every child.
            if (Deployment.getInstance().isDryRun()) {
                return PulumiInternals.unknown();
            }
            throw new ProgramError(
                    subject + ": the provider rendered nothing. In a unit test, use KubessaMocks.", site, null);
        }
        var objects = new ArrayList<RenderedObject>();
        for (var entry : Models.tree(reply.get("objects"), subject)) {
            var tree = (ObjectNode) JsonTrees.parse(JsonTrees.string(entry.path("json")));
            var object = new RenderedObject(tree, JsonTrees.string(entry.path("origin")), secret);
            for (var steps : entry.path("secrets")) {
                var path = SdkContract.readPath(JsonTrees.toCommon(steps));
                object.secretPlaces.put(path, TreePaths.find(tree, path).deepCopy());
            }
            objects.add(object);
        }
        return Output.of(objects);
    }

    private Output<JsonNode> transform(List<List<RenderedObject>> sources) {
        var objects = new ArrayList<RenderedObject>();
        sources.forEach(objects::addAll);
        var secrets = new SourceSecrets(objects);
        var seen = args.transformations.stream()
                .map(unused -> new ArrayList<JsonNode>())
                .toList();
        var steps = IntStream.range(0, seen.size())
                .<Consumer<RenderedObject>>mapToObj(
                        i -> object -> args.transformations.get(i).applyTo(object, seen.get(i)))
                .toList();
        objects.removeIf(object -> !object.survives(steps, subject, secrets::areRevealedBy));
        for (int i = 0; i < seen.size(); i++) {
            args.transformations.get(i).requireTargetAmong(seen.get(i), subject);
        }
        return Output.all(objects.stream().map(object -> entry(object, secrets)).toList())
                .applyValue(settled -> JsonTrees.NODES.arrayNode().addAll(settled));
    }

    /** The object as text, and beside it each of its Outputs and secrets with the path that it belongs at. */
    private Output<JsonNode> entry(RenderedObject object, SourceSecrets secrets) {
        for (var path : secrets.placesIn(object)) {
            TreePaths.set(
                    object.tree,
                    path,
                    JsonTrees.NODES.pojoNode(Output.ofSecret(TreePaths.find(object.tree, path))),
                    object.toString());
        }
        var entry = JsonTrees.NODES
                .objectNode()
                .put("json", JsonTrees.text(object.tree))
                .put("origin", object.origin);
        if (!object.options.isEmpty()) {
            entry.set("options", object.options);
        }
        var values = new ArrayList<Output<JsonNode>>();
        JsonTrees.leaves(object.tree, JsonNode::isPojo)
                .forEach((path, output) -> values.add(EngineValues.settle(output, path, object.toString(), site)
                        .applyValue(value -> JsonTrees.NODES
                                .objectNode()
                                .set("path", JsonTrees.fromCommon(SdkContract.writePath(path)))
                                .set(
                                        "value",
                                        SourceSecrets.canBeSecret(path)
                                                        && !EngineValues.isSecret(value)
                                                        && secrets.areCopiedInto(object, value)
                                                ? EngineValues.secret(value)
                                                : value))));
        return Output.all(values).applyValue(settled -> {
            if (!settled.isEmpty()) {
                entry.putArray("values").addAll(settled);
            }
            return object.secret ? EngineValues.secret(entry) : entry;
        });
    }

    private static Output<List<String>> registered(@Nullable List<Resource> resources) {
        var all = resources == null ? Stream.<Resource>empty() : resources.stream();
        return Output.all(all.flatMap(TransformationRun::withDescendants)
                .map(Resource::urn)
                .toList());
    }

    private static Stream<Resource> withDescendants(Resource resource) {
        var children = resource instanceof ComponentResource
                ? Stream.of(resource.pulumiChildResources().toArray(new Resource[0]))
                : Stream.<Resource>empty();
        return Stream.concat(Stream.of(resource), children.flatMap(TransformationRun::withDescendants));
    }

    static final class RenderArgs extends InvokeArgs {
        @Import
        @Nullable
        Output<?> directory, file, files, yaml;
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
                namespace,
                postRenderer,
                includeHooks;
    }
}
