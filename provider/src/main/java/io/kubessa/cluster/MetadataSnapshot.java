package io.kubessa.cluster;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Recent metadata of many objects for the price of one request. It can prove that an object has not moved; whatever it
 * lacks is read the ordinary way.
 */
final class MetadataSnapshot {
    private static final Duration LIFE = Duration.ofSeconds(5);
    private static final int PAGE = 500;

    /** One list, read a page at a time. */
    private final class Listing {
        private final ObjectRef scope;
        private final Map<String, Obj> byId = new ConcurrentHashMap<>();
        private Instant expires = Instant.MIN;
        private String next = "";
        private int hitsOnPage;
        private boolean useless;

        Listing(ObjectRef scope) {
            this.scope = scope;
        }

        synchronized Optional<Obj> find(String id) {
            if (!useless && Instant.now().isAfter(expires)) {
                byId.clear();
                readPage("");
                expires = Instant.now().plus(LIFE);
            }
            // Another page only while pages pay: among thousands of others' objects, single reads are cheaper.
            if (!byId.containsKey(id) && !next.isEmpty() && hitsOnPage >= PAGE / 50) {
                readPage(next);
            }
            hitsOnPage += byId.containsKey(id) ? 1 : 0;
            return Optional.ofNullable(byId.get(id));
        }

        private void readPage(String from) {
            hitsOnPage = 0;
            next = "";
            try {
                Request list =
                        Request.metadataList(discovery.collectionPath(scope)).with("limit", String.valueOf(PAGE));
                Json page = transport.send(from.isEmpty() ? list : list.with("continue", from));
                page.get("items")
                        .items()
                        .forEach(item -> byId.put(ObjectRef.of(item).id(), item.asObj()));
                next = page.text("metadata", "continue");
            } catch (ApiError e) {
                useless = true;
            }
        }
    }

    private final Transport transport;
    private final Discovery discovery;
    private final Map<ObjectRef, Listing> listings = new ConcurrentHashMap<>();
    private final Map<GroupKind, String> firstNamespace = new ConcurrentHashMap<>();
    private final Set<ObjectRef.Identity> written = ConcurrentHashMap.newKeySet();
    private volatile boolean deleted;

    MetadataSnapshot(Transport transport, Discovery discovery) {
        this.transport = transport;
        this.discovery = discovery;
    }

    Optional<Obj> find(ObjectRef ref) {
        if (written.contains(ref.identity())) {
            return Optional.empty();
        }
        if (deleted) {
            deleted = false;
            listings.clear();
        }
        // A kind that is asked for in a second namespace is probably in many: try them all at once.
        boolean spread = !firstNamespace
                .computeIfAbsent(ref.groupKind(), kind -> ref.namespace())
                .equals(ref.namespace());
        Optional<Obj> anywhere = spread ? listing(ref, "").find(ref.id()) : Optional.empty();
        return anywhere.or(() -> listing(ref, ref.namespace()).find(ref.id()));
    }

    void noteWrite(ObjectRef ref) {
        written.add(ref.identity());
    }

    /** A delete can take other objects along, so nothing listed before it counts. */
    void noteDelete(ObjectRef ref) {
        noteWrite(ref);
        deleted = true;
    }

    private Listing listing(ObjectRef ref, String namespace) {
        return listings.computeIfAbsent(new ObjectRef(ref.apiVersion(), ref.kind(), namespace, ""), Listing::new);
    }
}
