package io.kubessa.sdk;

import com.google.gson.JsonElement;
import com.pulumi.test.Mocks.ResourceResult;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kubessa.common.SdkContract;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The part of {@link KubessaMocks} that keeps objects and answers with their live state. */
final class MockCluster {
    private static final KubernetesSerialization BUILT_IN_KINDS = new KubernetesSerialization();

    private final List<ObjectNode> deployed = new ArrayList<>();
    private final ArrayNode existing = JsonTrees.NODES.arrayNode();
    private final List<Consumer<RenderedObject>> server = new ArrayList<>();

    synchronized void addExisting(ObjectNode object) {
        existing.add(entry(object));
    }

    synchronized <T extends HasMetadata> void onDeploy(Class<T> type, Consumer<T> change) {
        server.add(RenderedObject.typed(type, (typed, unused) -> change.accept(typed)));
    }

    synchronized <T extends HasMetadata> List<T> deployed(Class<T> type) {
        return deployed.stream()
                .filter(object -> Kind.of(object).equals(Kind.of(type)))
                .sorted(Comparator.comparing(MockCluster::id))
                .map(object -> JsonTrees.read(object, type, id(object)))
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
        return EngineValues.encode(entry(live).put("urn", urn));
    }

    private synchronized ObjectNode store(ObjectNode object, String defaultNamespace) {
        var kind = Kind.of(object);
        var model = BUILT_IN_KINDS.getRegisteredKubernetesResource(kind.apiVersion(), kind.name());
        if (model == null || Namespaced.class.isAssignableFrom(model)) {
            var namespace = defaultNamespace.isEmpty() ? "default" : defaultNamespace;
            object.withObjectProperty("metadata").putIfAbsent("namespace", JsonTrees.NODES.stringNode(namespace));
        }
        deployed.add(object);
        var live = new RenderedObject(object.deepCopy(), "the program", false);
        live.survives(server, "KubessaMocks", text -> false);
        return live.tree;
    }

    private static ObjectNode entry(ObjectNode object) {
        return JsonTrees.NODES
                .objectNode()
                .put("apiVersion", Kind.of(object).apiVersion())
                .put("kind", Kind.of(object).name())
                .put("namespace", JsonTrees.string(object.path("metadata").path("namespace")))
                .put("name", JsonTrees.string(object.path("metadata").path("name")))
                .set("state", object);
    }

    private static String id(JsonNode object) {
        var namespace = JsonTrees.string(object.path("metadata").path("namespace"));
        return (namespace.isEmpty() ? "" : namespace + "/")
                + JsonTrees.string(object.path("metadata").path("name"));
    }
}
