package io.kubessa.cluster;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.support.Tasks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * Every kind that a cluster serves, in its preferred version, with the names that kubectl takes for it.
 *
 * @param silent the API versions that did not answer
 */
public record ServedKinds(List<Kind> kinds, List<String> silent) {
    /** {@code names} are in lower case. */
    public record Kind(
            String apiVersion,
            String kind,
            String plural,
            boolean namespaced,
            boolean canBeDeployed,
            List<String> names) {
        public ObjectRef ref(String namespace, String name) {
            return new ObjectRef(apiVersion, kind, namespaced ? namespace : "", name);
        }

        public GroupKind groupKind() {
            return GroupKind.of(apiVersion, kind);
        }
    }

    static ServedKinds read(Transport transport, Executor background) {
        List<String> versions = transport.apiVersions();
        List<Json> documents = Tasks.join(Tasks.all(versions.stream()
                .map(version -> CompletableFuture.supplyAsync(() -> documentOf(version, transport), background))));
        var kinds = new LinkedHashMap<GroupKind, Kind>();
        var silent = new ArrayList<String>();
        for (int i = 0; i < versions.size(); i++) {
            String version = versions.get(i);
            if (!documents.get(i).isPresent()) {
                silent.add(version);
            }
            documents.get(i).get("resources").items().stream()
                    .filter(resource -> !resource.text("name").contains("/"))
                    .map(resource -> kindOf(version, resource))
                    .forEach(kind -> kinds.putIfAbsent(kind.groupKind(), kind));
        }
        return new ServedKinds(List.copyOf(kinds.values()), silent);
    }

    /** Takes {@code deploy}, {@code Deployment} or {@code deployments.apps}. As with kubectl, the first group wins. */
    public Kind named(String text) {
        String[] parts = text.toLowerCase(Locale.ROOT).split("\\.", 2);
        return kinds.stream()
                .filter(kind -> kind.names().contains(parts[0])
                        && (parts.length == 1
                                || parts[1].equals(kind.groupKind().group())))
                .findFirst()
                .orElseThrow(() -> new UserError("The cluster serves no kind \"" + text
                        + "\". `kubectl api-resources` lists those that it does."
                        + (silent.isEmpty() ? "" : " These APIs did not answer: " + String.join(", ", silent) + ".")));
    }

    /** An aggregated API may be down for good, so it is asked only once. */
    private static Json documentOf(String version, Transport transport) {
        Request request = Request.get(Discovery.versionPath(version));
        try {
            return BuiltInKinds.hasGroup(GroupKind.of(version, "").group())
                    ? transport.send(request)
                    : transport.sendOnce(request);
        } catch (ApiError e) {
            return Json.ABSENT;
        }
    }

    private static Kind kindOf(String version, Json resource) {
        List<String> names = Stream.concat(
                        Stream.of("name", "singularName", "kind").map(resource::text),
                        resource.get("shortNames").items().stream().map(Json::text))
                .filter(name -> !name.isEmpty())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        boolean canBeDeployed = resource.get("verbs").items().containsAll(List.of(Json.of("list"), Json.of("patch")));
        return new Kind(
                version,
                resource.text("kind"),
                resource.text("name"),
                resource.flag("namespaced"),
                canBeDeployed,
                names);
    }
}
