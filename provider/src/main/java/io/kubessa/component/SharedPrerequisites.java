package io.kubessa.component;

import static java.util.Objects.requireNonNull;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Namespaces;
import io.kubessa.run.ProviderContext;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The CRDs and Namespaces that this run's components bring, so that one component's objects can follow another's
 * without the program saying so.
 */
final class SharedPrerequisites {
    /** How long to look out for a component that the program has not started yet. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** The same where nothing is missing, and another component could only be changing a schema. */
    private static final Duration SHORT_GRACE = Duration.ofMillis(300);

    /** How long to wait for other components to render. */
    private static final Duration RENDER_PATIENCE = Duration.ofMinutes(5);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    /** A CRD by the kind that it brings, or a Namespace by its name. */
    record Need(GroupKind kind, String namespace) {
        static Need namespace(String name) {
            return new Need(Namespaces.named(name).groupKind(), name);
        }

        static Optional<Need> metBy(Obj object) {
            if (Definitions.isDefinition(object)) {
                return Optional.of(new Need(Definitions.kindDefinedBy(object), ""));
            }
            return Namespaces.isNamespace(GroupKind.of(object))
                    ? Optional.of(Need.namespace(ObjectRef.of(object).name()))
                    : Optional.empty();
        }

        static Stream<Need> of(ObjectRef ref) {
            Stream<Need> kind =
                    BuiltInKinds.contains(ref.groupKind()) ? Stream.empty() : Stream.of(new Need(ref.groupKind(), ""));
            return ref.namespace().isEmpty() ? kind : Stream.concat(kind, Stream.of(Need.namespace(ref.namespace())));
        }
    }

    private final ProviderContext context;
    private final AtomicInteger rendering = new AtomicInteger();
    private volatile Instant lastStep = Instant.now();
    private final Map<Need, CompletableFuture<List<PendingChild>>> promised = new ConcurrentHashMap<>();

    SharedPrerequisites(ProviderContext context) {
        this.context = context;
    }

    /** Renders, and promises the prerequisites among the objects before any other component stops waiting. */
    Map<Need, CompletableFuture<List<PendingChild>>> promiseAfter(Supplier<List<Obj>> render) {
        return whileRendering(() -> {
            var own = new HashMap<Need, CompletableFuture<List<PendingChild>>>();
            List<Obj> objects = render.get();
            for (Obj object : objects) {
                Need.metBy(object).ifPresent(need -> own.putIfAbsent(need, new CompletableFuture<>()));
            }
            own.forEach(promised::putIfAbsent);
            objects.forEach(context.ledger()::noteDefinition);
            return own;
        });
    }

    /** Others wait while this runs, and for a moment after, so that there is no gap between two such steps. */
    <T> T whileRendering(Supplier<T> step) {
        rendering.incrementAndGet();
        try {
            return step.get();
        } finally {
            lastStep = Instant.now();
            rendering.decrementAndGet();
        }
    }

    /** Returns once it is known who brings what these objects need, or that nobody does. */
    void awaitPromisesFor(List<ObjectRef> objects) {
        var open = new HashMap<Need, ObjectRef>();
        objects.forEach(
                ref -> Need.of(ref).filter(need -> !isExpected(need)).forEach(need -> open.putIfAbsent(need, ref)));
        List<Need> missing = open.keySet().stream()
                .filter(need -> !exists(need, requireNonNull(open.get(need))))
                .toList();
        // A kind that is served may still be about to change.
        List<Need> awaited = open.keySet().stream()
                .filter(need -> need.namespace().isEmpty() || missing.contains(need))
                .toList();
        Instant limit = Instant.now().plus(RENDER_PATIENCE);
        while (!awaited.stream().allMatch(this::isExpected) && Instant.now().isBefore(limit)) {
            Duration grace = missing.stream().allMatch(this::isExpected) ? SHORT_GRACE : GRACE;
            if (rendering.get() == 0 && Instant.now().isAfter(lastStep.plus(grace))) {
                return;
            }
            context.cancellation().sleep(POLL_INTERVAL);
        }
    }

    /** The child that meets the need, with those that serve its kind. None if their component has failed. */
    Optional<CompletableFuture<List<PendingChild>>> promiseOf(Need need) {
        return Optional.ofNullable(promised.get(need));
    }

    private boolean isExpected(Need need) {
        return promised.containsKey(need)
                || (need.namespace().isEmpty()
                        ? context.ledger().isNamespaced(need.kind()).isPresent()
                        : context.ledger().hasNamespace(need.namespace()));
    }

    private boolean exists(Need need, ObjectRef user) {
        if (context.rendersOnly() || need.namespace().matches("default|kube-system")) {
            return true;
        }
        try {
            return need.namespace().isEmpty()
                    ? context.cluster().isNamespaced(user).isPresent()
                    : context.cluster().get(Namespaces.named(need.namespace())).isPresent();
        } catch (UserError cannotTell) {
            return true;
        }
    }
}
