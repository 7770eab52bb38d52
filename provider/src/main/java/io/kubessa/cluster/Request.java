package io.kubessa.cluster;

import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One request to the API server. The path is given in segments, so that a name stays a name. */
record Request(
        String method,
        List<String> path,
        Map<String, String> query,
        String mediaType,
        Json body,
        Optional<ObjectRef> object) {
    private static final String JSON = "application/json";

    private Request(String method, List<String> path, Map<String, String> query, String mediaType, Json body) {
        this(method, path, query, mediaType, body, Optional.empty());
    }

    static Request get(List<String> path) {
        return new Request("GET", path, Map.of(), JSON, Json.ABSENT);
    }

    static Request metadataList(List<String> path) {
        return new Request(
                "GET", path, Map.of(), JSON + ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + JSON, Json.ABSENT);
    }

    static Request post(List<String> path, Json body) {
        return new Request("POST", path, Map.of(), JSON, body);
    }

    static Request delete(List<String> path, Json options) {
        return new Request("DELETE", path, Map.of(), JSON, options);
    }

    static Request apply(List<String> path, Json body) {
        return new Request("PATCH", path, Map.of(), "application/apply-patch+yaml", body);
    }

    static Request jsonPatch(List<String> path, Json operations) {
        return new Request("PATCH", path, Map.of(), "application/json-patch+json", operations);
    }

    Request with(String parameter, String value) {
        var longer = new LinkedHashMap<>(query);
        longer.put(parameter, value);
        return new Request(method, path, longer, mediaType, body, object);
    }

    /** Names the object for the server's warnings. */
    Request about(ObjectRef ref) {
        return new Request(method, path, query, mediaType, body, Optional.of(ref));
    }

    Request dry() {
        return with("dryRun", "All");
    }

    boolean isDry() {
        return query.containsKey("dryRun");
    }

    boolean isRead() {
        return method.equals("GET");
    }

    boolean isWrite() {
        return !isRead() && !isDry();
    }

    String accepts() {
        return body.isPresent() ? JSON : mediaType;
    }
}
