package io.kubessa.cluster;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kubeconfig.ChildKubeconfig;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All that a plan may do to a cluster: reads and dry runs. Each method throws {@link ApiError}. */
public interface ClusterView {
    /** A label selector and a field selector. Either may be "". */
    record Selectors(String labels, String fields) {
        /** The field selector for one name. */
        public static String ofName(String name) {
            return "metadata.name=" + name.replaceAll("[\\\\,=]", "\\\\$0");
        }
    }

    /** The continuation is "" after the last page. */
    record Page(List<Json> items, String continuation) {}

    /** An object as it was last seen, and what has become of it. */
    record Observation(Obj object, Presence presence) {
        public enum Presence {
            PRESENT,
            /** This is the state in which it went. */
            DELETED,
            /** It went unwatched, and may have changed before that. */
            VANISHED
        }

        public Optional<Obj> ifPresent() {
            return presence == Presence.PRESENT ? Optional.of(object) : Optional.empty();
        }
    }

    /** The server's version, and each {@code group/version} and {@code group/version/Kind} that it serves. */
    record Capabilities(String version, List<String> apis) {
        public static final Capabilities UNKNOWN = new Capabilities("", List.of());
    }

    Capabilities capabilities();

    /** For a program that only reads. */
    ChildKubeconfig kubeconfigForChildProcess();

    /** What tells this cluster from others, or "" if the user may not read it. */
    String id();

    /** The context and server, for messages. */
    String describe();

    /** The API server's URL. */
    String server();

    /** The metadata of the objects of the reference's kind, in its namespace or else in all. */
    Inventory inventoryOfKind(ObjectRef kindAndNamespace, int atMost);

    Inventory inventoryOfNamespace(String namespace);

    /** The namespace of the kubeconfig's context. */
    String defaultNamespace();

    /** Does in the background what a later call would wait for. That call meets any failure again, and reports it. */
    void warmUp(Consumer<ClusterView> reads);

    /** Empty if the kind is not served. */
    Optional<Boolean> isNamespaced(ObjectRef ref);

    Optional<Obj> get(ObjectRef ref);

    /** Like {@link #get}, but through another version of the kind if this one is not served, and empty if none is. */
    Optional<Obj> getInAnyVersion(ObjectRef ref);

    /** The object's metadata as of a few seconds ago. Empty says nothing about the object. */
    Optional<Obj> recentMetadata(ObjectRef ref);

    /** The objects of the reference's kind and namespace, or of all if it has none. Each page is read when it is reached. */
    Stream<Json> list(ObjectRef kindAndNamespace, Selectors selectors);

    /** One page of their metadata. The continuation is "" for the first. */
    Page listMetadata(ObjectRef kindAndNamespace, Selectors selectors, long atMost, String continuation);

    /** Returns once the object has changed or the time is up. */
    Observation awaitChange(Obj known, Duration atMost);

    /** What a forced apply would store. */
    Obj dryApply(Obj body, String manager);

    /** The same, in the background. */
    CompletableFuture<Obj> startDryApply(Obj body, String manager);

    /** Validates and admits the object as a new one. Under a name that is taken, that ends in ALREADY_EXISTS. */
    Obj dryCreate(Obj object, String manager);

    /** What storing exactly this object would leave. It needs only the right to patch. */
    Obj dryOverwrite(Obj object, String manager);
}
