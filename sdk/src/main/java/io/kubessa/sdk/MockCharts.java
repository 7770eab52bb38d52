package io.kubessa.sdk;

import io.kubessa.common.GroupKind;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The part of {@link KubessaMocks} that reads the inputs of a Chart or a Release. */
final class MockCharts {
    private MockCharts() {}

    static String namespace(JsonNode inputs) {
        return inputs.path("namespace").asString("default");
    }

    /** Those of the files, and then the others. */
    static JsonNode values(JsonNode inputs) {
        JsonNode merged = JsonTrees.NODES.objectNode();
        for (var file : inputs.path("valueYamlFiles")) {
            var source = file.isString() ? file.stringValue() : "valuesYaml";
            for (var document : file.isString()
                    ? JsonTrees.readYamlFile(Path.of(source))
                    : JsonTrees.readYaml(text(file), source)) {
                if (!document.isObject()) {
                    throw new ProgramError(source + ": values must be a map. Write each as \"key: value\".");
                }
                merged = ChartValues.merge(merged, document);
            }
        }
        return inputs.has("values") ? ChartValues.merge(merged, withTextForAssets(inputs.get("values"))) : merged;
    }

    /** The outputs of a release at its first revision. */
    static JsonNode release(JsonNode inputs, List<JsonNode> objects) {
        var outputs = JsonTrees.NODES
                .objectNode()
                .put("name", JsonTrees.string(inputs.path("name")))
                .put("namespace", namespace(inputs));
        outputs.set(
                "status",
                outputs.deepCopy()
                        .put("revision", 1)
                        .put("status", "deployed")
                        .put("chart", JsonTrees.string(inputs.path("chart")).replaceFirst(".*/(?=.)", ""))
                        .put("version", JsonTrees.string(inputs.path("version")))
                        .put("appVersion", ""));
        var names = outputs.putObject("resourceNames");
        for (var object : objects) {
            var kind = Kind.of(object);
            names.withArrayProperty(GroupKind.of(kind.apiVersion(), kind.name()) + "/" + kind.apiVersion())
                    .add(MockCluster.id(object));
        }
        return outputs;
    }

    private static JsonNode withTextForAssets(JsonNode values) {
        if (values.has(PulumiInternals.SIGNATURE_KEY)) {
            return JsonTrees.NODES.stringNode(text(values));
        }
        if (values.isObject()) {
            var copy = JsonTrees.NODES.objectNode();
            values.properties().forEach(field -> copy.set(field.getKey(), withTextForAssets(field.getValue())));
            return copy;
        }
        return values.isArray()
                ? JsonTrees.NODES
                        .arrayNode()
                        .addAll(values.valueStream()
                                .map(MockCharts::withTextForAssets)
                                .toList())
                : values;
    }

    /** The mocks fetch nothing, so a URL has none. */
    private static String text(JsonNode asset) {
        if (asset.has("uri")) {
            return "";
        }
        return asset.has("path")
                ? JsonTrees.readText(Path.of(asset.get("path").asString()))
                : JsonTrees.string(asset.path("text"));
    }
}
