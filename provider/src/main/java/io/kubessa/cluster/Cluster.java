package io.kubessa.cluster;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.SecretData;
import io.kubessa.kubeconfig.ChildKubeconfig;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Messages;
import io.kubessa.support.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One cluster, with the writes that only a real run may make. Nothing is read or dialled until it is needed. */
public final class Cluster implements ClusterView {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final int PAGE_SIZE = 200;

    private final Transport transport;
    private final Discovery discovery;
    private final MetadataSnapshot snapshot;
    private final Cancellation cancellation;
    private final SecretMask secrets;
    private final Executor background;

    public Cluster(
            Settings settings, Messages messages, Cancellation cancellation, SecretMask secrets, Executor background) {
        this.cancellation = cancellation;
        this.secrets = secrets;
        this.background = background;
        transport = new Transport(settings, messages, cancellation, secrets);
        discovery = new Discovery(transport);
        snapshot = new MetadataSnapshot(transport, discovery);
    }

    @Override
    public void warmUp(Consumer<ClusterView> reads) {
        background.execute(() -> {
            try {
                reads.accept(this);
            } catch (UserError reportedLater) {
                // The call that needs the answer meets the same error.
            }
        });
    }

    @Override
    public Capabilities capabilities() {
        List<String> versions = transport.apiVersions();
        Stream<String> kinds =
                Tasks.forEach(versions, discovery::kindsOf).stream().flatMap(List::stream);
        return new Capabilities(
                transport.send(Request.get(List.of("version"))).text("gitVersion"),
                Stream.concat(versions.stream(), kinds).toList());
    }

    @Override
    public ChildKubeconfig kubeconfigForChildProcess() {
        // Connect first, since the other program lacks our retries and our messages.
        transport.clusterId();
        return transport.connection().forChildProcess();
    }

    @Override
    public String defaultNamespace() {
        return transport.connection().namespace();
    }

    @Override
    public String server() {
        return transport
                .connection()
                .server()
                .newBuilder()
                .username("")
                .password("")
                .toString();
    }

    @Override
    public Inventory inventoryOfKind(ObjectRef kindAndNamespace, int atMost) {
        return new InventoryReader(transport, discovery, background).ofKind(kindAndNamespace, atMost);
    }

    @Override
    public Inventory inventoryOfNamespace(String namespace) {
        return new InventoryReader(transport, discovery, background).ofNamespace(namespace);
    }

    @Override
    public String id() {
        return transport.clusterId();
    }

    @Override
    public String describe() {
        return "context \"%s\" (%s:%d)"
                .formatted(
                        transport.connection().context(),
                        transport.connection().server().host(),
                        transport.connection().server().port());
    }

    @Override
    public Optional<Boolean> isNamespaced(ObjectRef ref) {
        return discovery.find(ref).map(BuiltInKinds.Kind::namespaced);
    }

