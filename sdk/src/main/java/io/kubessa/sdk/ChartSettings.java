package io.kubessa.sdk;

import com.pulumi.core.Output;
import io.kubessa.common.FieldPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a program has said of a chart.
 *
 * @param inputs all but {@code values}
 * @param values in layers, of which a later one wins
 */
record ChartSettings(ObjectNode inputs, List<JsonNode> values) {
    ChartSettings() {
        this(JsonTrees.NODES.objectNode(), new ArrayList<>());
    }

    void set(String path, Object value) {
        TreePaths.set(
                inputs, TreePaths.parse(path, "The chart"), Models.tree(value, "The chart's " + path), "The chart");
    }

    /** A copy to register. */
    ChartSettings snapshot(String resourceType) {
        if (!inputs.has("chart")) {
            throw new ProgramError("A " + resourceType + " needs a chart. Call chart(...) on its arguments' builder.");
        }
        return new ChartSettings(inputs.deepCopy(), List.copyOf(values));
    }

    /** Each input, with its secret and unknown places marked. */
    Map<String, Output<JsonNode>> settle(String subject, CallSite site) {
        var settled = new HashMap<String, Output<JsonNode>>();
        inputs.properties()
                .forEach(input -> settled.put(
                        input.getKey(),
                        EngineValues.settle(input.getValue(), FieldPath.of(input.getKey()), subject, site)));
        if (!values.isEmpty()) {
            settled.put("values", ChartValues.settle(values, subject, site));
        }
        return settled;
    }
}
