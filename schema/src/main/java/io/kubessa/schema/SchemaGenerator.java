package io.kubessa.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes {@code schema.json} and {@code kinds.tsv}.
 *
 * <p>The schema names each token and its top-level properties and leaves everything below as {@code Any}: YAML
 * programs load it in every phase, and the API server checks the rest.
 */
public final class SchemaGenerator {
    private static final JsonMapper JSON = new JsonMapper();

    private SchemaGenerator() {}

    /** The generated files by name, from the text of a server's {@code /openapi/v2}. */
    public static Map<String, String> generate(String openApi) throws IOException {
        List<ServedKind> kinds = ServedKind.allOf(JSON.readTree(openApi));
        return Map.of("schema.json", schema(kinds), "kinds.tsv", table(kinds));
    }

    private static String table(List<ServedKind> kinds) {
        return kinds.stream()
                .map(kind -> String.join(
                                "\t",
                                kind.kind(),
                                kind.group(),
                                kind.plural(),
                                kind.namespaced() ? "Namespaced" : "Cluster")
                        + "\n")
                .distinct()
                .sorted()
                .collect(joining());
    }

    private static String schema(List<ServedKind> kinds) throws IOException {
        ObjectNode schema;
        try (InputStream base = SchemaGenerator.class.getResourceAsStream("base.json")) {
            schema = (ObjectNode) JSON.readTree(requireNonNull(base));
        }
        schema.withObjectProperty("config").set("variables", schema.at("/provider/inputProperties"));
        var resources = (ObjectNode) schema.remove("resources");
        for (ServedKind kind : kinds) {
            resources.set(kind.token(), resource(kind, "", kinds));
            resources.set(kind.token() + "Patch", resource(kind, "Patch", kinds));
        }
        // One resource a line keeps both the file and its diffs small.
        String head = schema.toString();
        return resources.properties().stream()
                .map(resource -> "\"" + resource.getKey() + "\":" + resource.getValue())
                .collect(joining(",\n", head.substring(0, head.length() - 1) + ",\"resources\":{\n", "\n}}\n"));
    }

    private static JsonNode resource(ServedKind kind, String suffix, List<ServedKind> all) {
        ObjectNode resource = JSON.createObjectNode();
        for (String name : kind.properties()) {
            // No constants for apiVersion and kind: the YAML host panics on them in a "get". Check fills them in.
            ObjectNode type = JSON.createObjectNode().put("$ref", "pulumi.json#/Any");
            resource.withObjectProperty("properties").set(name, type);
            if (!name.equals("status")) {
                resource.withObjectProperty("inputProperties").set(name, type);
            }
        }
        if (suffix.isEmpty()) {
            ObjectNode filters = resource.putObject("listInputs").putObject("properties");
            Stream.of("namespace", "name", "labelSelector", "fieldSelector")
                    .filter(name -> kind.namespaced() || !name.equals("namespace"))
                    .forEach(name -> filters.putObject(name).put("type", "string"));
        }
        all.stream()
                .filter(other ->
                        other.kind().equals(kind.kind()) && other.group().equals(kind.group()) && !other.equals(kind))
                .forEach(other ->
                        resource.withArrayProperty("aliases").addObject().put("type", other.token() + suffix));
        return resource;
    }
}
