package io.kubessa.cluster;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** All that a plan may do to a cluster: reads and dry runs. Each method throws {@link ApiError}. */
public interface ClusterView {
    /** What tells this cluster from others, or "" if the user may not read it. */
    String id();

    /** The context and server, for messages. */
    String describe();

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

    /** Up to a page of the objects of the reference's kind and namespace that match the label selector. */
    List<Json> list(ObjectRef kindAndNamespace, String selector);

    /** Returns once the object has changed or the time is up, with what is there then. */
    Optional<Obj> awaitChange(Obj known, Duration atMost);

    /** What a forced apply would store. */
    Obj dryApply(Obj body, String manager);

    /** The same, in the background. */
    CompletableFuture<Obj> startDryApply(Obj body, String manager);

    /** Validates and admits the object as a new one. Under a name that is taken, that ends in ALREADY_EXISTS. */
    Obj dryCreate(Obj object, String manager);

    /** What storing exactly this object would leave. It needs only the right to patch. */
    Obj dryOverwrite(Obj object, String manager);
}
