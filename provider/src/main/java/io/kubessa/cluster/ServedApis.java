package io.kubessa.cluster;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import java.util.List;
import java.util.function.Function;

/**
 * Proves that something is not served. A 404 cannot, since the API server's own is plain text like any gateway's. So
 * this goes down from the list of all groups, and believes only what an answer leaves out.
 *
 * @param read gets a path that must exist, and throws otherwise
 */
record ServedApis(Function<List<String>, Json> read) {
    boolean serves(ResourcePath path) {
        return path.isServedBy(resourcesIfListed(path.apiVersion()));
    }

    /** The version's discovery document; absent if the server does not list the version. */
    Json resourcesIfListed(String apiVersion) {
        return versionsOf(GroupKind.of(apiVersion, "").group()).contains(apiVersion)
                ? resourcesOf(apiVersion)
                : Json.ABSENT;
    }

    /** The API versions in which the kind is served, the preferred first. */
    List<String> versionsServing(GroupKind kind) {
        return versionsOf(kind.group()).stream()
                .filter(apiVersion -> resourcesOf(apiVersion).get("resources").items().stream()
                        .anyMatch(resource -> resource.text("kind").equals(kind.kind())
                                && !resource.text("name").contains("/")))
                .toList();
    }

    private List<String> versionsOf(String group) {
        return group.isEmpty()
                ? List.of("v1")
                : read.apply(List.of("apis")).get("groups").items().stream()
                        .filter(served -> served.text("name").equals(group))
                        .flatMap(served -> served.get("versions").items().stream())
                        .map(version -> version.text("groupVersion"))
                        .toList();
    }

    private Json resourcesOf(String apiVersion) {
        return read.apply(List.of(((apiVersion.contains("/") ? "apis/" : "api/") + apiVersion).split("/", -1)));
    }
}
