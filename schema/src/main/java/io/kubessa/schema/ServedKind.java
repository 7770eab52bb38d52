package io.kubessa.schema;

import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/** One version of a kind that can be created, with the names of its top-level properties. */
record ServedKind(
        String group, String version, String kind, String plural, boolean namespaced, Set<String> properties) {
    /** Versions that Kubernetes 1.23 or later served and the newest no longer does. */
    private static final List<String> RETIRED_VERSIONS = List.of(
            "autoscaling/v2beta1/HorizontalPodAutoscaler",
            "autoscaling/v2beta2/HorizontalPodAutoscaler",
            "batch/v1beta1/CronJob",
            "discovery.k8s.io/v1beta1/EndpointSlice",
            "events.k8s.io/v1beta1/Event",
            "flowcontrol.apiserver.k8s.io/v1beta1/FlowSchema",
            "flowcontrol.apiserver.k8s.io/v1beta2/FlowSchema",
            "flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema",
            "flowcontrol.apiserver.k8s.io/v1beta1/PriorityLevelConfiguration",
            "flowcontrol.apiserver.k8s.io/v1beta2/PriorityLevelConfiguration",
            "flowcontrol.apiserver.k8s.io/v1beta3/PriorityLevelConfiguration",
            "node.k8s.io/v1beta1/RuntimeClass",
            "policy/v1beta1/PodDisruptionBudget",
            "storage.k8s.io/v1beta1/CSIStorageCapacity");

    private static final ServedKind POD_SECURITY_POLICY = new ServedKind(
            "policy",
            "v1beta1",
            "PodSecurityPolicy",
            "podsecuritypolicies",
            false,
            new TreeSet<>(List.of("apiVersion", "kind", "metadata", "spec")));

    /** Every kind of an OpenAPI v2 document that can be patched, and the retired ones, ordered by token. */
    static List<ServedKind> allOf(JsonNode openApi) {
        var kinds = new TreeMap<String, ServedKind>();
        for (var path : openApi.path("paths").properties()) {
            if (path.getKey().endsWith("/{name}") && path.getValue().has("patch")) {
                ServedKind kind = read(path.getKey(), path.getValue().path("patch"), openApi.path("definitions"));
                kinds.put(kind.token(), kind);
            }
        }
        for (String retired : RETIRED_VERSIONS) {
            String[] parts = retired.split("/", -1);
            ServedKind current = kinds.values().stream()
                    .filter(kind -> kind.group.equals(parts[0]) && kind.kind.equals(parts[2]))
                    .findFirst()
                    .orElseThrow();
            var old = new ServedKind(
                    current.group, parts[1], current.kind, current.plural, current.namespaced, current.properties);
            kinds.put(old.token(), old);
        }
        kinds.put(POD_SECURITY_POLICY.token(), POD_SECURITY_POLICY);
        return List.copyOf(kinds.values());
    }

    private static ServedKind read(String path, JsonNode patch, JsonNode definitions) {
        JsonNode kind = patch.path("x-kubernetes-group-version-kind");
        String definition = patch.at("/responses/200/schema/$ref").asString().replace("#/definitions/", "");
        String[] segments = path.split("/", -1);
        return new ServedKind(
                kind.path("group").asString(),
                kind.path("version").asString(),
                kind.path("kind").asString(),
                segments[segments.length - 2],
                path.contains("/{namespace}/"),
                new TreeSet<>(definitions.path(definition).path("properties").propertyNames()));
    }

    String token() {
        return "kubernetes:" + (group.isEmpty() ? "core" : group) + "/" + version + ":" + kind;
    }
}
