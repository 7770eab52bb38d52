package io.kubessa.resource;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.TypeToken;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the objects of a type, a page at a time, under the IDs that import and {@code get} take. */
public record Lister(ClusterView cluster) {
    private static final long USUAL_PAGE_SIZE = 500;
    private static final Set<String> FILTERS = Set.of("namespace", "name", "labelSelector", "fieldSelector");

    /** The continuation is "" after the last page. */
    public record Found(List<ObjectRef> objects, String continuation) {}

    /** {@code limit} and {@code pageSize} are zero unless they were asked for. */
    public Found list(String type, Obj query, long limit, long pageSize, String continuation) {
        TypeToken token = TypeToken.parse(type);
        Obj filters = filters(query);
        var kind = new ObjectRef(token.apiVersion(), token.impliedKind(), filters.text("namespace"), "");
        boolean namespaced = cluster.isNamespaced(kind)
                .orElseThrow(() ->
                        new UserError("The cluster serves no kind " + kind.kind() + " in " + kind.apiVersion() + "."));
        if (!namespaced && !kind.namespace().isEmpty()) {
            throw new UserError(kind.kind() + " is not namespaced. Leave the namespace out of the query.");
        }
        // The limit is for all pages together, so the continuation also says how many objects went before.
        String[] resumed = (continuation.isEmpty() ? "0 " : continuation).split(" ", 2);
        if (resumed.length < 2 || !resumed[0].matches("\\d{1,18}")) {
            throw new UserError("The continuation token is not one that Kubessa gave. Start the list again.");
        }
        long before = Long.parseLong(resumed[0]);
        long size = pageSize > 0 ? pageSize : USUAL_PAGE_SIZE;
        // The Pulumi CLI lowers its limit from page to page, where the protocol has it stay.
        long left = limit > before ? limit - before : limit;
        ClusterView.Page page =
                cluster.listMetadata(kind, selectors(filters), limit > 0 ? Math.min(left, size) : size, resumed[1]);
        List<ObjectRef> objects = page.items().stream()
                .map(item -> new ObjectRef(
                        kind.apiVersion(),
                        kind.kind(),
                        item.text("metadata", "namespace"),
                        item.text("metadata", "name")))
                .toList();
        boolean isLast = page.continuation().isEmpty() || (limit > 0 && objects.size() >= left);
        return new Found(objects, isLast ? "" : (before + objects.size()) + " " + page.continuation());
    }

    /** The official plugin also takes the name and the namespace under {@code metadata}. */
    private static Obj filters(Obj query) {
        var filters = new LinkedHashMap<>(query.get("metadata").fields());
        filters.putAll(
                query.get("metadata").isContainer() ? query.without("metadata").fields() : query.fields());
        filters.values().removeIf(Json::isNull);
        filters.forEach((key, value) -> {
            if (!FILTERS.contains(key) || !(value.unwrapped() instanceof Str)) {
                throw new UserError("A list cannot be filtered by this " + key + ". Give any of "
                        + String.join(", ", new TreeSet<>(FILTERS)) + ", as text.");
            }
        });
        return new Obj(filters);
    }

    private static ClusterView.Selectors selectors(Obj filters) {
        String name = filters.text("name").isEmpty() ? "" : ClusterView.Selectors.ofName(filters.text("name"));
        return new ClusterView.Selectors(
                filters.text("labelSelector"),
                Stream.of(name, filters.text("fieldSelector"))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(",")));
    }
}
