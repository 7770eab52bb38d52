package io.kubessa.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.pulumi.test.Mocks.ResourceResult;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.kubessa.common.SdkContract;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The part of {@link KubessaMocks} that keeps objects and answers with their live state. */
final class MockCluster {

    private final List<ObjectNode> deployed = new ArrayList<>();
    private final List<JsonNode> existing = new ArrayList<>();
    private final List<Consumer<RenderedObject>> server = new ArrayList<>();

    synchronized void addExisting(ObjectNode object) {
        existing.add(ChildQuery.entryOf(object).set("state", withUid(object)));
    }

    synchronized <T extends HasMetadata> void onDeploy(Kind kind, Class<T> type, Consumer<T> change) {
        server.add(Transformation.ofKind(kind, type, (typed, unused) -> change.accept(typed))
                .change());
    }

    synchronized <T extends HasMetadata> List<T> deployed(Predicate<Kind> wanted, Class<T> type) {
        return deployed.stream()
                .filter(object -> wanted.test(Kind.of(object)))
                .sorted(Comparator.<JsonNode, String>comparing(MockCluster::id)
                        .thenComparing(object -> Kind.of(object).name()))
                .map(object -> Models.read(JsonTrees.withoutNulls(object), type, id(object)))
                .toList();
    }

    synchronized ResourceResult read(Kind kind, String id) {
        if (id.equals(PulumiInternals.UNKNOWN)) {
            return ResourceResult.of(Optional.of(id), Map.of());
        }
        var query = new ChildQuery(kind, KubeObject.namespaceInId(id), KubeObject.nameInId(id));
        var found = query.findIn(existing, "KubessaMocks.existing(...)");
        return ResourceResult.of(Optional.of(id), EngineValues.encode(found.path("state")));
    }

    ResourceResult deploy(String resourceName, JsonNode inputs) {
        var object = (ObjectNode) inputs;
        if (object.remove(SdkContract.ADDITIONAL_FIELDS) instanceof ObjectNode additional) {
            object.setAll(additional);
        }
        object.withObjectProperty("metadata").putIfAbsent("name", JsonTrees.NODES.stringNode(resourceName));
        var live = store(object, "");
        return ResourceResult.of(Optional.of(id(live)), EngineValues.encode(live));
    }

    /** Returns the child's entry in the component's output {@code children}. */
    JsonElement deployChild(String component, JsonNode object, String defaultNamespace) {
        var live = store((ObjectNode) object, defaultNamespace);
        var urn = "urn:pulumi:stack::project::%s::%s:%s".formatted(Kind.of(live).token(), component, id(live));
        return EngineValues.encode(ChildQuery.entryOf(live).put("urn", urn).put("state", JsonTrees.text(live)));
    }

    private synchronized ObjectNode store(ObjectNode object, String defaultNamespace) {
        if (ModelClasses.of(Kind.of(object))
                .map(Namespaced.class::isAssignableFrom)
                .orElse(true)) {
            var namespace = defaultNamespace.isEmpty() ? "default" : defaultNamespace;
            object.withObjectProperty("metadata").putIfAbsent("namespace", JsonTrees.NODES.stringNode(namespace));
        }
        deployed.add(object);
        var live = new RenderedObject(withUid(object), "the program", false);
        live.survives(server, "KubessaMocks", text -> false);
        return live.tree;
    }

    /** The same in every run, so that checksums can be compared. */
    private static ObjectNode withUid(ObjectNode object) {
        var copy = object.deepCopy();
        var uid = UUID.nameUUIDFromBytes((Kind.of(object).name() + " " + id(object)).getBytes(UTF_8));
        copy.withObjectProperty("metadata").putIfAbsent("uid", JsonTrees.NODES.stringNode(uid.toString()));
        return copy;
    }

    static String id(JsonNode object) {
        var namespace = JsonTrees.string(object.path("metadata").path("namespace"));
        return (namespace.isEmpty() ? "" : namespace + "/")
                + JsonTrees.string(object.path("metadata").path("name"));
    }
}
