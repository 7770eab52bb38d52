package io.kubessa.manifest;

import static java.util.Objects.requireNonNull;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.ObjectRef.Identity;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.InstallRank;
import io.kubessa.kinds.SecretData;
import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Settles each object's namespace and dependencies, and puts the objects in the official plugin's order. */
public final class InstallOrder {
    public record Entry(Manifest manifest, List<Identity> dependsOn) {
        public Identity identity() {
            return ObjectRef.of(manifest.object()).identity();
        }
    }

    private static final Comparator<Identity> WITHIN_A_LAYER = Comparator.<Identity>comparingInt(
                    id -> InstallRank.of(id.groupKind()))
            .thenComparing(id -> id.groupKind().group())
            .thenComparing(id -> id.groupKind().kind())
            .thenComparing(Identity::namespace)
            .thenComparing(Identity::name);

    private InstallOrder() {}

    /**
     * Each entry comes after all that it depends on.
     *
     * @param isNamespaced asked once for each kind that is neither built in nor defined in the list
     */
    public static List<Entry> of(
            List<Manifest> manifests,
            String defaultNamespace,
            Function<ObjectRef, Optional<Boolean>> isNamespaced,
            Messages messages) {
        var scopes = new HashMap<GroupKind, Boolean>();
        for (Manifest manifest : manifests) {
            Json scope = manifest.object().get("spec", "scope");
            if (Definitions.isDefinition(manifest.object()) && !scope.text().isEmpty()) {
                scopes.put(
                        Definitions.kindDefinedBy(manifest.object()),
                        scope.text().equals("Namespaced"));
            }
        }
        var objects = new LinkedHashMap<Identity, Manifest>();
        for (Manifest manifest : manifests) {
            Obj object = SecretData.mark(manifest.object());
            ObjectRef ref = ObjectRef.of(object);
            if (ref.namespace().isEmpty()
                    && !defaultNamespace.isEmpty()
                    && scopes.computeIfAbsent(ref.groupKind(), kind -> scope(manifest, isNamespaced, messages))) {
                object = inNamespace(object, defaultNamespace);
            }
            keepLast(new Manifest(object, manifest.origin()), objects, messages);
        }
        return inLayers(Dependencies.of(objects));
    }

    private static boolean scope(
            Manifest manifest, Function<ObjectRef, Optional<Boolean>> isNamespaced, Messages messages) {
        ObjectRef ref = ObjectRef.of(manifest.object());
        Optional<Boolean> known = BuiltInKinds.isNamespaced(ref.groupKind()).or(() -> isNamespaced.apply(ref));
        if (known.isEmpty()) {
            messages.warnOnce(
                    "scope " + ref.groupKind(),
                    ("%s: no CRD at hand says whether %s is namespaced, so %s gets no default namespace."
                                    + " If it is namespaced, set metadata.namespace.")
                            .formatted(manifest.origin(), ref.groupKind(), ref));
        }
        return known.orElse(false);
    }

    private static Obj inNamespace(Obj object, String namespace) {
        Json metadata = object.get("metadata");
        Obj open = metadata instanceof Json.Secret ? SecretLeaves.allButName(metadata) : metadata.asObj();
        return object.with("metadata", open.with("namespace", namespace));
    }

    private static void keepLast(Manifest manifest, Map<Identity, Manifest> objects, Messages messages) {
        ObjectRef ref = ObjectRef.of(manifest.object());
        Manifest earlier = objects.put(ref.identity(), manifest);
        if (earlier != null && !earlier.object().equals(manifest.object())) {
            messages.warn("%s is declared twice, differently: at %s and at %s. The last one is used; remove the other."
                    .formatted(ref, earlier.origin(), manifest.origin()));
        }
    }

    private static List<Entry> inLayers(Map<Identity, Entry> entries) {
        var waiting = new LinkedHashMap<Identity, Entry>(entries);
        var unmet = new HashMap<Identity, Integer>();
        var dependents = new HashMap<Identity, List<Identity>>();
        List<Identity> layer = new ArrayList<>();
        for (var entry : entries.entrySet()) {
            List<Identity> targets = entry.getValue().dependsOn();
            unmet.put(entry.getKey(), targets.size());
            targets.forEach(target ->
                    dependents.computeIfAbsent(target, key -> new ArrayList<>()).add(entry.getKey()));
            if (targets.isEmpty()) {
                layer.add(entry.getKey());
            }
        }
        var ordered = new ArrayList<Entry>();
        while (!layer.isEmpty()) {
            layer.sort(WITHIN_A_LAYER);
            var next = new ArrayList<Identity>();
            for (Identity id : layer) {
                ordered.add(waiting.remove(id));
                for (Identity dependent : dependents.getOrDefault(id, List.of())) {
                    if (unmet.merge(dependent, -1, Integer::sum) == 0) {
                        next.add(dependent);
                    }
                }
            }
            layer = next;
        }
        if (!waiting.isEmpty()) {
            throw cycleIn(waiting);
        }
        return ordered;
    }

    /** Each entry that is left waits for another one that is, so following them must come round. */
    private static UserError cycleIn(Map<Identity, Entry> waiting) {
        Set<Identity> visited = new LinkedHashSet<>();
        Identity at = waiting.keySet().iterator().next();
        while (visited.add(at)) {
            at = requireNonNull(waiting.get(at)).dependsOn().stream()
                    .filter(waiting::containsKey)
                    .findFirst()
                    .orElseThrow();
        }
        Identity start = at;
        String cycle = visited.stream()
                .dropWhile(id -> !id.equals(start))
                .map(id -> requireNonNull(waiting.get(id)).manifest())
                .map(manifest -> "\n  " + ObjectRef.of(manifest.object()) + " (" + manifest.origin() + ")")
                .collect(Collectors.joining());
        return new UserError("These objects depend on one another in a cycle, each on the next:" + cycle
                + "\nRemove one of their " + Dependencies.DEPENDS_ON + " entries.");
    }
}
