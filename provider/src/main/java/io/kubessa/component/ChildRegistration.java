package io.kubessa.component;

import static java.util.Objects.requireNonNull;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.SdkContract;
import io.kubessa.manifest.ImpliedOrder;
import io.kubessa.manifest.InstallOrder;
import io.kubessa.manifest.Manifest;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.support.Tasks;
import io.kubessa.support.Urn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Registers one component's children, each as soon as those that it depends on are in place. */
final class ChildRegistration {
    private final ProviderContext context;
    private final SharedPrerequisites prerequisites;
    private final Monitor monitor;
    private final String parent;
    private final Map<SharedPrerequisites.Need, CompletableFuture<List<PendingChild>>> promises;
    private final Map<ObjectRef.Identity, PendingChild> pending = new HashMap<>();

    ChildRegistration(
            ProviderContext context,
            SharedPrerequisites prerequisites,
            Monitor monitor,
            String parent,
            Map<SharedPrerequisites.Need, CompletableFuture<List<PendingChild>>> promises) {
        this.context = context;
        this.prerequisites = prerequisites;
        this.monitor = monitor;
        this.parent = parent;
        this.promises = promises;
    }

    /**
     * Returns after the last child, so that whatever depends on the component waits for them all. A child is registered
     * even if one that it depends on has failed: the engine then skips it, and would otherwise delete it.
     */
    List<Components.Child> run(
            String componentName,
            Obj inputs,
            List<InstallOrder.Entry> entries,
            List<Sources.Item> items,
            Executor background) {
        String prefix = inputs.get("resourcePrefix").unwrapped() instanceof Str given ? given.value() : componentName;
        var options = new HashMap<ObjectRef, Json>();
        items.forEach(item -> options.put(ObjectRef.of(item.manifest().object()), item.options()));
        entries.forEach(entry -> pending.put(entry.identity(), new PendingChild(monitor, background)));
        var implied = new ImpliedOrder(entries, inputs.flag("skipAwait"));
        if (new Urn(parent).type().equals(SdkContract.CHART)) {
            orderGeneratedValues(entries, prefix, implied);
        }
        var children = new ArrayList<CompletableFuture<Components.Child>>();
        for (InstallOrder.Entry entry : entries) {
            Obj object = inputs.flag("skipAwait")
                    ? Annotation.SKIP_AWAIT.setOn(entry.manifest().object())
                    : entry.manifest().object();
            ObjectRef ref = ObjectRef.of(object);
            String name = nameOf(prefix, ref);
            PendingChild child = pending(ref.identity());
            Optional<SharedPrerequisites.Need> meets = SharedPrerequisites.Need.metBy(object);
            context.ledger()
                    .expectChild(new RunLedger.Child(
                            new Urn(parent).child(ref.token(), name),
                            ref,
                            inputs.text("namespace"),
                            entry.manifest().origin(),
                            inputs.flag("adopt"),
                            meets.isEmpty() ? Optional.of(child) : Optional.empty()));
            Monitor.Options chosen = Monitor.Options.of(
                    options.getOrDefault(ref, options.getOrDefault(ref.inNamespace(""), Json.ABSENT)));
            child.registeredBy(
                    dependencies(entry, implied).thenCompose(urns -> submit(ref.token(), name, object, urns, chosen)));
            meets.map(promises::get)
                    .ifPresent(promise -> promise.complete(
                            Stream.concat(Stream.of(ref.identity()), implied.servingKindOf(object).stream())
                                    .map(this::pending)
                                    .toList()));
            children.add(child.ready()
                    .thenApply(resource ->
                            new Components.Child(ref, resource, context.ledger().wasSkipped(new Urn(resource.urn())))));
        }
        return Tasks.joinAll(children);
    }

    private static String nameOf(String prefix, ObjectRef ref) {
        return prefix.isEmpty() ? ref.id() : prefix + ":" + ref.id();
    }

    /** The first child with generated values saves those of all, so the others follow it. */
    private void orderGeneratedValues(List<InstallOrder.Entry> entries, String prefix, ImpliedOrder implied) {
        var generating = new ArrayList<ObjectRef.Identity>();
        for (InstallOrder.Entry entry : entries) {
            Manifest manifest = entry.manifest();
            ObjectRef ref = ObjectRef.of(manifest.object());
            if (context.ledger()
                    .generatedValues()
                    .expectChild(
                            new Urn(parent).child(ref.token(), nameOf(prefix, ref)),
                            manifest.origin(),
                            manifest.object())) {
                generating.add(entry.identity());
            }
        }
        generating.stream().skip(1).forEach(other -> implied.order(generating.get(0), other));
    }

    private CompletableFuture<List<String>> dependencies(InstallOrder.Entry entry, ImpliedOrder implied) {
        Stream<CompletableFuture<Monitor.Registered>> siblings = Stream.concat(
                entry.dependsOn().stream().map(id -> pending(id).ready()),
                implied.before(entry.identity()).stream().map(id -> pending(id).follow()));
        Obj object = entry.manifest().object();
        Stream<CompletableFuture<List<String>>> elsewhere = SharedPrerequisites.Need.of(ObjectRef.of(object))
                .filter(need -> !promises.containsKey(need)
                        && SharedPrerequisites.Need.metBy(object).isEmpty())
                .flatMap(need -> prerequisites.promiseOf(need).stream())
                // The other component reports its own failure.
                .map(promise -> promise.thenCompose(
                                others -> urnsOf(others.stream().map(PendingChild::follow)))
                        .exceptionally(failure -> List.of()));
        return Tasks.all(Stream.concat(Stream.of(urnsOf(siblings)), elsewhere))
                .thenApply(
                        lists -> lists.stream().flatMap(List::stream).distinct().toList());
    }

    private static CompletableFuture<List<String>> urnsOf(Stream<CompletableFuture<Monitor.Registered>> children) {
        return Tasks.all(children.map(child -> child.thenApply(Monitor.Registered::urn)));
    }

    private PendingChild pending(ObjectRef.Identity id) {
        return requireNonNull(pending.get(id));
    }

    private CompletableFuture<Monitor.Registered> submit(
            String type, String name, Obj object, List<String> dependsOn, Monitor.Options options) {
        context.workers().childSubmitted();
        return monitor.registerChild(parent, type, name, object, dependsOn, options)
                .whenComplete((resource, failure) -> context.workers().childFinished());
    }
}