    @Override
    public Optional<Obj> get(ObjectRef ref) {
        try {
            return Optional.of(object(Request.get(discovery.objectPath(ref)).about(ref)));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.NOT_FOUND, ApiError.Kind.NAMESPACE_MISSING)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Optional<Obj> getInAnyVersion(ObjectRef ref) {
        try {
            return get(ref);
        } catch (ApiError e) {
            if (!e.is(ApiError.Kind.KIND_NOT_SERVED)) {
                throw e;
            }
        }
        for (String version : transport.versionsServing(ref.groupKind())) {
            var other = new ObjectRef(version, ref.kind(), ref.namespace(), ref.name());
            try {
                if (discovery.surelyServes(other)) {
                    return get(other);
                }
            } catch (ApiError e) {
                if (!e.is(ApiError.Kind.KIND_NOT_SERVED)) {
                    throw e;
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<Obj> recentMetadata(ObjectRef ref) {
        return snapshot.find(ref);
    }

    @Override
    public Stream<Json> list(ObjectRef kindAndNamespace, Selectors selectors) {
        Request all = Request.get(discovery.collectionPath(kindAndNamespace));
        return Stream.iterate(
                        page(all, selectors, PAGE_SIZE, ""),
                        Objects::nonNull,
                        page -> page.continuation().isEmpty()
                                ? null
                                : page(all, selectors, PAGE_SIZE, page.continuation()))
                .flatMap(page -> page.items().stream());
    }

    @Override
    public Page listMetadata(ObjectRef kindAndNamespace, Selectors selectors, long atMost, String continuation) {
        return page(Request.metadataList(discovery.collectionPath(kindAndNamespace)), selectors, atMost, continuation);
    }

    @Override
    public Observation awaitChange(Obj known, Duration atMost) {
        long start = System.nanoTime();
        return nextEvent(known, atMost)
                .or(() -> {
                    // Poll: watching is forbidden, the version is too old, or a proxy ends each watch at once.
                    Duration early = POLL.minusNanos(System.nanoTime() - start);
                    cancellation.sleep(early.isNegative() ? Duration.ZERO : early);
                    return getInAnyVersion(ObjectRef.of(known))
                            .map(live -> new Observation(live, Observation.Presence.PRESENT));
                })
                // It may have gone just after the watch ended, and the server still knows how.
                .or(() -> nextEvent(known, POLL))
                .orElseGet(() -> new Observation(known, Observation.Presence.VANISHED));
    }

    @Override
    public Obj dryApply(Obj body, String manager) {
        return object(applying(body, manager, true).dry());
    }

    @Override
    public CompletableFuture<Obj> startDryApply(Obj body, String manager) {
        return CompletableFuture.supplyAsync(() -> dryApply(body, manager), background);
    }

    @Override
    public Obj dryCreate(Obj object, String manager) {
        return object(Request.post(discovery.collectionPath(ObjectRef.of(object)), object)
                .about(ObjectRef.of(object))
                .with("fieldManager", manager)
                .with("fieldValidation", "Strict")
                .dry());
    }

    @Override
    public Obj dryOverwrite(Obj object, String manager) {
        Json replaceAll = new Arr(List.of(JsonPatch.replace("", object)));
        return object(patching(ObjectRef.of(object), replaceAll, manager)
                .with("fieldValidation", "Strict")
                .dry());
    }

    public ServedKinds servedKinds() {
        return ServedKinds.read(transport, background);
    }

    public Obj apply(Obj body, String manager, boolean force) {
        snapshot.noteWrite(ObjectRef.of(body));
        return object(applying(body, manager, force));
    }

    /** Patches the object as it was read: STALE if it has changed since. */
    public Obj patch(Obj known, List<Json> operations, String manager) {
        Json guard = JsonPatch.replace("/metadata/resourceVersion", known.get("metadata", "resourceVersion"));
        return patchAnyVersion(
                ObjectRef.of(known),
                Stream.concat(Stream.of(guard), operations.stream()).toList(),
                manager);
    }

    /** For operations that themselves test what they rely on. */
    public Obj patchAnyVersion(ObjectRef ref, List<Json> operations, String manager) {
        snapshot.noteWrite(ref);
        return object(patching(ref, Json.array(operations.stream()), manager));
    }

    /** Deletes the object as it was read: STALE if it has changed since. Gives the object if it lingers. */
    public Optional<Obj> delete(Obj known, String propagationPolicy) {
        ObjectRef ref = ObjectRef.of(known);
        Obj preconditions = Obj.EMPTY
                .with("uid", known.get("metadata", "uid"))
                .with("resourceVersion", known.get("metadata", "resourceVersion"));
        try {
            Obj reply = object(Request.delete(
                            discovery.objectPath(ref),
                            Obj.EMPTY
                                    .with("propagationPolicy", propagationPolicy)
                                    .with("preconditions", preconditions))
                    .about(ref));
            return reply.text("kind").equals("Status") ? Optional.empty() : get(ref);
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.KIND_NOT_SERVED)) {
                // Another version may still serve the object.
                throw new ApiError(ApiError.Kind.STALE, ref.apiVersion() + " is no longer served");
            }
            if (e.is(ApiError.Kind.NOT_FOUND, ApiError.Kind.NAMESPACE_MISSING)) {
                return Optional.empty();
            }
            throw e;
        } finally {
            snapshot.noteDelete(ref);
        }
    }

    private Page page(Request collection, Selectors selectors, long atMost, String continuation) {
        Json reply = transport.send(collection
                .with("labelSelector", selectors.labels())
                .with("fieldSelector", selectors.fields())
                .with("limit", String.valueOf(atMost))
                .with("continue", continuation));
        return new Page(reply.get("items").items(), reply.text("metadata", "continue"));
    }

    private Optional<Observation> nextEvent(Obj known, Duration atMost) {
        ObjectRef ref = ObjectRef.of(known);
        Request watch = Request.get(discovery.collectionPath(ref))
                .with("watch", "true")
                .with("fieldSelector", Selectors.ofName(ref.name()))
                .with("resourceVersion", known.text("metadata", "resourceVersion"))
                .with("timeoutSeconds", String.valueOf(Math.max(1, atMost.toSeconds())));
        return transport
                .firstLine(
                        watch, atMost.plusSeconds(5), line -> !line.text("type").equals("BOOKMARK"))
                .filter(event -> event.text("type").matches("ADDED|MODIFIED|DELETED"))
                .map(event -> new Observation(
                        learnSecrets(event.get("object").asObj()),
                        event.text("type").equals("DELETED")
                                ? Observation.Presence.DELETED
                                : Observation.Presence.PRESENT));
    }

    private Request applying(Obj body, String manager, boolean force) {
        return Request.apply(discovery.objectPath(ObjectRef.of(body)), body)
                .about(ObjectRef.of(body))
                .with("fieldManager", manager)
                .with("force", String.valueOf(force));
    }

    private Request patching(ObjectRef ref, Json operations, String manager) {
        return Request.jsonPatch(discovery.objectPath(ref), operations)
                .about(ref)
                .with("fieldManager", manager);
    }

    private Obj object(Request request) {
        return learnSecrets(transport.send(request).asObj());
    }

    private Obj learnSecrets(Obj object) {
        if (SecretData.isSecret(object)) {
            secrets.learn(SecretData.mark(object));
        }
        return object;
    }
}
