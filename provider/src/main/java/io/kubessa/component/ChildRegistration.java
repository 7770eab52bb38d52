package io.kubessa.component;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.manifest.InstallOrder;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.support.Tasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Registers one component's children, each as soon as those that it depends on are in place. */
final class ChildRegistration {
    private final ProviderContext context;
    private final SharedPrerequisites prerequisites;
    private final Monitor monitor;
    private final String parent;
    private final Map<SharedPrerequisites.Need, CompletableFuture<Optional<String>>> promises;
    private final Map<ObjectRef.Identity, CompletableFuture<Monitor.Registered>> registered = new LinkedHashMap<>();
    private final List<Runnable> laterWaits = new CopyOnWriteArrayList<>();

    ChildRegistration(
            ProviderContext context,
            SharedPrerequisites prerequisites,
            Monitor monitor,
            String parent,
            Map<SharedPrerequisites.Need, CompletableFuture<Optional<String>>> promises) {
        this.context = context;
        this.prerequisites = prerequisites;
        this.monitor = monitor;
        this.parent = parent;
        this.promises = promises;
    }

    /** Returns after the last child, so that whatever depends on the component waits for them all. */
    List<Components.Child> run(
            String componentName,
            Obj inputs,
            List<InstallOrder.Entry> entries,
            List<Sources.Item> items,
            Executor background) {
        String prefix = inputs.get("resourcePrefix").unwrapped() instanceof Str given ? given.value() : componentName;
        Set<ObjectRef.Identity> dependedOn =
                entries.stream().flatMap(entry -> entry.dependsOn().stream()).collect(Collectors.toSet());
        var options = new HashMap<ObjectRef, Json>();
        items.forEach(item -> options.put(ObjectRef.of(item.manifest().object()), item.options()));
        var children = new ArrayList<CompletableFuture<Components.Child>>();
        for (InstallOrder.Entry entry : entries) {
            Obj object = inputs.flag("skipAwait")
                    ? Annotation.SKIP_AWAIT.setOn(entry.manifest().object())
                    : entry.manifest().object();
            ObjectRef ref = ObjectRef.of(object);
            String name = prefix.isEmpty() ? ref.id() : prefix + ":" + ref.id();
            boolean mayGiveWay = !dependedOn.contains(ref.identity())
                    && SharedPrerequisites.Need.metBy(object).isEmpty();
            context.ledger()
                    .expectChild(
                            ref.token(),
                            name,
                            new RunLedger.Child(
                                    entry.manifest().origin(),
                                    inputs.flag("adopt"),
                                    mayGiveWay ? Optional.of(laterWaits::add) : Optional.empty()));
            Monitor.Options chosen = Monitor.Options.of(
                    options.getOrDefault(ref, options.getOrDefault(ref.inNamespace(""), Json.ABSENT)));
            CompletableFuture<Monitor.Registered> child =
                    dependencies(entry, ref).thenCompose(urns -> submit(ref.token(), name, object, urns, chosen));
            registered.put(ref.identity(), child);
            SharedPrerequisites.Need.metBy(object).map(promises::get).ifPresent(promise -> keep(promise, child));
            children.add(child.thenApply(resource -> new Components.Child(ref, resource)));
        }
        List<Components.Child> done = Tasks.joinAll(children);
        Tasks.joinAll(laterWaits.stream()
                .map(wait -> CompletableFuture.runAsync(wait, background))
                .toList());
        return done;
    }

    private CompletableFuture<List<String>> dependencies(InstallOrder.Entry entry, ObjectRef ref) {
        Stream<CompletableFuture<Optional<String>>> siblings = entry.dependsOn().stream()
                .map(registered::get)
                .filter(Objects::nonNull)
                .map(sibling -> sibling.thenApply(resource -> Optional.of(resource.urn())));
        Stream<CompletableFuture<Optional<String>>> elsewhere = SharedPrerequisites.Need.of(ref)
                .filter(need -> !promises.containsKey(need)
                        && SharedPrerequisites.Need.metBy(entry.manifest().object())
                                .isEmpty())
                .flatMap(need -> prerequisites.promiseOf(need).stream());
        List<CompletableFuture<Optional<String>>> all =
                Stream.concat(siblings, elsewhere).toList();
        return CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new))
                .thenApply(
                        none -> all.stream().flatMap(urn -> urn.join().stream()).toList());
    }

    private CompletableFuture<Monitor.Registered> submit(
            String type, String name, Obj object, List<String> dependsOn, Monitor.Options options) {
        context.workers().childSubmitted();
        return monitor.registerChild(parent, type, name, object, dependsOn, options)
                .whenComplete((resource, failure) -> context.workers().childFinished());
    }

    private static void keep(CompletableFuture<Optional<String>> promise, CompletableFuture<Monitor.Registered> child) {
        var unused = child.whenComplete((resource, failure) ->
                promise.complete(Optional.ofNullable(resource).map(Monitor.Registered::urn)));
    }
}
