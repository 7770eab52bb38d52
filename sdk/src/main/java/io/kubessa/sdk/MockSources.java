package io.kubessa.sdk;

import io.kubessa.common.SdkContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The part of {@link KubessaMocks} that turns a component's inputs into objects. */
final class MockSources {
    private final Map<String, List<JsonNode>> supplied = new ConcurrentSkipListMap<>();

    private volatile @Nullable RenderCommand command;

    void renderWith(RenderCommand command) {
        this.command = command;
    }

    boolean canFind(String path) {
        return supplied.containsKey(path) || command != null;
    }

    void add(String path, List<JsonNode> objects) {
        supplied.put(path, objects);
    }

    /** The plugin's reply to a request to render. */
    List<Map<String, String>> render(JsonNode request) {
        var entries = new ArrayList<Map<String, String>>();
        read(request, (origin, object) -> entries.add(Map.of("json", JsonTrees.text(object), "origin", origin)));
        return entries;
    }

    List<JsonNode> objectsOf(JsonNode inputs) {
        var objects = new ArrayList<JsonNode>();
        if (!inputs.has("rendered")) {
            read(inputs, (origin, object) -> objects.add(object));
            inputs.path("objs").forEach(objects::add);
        }
        for (var entry : inputs.path("rendered")) {
            var object = JsonTrees.parse(JsonTrees.string(entry.path("json")));
            for (var value : entry.path("values")) {
                if (value.has("value")) {
                    TreePaths.set(
                            object,
                            SdkContract.readPath(JsonTrees.toCommon(value.path("path"))),
                            value.get("value"),
                            "KubessaMocks");
                }
            }
            objects.add(object);
        }
        return objects;
    }

    private void read(JsonNode inputs, BiConsumer<String, JsonNode> sink) {
        var paths = new ArrayList<>(List.of(inputs.path("directory"), inputs.path("file")));
        inputs.path("files").forEach(paths::add);
        paths.stream().filter(JsonNode::isString).map(JsonNode::stringValue).forEach(path -> {
            boolean isKustomization = path.equals(JsonTrees.string(inputs.path("directory")));
            expand(find(path, renderer -> renderer.source(path, isKustomization)), path, sink);
        });
        if (inputs.path("chart").isString()) {
            var chart = inputs.path("chart").stringValue();
            expand(find(chart, renderer -> renderer.chart(inputs)), chart, sink);
        }
        expand(JsonTrees.readYaml(JsonTrees.string(inputs.path("yaml"))), "yaml", sink);
    }

    private List<JsonNode> find(String path, Function<RenderCommand, List<JsonNode>> render) {
        return Optional.ofNullable(supplied.get(path))
                .or(() -> Optional.ofNullable(command).map(render))
                .orElseThrow(() -> new ProgramError(
                        "KubessaMocks has no objects for \"%s\", only for %s. Supply them with source(...), or call renderSources()."
                                .formatted(path, supplied.keySet())));
    }

    private static void expand(Iterable<JsonNode> objects, String origin, BiConsumer<String, JsonNode> sink) {
        for (var object : objects) {
            if (object.path("items").isArray()) {
                expand(object.path("items"), origin, sink);
            } else {
                sink.accept(origin, Manifest.generic(object).snapshot().tree);
            }
        }
    }
}
