package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A chart's values as trees. They are merged only once their Outputs are settled, since an Output may be a whole map. */
final class ChartValues {
    private ChartValues() {}

    /** A copy of what the program gave, with its nulls, also those in what its Outputs come to. */
    static JsonNode tree(@Nullable Object values, CallSite site) {
        return JsonTrees.mapLeaves(
                Models.treeWithNulls(values, "The chart's values"),
                leaf -> JsonTrees.output(leaf)
                        .<JsonNode>map(output -> JsonTrees.NODES.pojoNode(
                                output.applyValue(value -> site.attribute(() -> tree(value, site)))))
                        .orElse(leaf));
    }

    /** Values that hold nothing but this one. */
    static JsonNode only(String path, JsonNode value) {
        var place = FieldPath.parse(path)
                .filter(parsed -> parsed.steps().stream().allMatch(Step.Field.class::isInstance))
                .orElseThrow(
                        () -> new ProgramError(
                                "\"" + path + "\" is not the path of a chart's value. Write it like image.tag or"
                                        + " podLabels[\"example.com/team\"]. Helm replaces a list as a whole, so give the whole list."));
        var values = JsonTrees.NODES.objectNode();
        TreePaths.set(values, place, value, "The chart's values");
        return values;
    }

    /** The layers as one map, with its secret and unknown places marked. */
    static Output<JsonNode> settle(List<JsonNode> layers, String subject, CallSite site) {
        var at = FieldPath.of("values");
        layers.forEach(layer -> NumberCheck.requireExact(layer, at, subject));
        return Output.all(layers.stream()
                        .map(layer -> EngineValues.settle(layer, at, subject, site))
                        .toList())
                .applyValue(settled -> site.attribute(() -> settled.stream()
                        .map(layer -> requireMap(layer, subject))
                        .reduce(JsonTrees.NODES.objectNode(), ChartValues::merge)));
    }

    /** Maps merge, and anything else replaces. What is merged with an unknown is unknown. */
    static JsonNode merge(JsonNode lower, JsonNode higher) {
        if (!isMap(higher)) {
            return higher;
        }
        if (EngineValues.isUnknown(lower)) {
            return lower;
        }
        if (!isMap(lower) || lower.isEmpty()) {
            return higher;
        }
        var merged = fields(lower);
        fields(higher)
                .properties()
                .forEach(field -> merged.set(field.getKey(), merge(merged.path(field.getKey()), field.getValue())));
        return merged;
    }

    private static JsonNode requireMap(JsonNode layer, String subject) {
        if (!isMap(layer) && !EngineValues.isUnknown(layer)) {
            throw new ProgramError(
                    subject
                            + ": values(...) takes a map, a record or an Output of one. For YAML, use valuesYaml or valuesFile.");
        }
        return layer;
    }

    /** An asset is not. */
    private static boolean isMap(JsonNode settled) {
        return EngineValues.isSecret(settled)
                ? isMap(settled.path("value"))
                : settled.isObject() && !settled.has(PulumiInternals.SIGNATURE_KEY);
    }

    /** A copy of a map. If it is secret, each of its values is in its stead. */
    private static ObjectNode fields(JsonNode map) {
        if (!EngineValues.isSecret(map)) {
            return (ObjectNode) map.deepCopy();
        }
        var fields = JsonTrees.NODES.objectNode();
        EngineValues.plain(map)
                .properties()
                .forEach(field -> fields.set(
                        field.getKey(),
                        EngineValues.isUnknown(field.getValue())
                                ? field.getValue()
                                : EngineValues.secret(field.getValue())));
        return fields;
    }
}
