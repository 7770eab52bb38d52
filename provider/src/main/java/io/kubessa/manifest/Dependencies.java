package io.kubessa.manifest;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.ObjectRef.Identity;
import io.kubessa.common.YamlText;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Namespaces;
import io.kubessa.manifest.InstallOrder.Entry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What each object of a component waits for: its CRD, its Namespace, and what its annotations name. */
final class Dependencies {
    static final String DEPENDS_ON = "config.kubernetes.io/depends-on";
    private static final String MUTATION = "config.kubernetes.io/apply-time-mutation";

    private final Map<Identity, Manifest> objects;
    private final Map<GroupKind, Identity> definitions = new HashMap<>();
    private final Map<String, Identity> namespaces = new HashMap<>();
    private final Problems problems = new Problems();

    private Dependencies(Map<Identity, Manifest> objects) {
        this.objects = objects;
        objects.forEach((id, manifest) -> {
            if (Definitions.isDefinition(id.groupKind())) {
                definitions.put(Definitions.kindDefinedBy(manifest.object()), id);
            } else if (Namespaces.isNamespace(id.groupKind())) {
                namespaces.put(id.name(), id);
            }
        });
    }

    static Map<Identity, Entry> of(Map<Identity, Manifest> objects) {
        var dependencies = new Dependencies(objects);
        var entries = new LinkedHashMap<Identity, Entry>();
        objects.forEach((id, manifest) -> entries.put(id, new Entry(manifest, dependencies.targets(id, manifest))));
        dependencies.problems.throwIfAny();
        return entries;
    }

    private List<Identity> targets(Identity id, Manifest manifest) {
        var targets = new LinkedHashSet<Identity>();
        Optional.ofNullable(definitions.get(id.groupKind())).ifPresent(targets::add);
        Optional.ofNullable(namespaces.get(id.namespace())).ifPresent(targets::add);
        targets.remove(id);
        addDeclared(manifest, targets);
        problems.attempt(() -> addMutationSources(id, manifest, targets));
        return List.copyOf(targets);
    }

    private void addDeclared(Manifest manifest, Set<Identity> targets) {
        String declared = manifest.object().text("metadata", "annotations", DEPENDS_ON);
        if (declared.isEmpty()) {
            return;
        }
        boolean secret = manifest.object().get("metadata").holdsSecret();
        var seen = new HashSet<Identity>();
        String[] entries = declared.split(",", -1);
        for (int i = 0; i < entries.length; i++) {
            String entry = entries[i].strip();
            String subject = subject(manifest) + ": " + (secret ? "entry " + (i + 1) : "\"" + entry + "\"") + " in "
                    + DEPENDS_ON;
            Optional<Identity> target = parse(entry);
            if (target.isEmpty()) {
                problems.add(
                        subject
                                + " is malformed. Write GROUP/KIND/NAME or GROUP/namespaces/NAMESPACE/KIND/NAME, with an empty core group.");
            } else if (!seen.add(target.get())) {
                problems.add(subject + " is repeated. Remove one.");
            } else {
                addIfPresent(target.get(), subject, targets);
            }
        }
    }

    private static Optional<Identity> parse(String entry) {
        String[] parts = entry.split("/", -1);
        if (parts.length == 3) {
            return Optional.of(new Identity(new GroupKind(parts[0], parts[1]), "", parts[2]));
        }
        if (parts.length == 5 && parts[1].equals("namespaces")) {
            return Optional.of(new Identity(new GroupKind(parts[0], parts[3]), parts[2], parts[4]));
        }
        return Optional.empty();
    }

    private void addMutationSources(Identity id, Manifest manifest, Set<Identity> targets) {
        String declared = manifest.object().text("metadata", "annotations", MUTATION);
        if (declared.isEmpty()) {
            return;
        }
        for (var document : YamlText.read(declared, subject(manifest) + ": " + MUTATION)) {
            for (Json substitution : document.value().items()) {
                Json ref = substitution.get("sourceRef");
                GroupKind kind = ref.text("group").isEmpty()
                        ? GroupKind.of(ref)
                        : new GroupKind(ref.text("group"), ref.text("kind"));
                var source = new Identity(kind, ref.text("namespace"), ref.text("name"));
                if (source.namespace().isEmpty() && !objects.containsKey(source)) {
                    source = new Identity(kind, id.namespace(), source.name());
                }
                addIfPresent(source, subject(manifest) + ": a sourceRef in " + MUTATION, targets);
            }
        }
    }

    private void addIfPresent(Identity target, String subject, Set<Identity> targets) {
        if (objects.containsKey(target)) {
            targets.add(target);
        } else {
            problems.add(
                    subject
                            + " names no object of this component. Check its group, kind and namespace; across components, use dependsOn.");
        }
    }

    private static String subject(Manifest manifest) {
        return manifest.origin() + ": " + ObjectRef.of(manifest.object());
    }
}
