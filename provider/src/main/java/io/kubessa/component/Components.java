package io.kubessa.component;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.manifest.InstallOrder;
import io.kubessa.manifest.Manifest;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.support.Messages;
import io.kubessa.support.Urn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

/** Construct: reads a component's objects and registers each as a child, after what it needs. */
public final class Components {
    /** {@code children} is empty if an unknown input left some out. */
    public record Constructed(Monitor.Registered resource, Optional<List<Child>> children) {
        /** The URNs of the children that failed, or were skipped for a failure. */
        public List<String> leftOut() {
            return children.orElse(List.of()).stream()
                    .filter(Child::isLeftOut)
                    .map(child -> child.resource().urn())
                    .toList();
        }
    }

    /** {@code skipped} says that something that it depends on has failed, and the engine cannot give its outputs. */
    public record Child(ObjectRef ref, Monitor.Registered resource, boolean skipped) {
        public boolean isLeftOut() {
            return skipped || resource.result() == Monitor.Result.FAILED;
        }
    }

    /** Each token with the input that it cannot do without. */
    private static final Map<String, String> TOKENS = Map.of(
            SdkContract.DIRECTORY,
            "directory",
            SdkContract.CONFIG_FILE,
            "file",
            SdkContract.CONFIG_GROUP,
            "",
            SdkContract.CHART,
            "chart");

    private final ProviderContext context;
    private final SharedPrerequisites prerequisites;
    private final Executor background;
    private final UnfinishedComponents unfinished = new UnfinishedComponents();

    public Components(ProviderContext context, Executor background) {
        this.context = context;
        this.background = background;
        prerequisites = new SharedPrerequisites(context);
    }

    public Constructed construct(
            String type, String name, Obj inputs, Monitor monitor, Function<String, Messages> messagesFor) {
        validate(type, name, inputs);
        Monitor.Registered component = prerequisites.whileRendering(
                () -> monitor.registerComponent(unfinished.withLeftOutChildren(monitor.dependencies())));
        String urn = component.urn();
        Messages messages = messagesFor.apply(urn);
        var sources = new Sources(context, messages);
        var items = new ArrayList<Sources.Item>();
        Map<SharedPrerequisites.Need, CompletableFuture<List<PendingChild>>> promises = Map.of();
        try {
            Stream.of("namespace", "resourcePrefix", "skipAwait", "adopt").forEach(key -> sources.isKnown(inputs, key));
            promises = prerequisites.promiseAfter(() -> {
                items.addAll(sources.unknownInputs().isEmpty() ? sources.read(type, name, inputs) : List.of());
                return items.stream().map(item -> item.manifest().object()).toList();
            });
            if (!sources.unknownInputs().isEmpty()) {
                messages.warn(
                        "The preview of %s is incomplete, since %s is not known yet. Children that it lists as deleted are deleted only if the real value lacks them."
                                .formatted(name, String.join(" and ", sources.unknownInputs())));
            }
            if ((component.result() != Monitor.Result.DONE
                            || !sources.unknownInputs().isEmpty())
                    && monitor.skipsOnlyForFailures()) {
                unfinished.noteIncomplete(name);
            }
            List<InstallOrder.Entry> entries = order(items, inputs, messages);
            new RenderedManifests(context)
                    .write(type, name, entries, sources.unknownInputs().isEmpty());
            warmUp(entries);
            List<Child> children = new ChildRegistration(context, prerequisites, monitor, urn, promises)
                    .run(name, inputs, entries, items, background);
            var constructed = new Constructed(
                    component, sources.unknownInputs().isEmpty() ? Optional.of(children) : Optional.empty());
            unfinished.noteLeftOut(urn, constructed.leftOut());
            return constructed;
        } catch (UserError e) {
            throw new UserError(type.substring(type.lastIndexOf(':') + 1) + " \"" + name + "\": " + e.getMessage());
        } finally {
            promises.values().forEach(promise -> promise.complete(List.of()));
        }
    }

    /** Refuses the Delete of a resource that is missing from the program only because a component is incomplete. */
    public void requireUndeclared(Urn deleted) {
        if (!context.ledger().wasChecked(deleted)) {
            unfinished.objectionToDeletes().ifPresent(objection -> {
                throw new UserError("\"" + deleted.name() + "\" is not deleted: " + objection);
            });
        }
    }

    /** The same for a Delete that another provider of the run asks about. */
    public void requireNoneIncomplete() {
        unfinished.objectionToDeletes().ifPresent(objection -> {
            throw new UserError(objection);
        });
    }

    private static void validate(String type, String name, Obj inputs) {

        String required = TOKENS.get(type);
        if (required == null) {
            throw new UserError("Kubessa has no component " + type + ". It has "
                    + String.join(", ", new TreeSet<>(TOKENS.keySet())) + ".");
        }
        if (!required.isEmpty()
                && inputs.text(required).isEmpty()
                && !inputs.get(required).isUnknown()
                && !inputs.get("rendered").isPresent()) {
            throw new UserError("The component \"" + name + "\" needs the input " + required + ".");
        }
    }

    /** A child's name holds its namespace, so the kinds that other components bring must be known first. */
    private List<InstallOrder.Entry> order(List<Sources.Item> items, Obj inputs, Messages messages) {
        List<Manifest> manifests = items.stream().map(Sources.Item::manifest).toList();
        List<ObjectRef> refs = manifests.stream()
                .map(manifest -> ObjectRef.of(manifest.object()))
                .toList();
        boolean needsDefault = refs.stream()
                .anyMatch(ref -> ref.namespace().isEmpty()
                        && BuiltInKinds.isNamespaced(ref.groupKind()).orElse(true));
        String namespace = inputs.text("namespace").isEmpty() && needsDefault
                ? context.defaultNamespace()
                : inputs.text("namespace");
        prerequisites.awaitPromisesFor(refs.stream()
                .map(ref ->
                        ref.namespace().isEmpty() && context.isNamespaced(ref).orElse(true)
                                ? ref.inNamespace(namespace)
                                : ref)
                .toList());
        return InstallOrder.of(manifests, namespace, context::isNamespaced, messages);
    }

    /** The engine asks for the children's diffs one at a time. Here their lists can still be fetched side by side. */
    private void warmUp(List<InstallOrder.Entry> entries) {
        if (context.rendersOnly()
                || context.settings().drift() == DriftPolicy.IGNORE
                || context.settings().isOn(Setting.DRY_RUN_EVERYTHING)) {
            return;
        }
        var firstOfEach = new LinkedHashMap<ObjectRef, ObjectRef>();
        entries.stream()
                .map(entry -> ObjectRef.of(entry.manifest().object()))
                .forEach(ref ->
                        firstOfEach.putIfAbsent(new ObjectRef(ref.apiVersion(), ref.kind(), ref.namespace(), ""), ref));
        firstOfEach.values().forEach(ref -> context.cluster().warmUp(view -> view.recentMetadata(ref)));
    }
}
