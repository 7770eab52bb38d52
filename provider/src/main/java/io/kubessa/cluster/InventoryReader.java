package io.kubessa.cluster;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Contents;
import io.kubessa.support.Tasks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Lists objects by their metadata alone. */
record InventoryReader(Transport transport, Discovery discovery, Executor background) {
    private static final int PAGE = 500;

    Inventory ofKind(ObjectRef scope, int atMost) {
        var objects = new ArrayList<Obj>();
        try {
            if (!discovery.surelyServes(scope)) {
                return Inventory.EMPTY;
            }
            Request list = Request.metadataList(discovery.collectionPath(scope)).with("limit", String.valueOf(PAGE));
            String next = "";
            do {
                Json page = transport.send(next.isEmpty() ? list : list.with("continue", next));
                page.get("items")
                        .items()
                        .forEach(item -> objects.add(item.asObj()
                                .with("apiVersion", scope.apiVersion())
                                .with("kind", scope.kind())));
                next = page.text("metadata", "continue");
            } while (!next.isEmpty() && objects.size() < atMost);
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.FORBIDDEN, ApiError.Kind.WEBHOOK_DOWN)) {
                return new Inventory(objects, List.of(scope.groupKind().toString()));
            }
            if (!e.is(ApiError.Kind.KIND_NOT_SERVED, ApiError.Kind.NOT_FOUND)) {
                throw e;
            }
        }
        return new Inventory(objects, List.of());
    }

    Inventory ofNamespace(String namespace) {
        Stream<List<String>> groups = transport.apiGroups().get("groups").items().stream()
                .map(group -> group.get("versions").items().stream()
                        .map(version -> version.text("groupVersion"))
                        .toList());
        List<CompletableFuture<Inventory>> parts = Stream.concat(Stream.of(List.of("v1")), groups)
                .map(versions -> CompletableFuture.supplyAsync(() -> ofGroup(versions, namespace), background))
                .toList();
        return Inventory.of(parts.stream().map(Tasks::join));
    }

    private Inventory ofGroup(List<String> versions, String namespace) {
        var kinds = new LinkedHashMap<GroupKind, ObjectRef>();
        var unreadable = new ArrayList<String>();
        for (String apiVersion : versions) {
            Optional<List<String>> served = discovery.deletableKindsOfNamespaces(apiVersion);
            served.orElse(List.of())
                    .forEach(kind -> kinds.putIfAbsent(
                            GroupKind.of(apiVersion, kind), new ObjectRef(apiVersion, kind, namespace, "")));
            if (served.isEmpty() && Contents.isWorthListing(GroupKind.of(apiVersion, ""))) {
                unreadable.add(apiVersion);
            }
        }
        List<CompletableFuture<Inventory>> lists = kinds.values().stream()
                .filter(scope -> Contents.isWorthListing(scope.groupKind()))
                .map(scope -> CompletableFuture.supplyAsync(() -> ofKind(scope, Integer.MAX_VALUE), background))
                .toList();
        return Inventory.of(
                Stream.concat(lists.stream().map(Tasks::join), Stream.of(new Inventory(List.of(), unreadable))));
    }
}
