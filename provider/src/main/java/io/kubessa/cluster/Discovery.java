package io.kubessa.cluster;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.BuiltInKinds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Finds a kind's URL and scope. It asks only about the group in question, so neither a dead aggregated API nor hundreds
 * of other CRDs get in the way.
 */
final class Discovery {
    private record Versioned(String apiVersion, String kind) {}

    private final Transport transport;
    private final Map<Versioned, BuiltInKinds.Kind> found = new ConcurrentHashMap<>();
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    Discovery(Transport transport) {
        this.transport = transport;
    }

    /** A miss is not remembered: the kind may be installed at any moment. */
    Optional<BuiltInKinds.Kind> find(ObjectRef ref) {
        return BuiltInKinds.find(ref.groupKind()).or(() -> {
            var key = new Versioned(ref.apiVersion(), ref.kind());
            synchronized (locks.computeIfAbsent(ref.apiVersion(), any -> new Object())) {
                if (!found.containsKey(key)) {
                    learn(ref.apiVersion(), read(versionPath(ref.apiVersion())));
                }
            }
            return Optional.ofNullable(found.get(key));
        });
    }

    /** For where a miss would mean "gone" or "empty". It costs one more request, and a gateway's 404 cannot cause it. */
    boolean surelyServes(ObjectRef ref) {
        if (find(ref).isEmpty()) {
            learn(ref.apiVersion(), transport.confirmedResourcesOf(ref.apiVersion()));
            return found.containsKey(new Versioned(ref.apiVersion(), ref.kind()));
        }
        return true;
    }

    /** Empty if the version does not answer. An aggregated API may be down for good, so it is asked only once. */
    Optional<List<String>> deletableKindsOfNamespaces(String apiVersion) {
        Json served;
        try {
            served = transport.sendOnce(Request.get(versionPath(apiVersion)));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.BUSY)
                    && !BuiltInKinds.hasGroup(GroupKind.of(apiVersion, "").group())) {
                return Optional.empty();
            }
            served = transport.confirmedResourcesOf(apiVersion);
        }
        learn(apiVersion, served);
        return Optional.of(served.get("resources").items().stream()
                .filter(resource -> resource.flag("namespaced")
                        && !resource.text("name").contains("/")
                        && resource.get("verbs").items().containsAll(List.of(Json.of("list"), Json.of("delete"))))
                .map(resource -> resource.text("kind"))
                .toList());
    }

    /** Each {@code group/version/Kind} of the version. None if it belongs to an aggregated API that is down. */
    List<String> kindsOf(String apiVersion) {
        try {
            return transport.sendOnce(Request.get(versionPath(apiVersion))).get("resources").items().stream()
                    .map(resource -> apiVersion + "/" + resource.text("kind"))
                    .distinct()
                    .toList();
        } catch (ApiError e) {
            if (BuiltInKinds.hasGroup(GroupKind.of(apiVersion, "").group())) {
                throw e;
            }
            return List.of();
        }
    }

    List<String> collectionPath(ObjectRef ref) {
        BuiltInKinds.Kind kind =
                find(ref).orElseThrow(() -> new ApiError(ApiError.Kind.KIND_NOT_SERVED, "no such kind"));
        var path = new ArrayList<>(versionPath(ref.apiVersion()));
        if (kind.namespaced() && !ref.namespace().isEmpty()) {
            path.addAll(List.of("namespaces", segment(ref.namespace())));
        }
        path.add(kind.plural());
        return path;
    }

    List<String> objectPath(ObjectRef ref) {
        return Stream.concat(collectionPath(ref).stream(), Stream.of(segment(ref.name())))
                .toList();
    }

    private void learn(String apiVersion, Json served) {
        for (Json resource : served.get("resources").items()) {
            if (!resource.text("name").contains("/")) {
                found.put(
                        new Versioned(apiVersion, resource.text("kind")),
                        new BuiltInKinds.Kind(resource.text("name"), resource.flag("namespaced")));
            }
        }
    }

    private Json read(List<String> path) {
        try {
            return transport.send(Request.get(path));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.KIND_NOT_SERVED, ApiError.Kind.NOT_FOUND)) {
                return Json.ABSENT;
            }
            throw e;
        }
    }

    static List<String> versionPath(String apiVersion) {
        return Stream.concat(
                        Stream.of(apiVersion.contains("/") ? "apis" : "api"),
                        Arrays.stream(apiVersion.split("/", 2)).map(Discovery::segment))
                .toList();
    }

    /** Such a name would address another object or a whole collection, however it is escaped. */
    private static String segment(String name) {
        if (name.matches("\\.{0,2}") || name.contains("/") || name.contains("%")) {
            throw new ApiError(
                    ApiError.Kind.REFUSED,
                    "\"%s\" cannot be a name: it may not be empty, \".\" or \"..\", nor hold \"/\" or \"%%\""
                            .formatted(name));
        }
        return name;
    }
}
