package io.kubessa.cluster;

import io.kubessa.common.Json;
import java.util.List;
import java.util.Optional;

/** The parts of a request's path that say which resource it is about. */
record ResourcePath(String apiVersion, String plural, boolean inNamespace, boolean named) {
    /** Empty for the paths of discovery. */
    static Optional<ResourcePath> of(List<String> path) {
        int start = path.get(0).equals("api") ? 2 : 3;
        if (path.size() <= start) {
            return Optional.empty();
        }
        boolean inNamespace = path.get(start).equals("namespaces") && path.size() > start + 2;
        int plural = inNamespace ? start + 2 : start;
        return Optional.of(new ResourcePath(
                String.join("/", path.subList(1, start)), path.get(plural), inNamespace, path.size() > plural + 1));
    }

    /** Whether a server with this discovery document for the version answers at the path. */
    boolean isServedBy(Json resourceList) {
        return resourceList.get("resources").items().stream()
                .anyMatch(resource -> resource.text("name").equals(plural)
                        && (resource.flag("namespaced") ? inNamespace || !named : !inNamespace));
    }
}
