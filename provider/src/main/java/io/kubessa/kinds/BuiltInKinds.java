package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.support.Bundled;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The kinds that Kubernetes itself serves, so that their scope and URL are known without a cluster. */
public final class BuiltInKinds {
    public record Kind(String plural, boolean namespaced) {}

    private static final Map<GroupKind, Kind> KINDS = load();

    private static final Set<String> COUNTING_GROUPS = Set.of(
            "apps", "batch", "apiextensions.k8s.io", "admissionregistration.k8s.io", "networking.k8s.io", "policy");

    private BuiltInKinds() {}

    public static Optional<Kind> find(GroupKind kind) {
        return Optional.ofNullable(KINDS.get(kind));
    }

    /** Empty for a kind that is not built in. */
    public static Optional<Boolean> isNamespaced(GroupKind kind) {
        return find(kind).map(Kind::namespaced);
    }

    public static boolean contains(GroupKind kind) {
        return KINDS.containsKey(kind);
    }

    private static Map<GroupKind, Kind> load() {
        var kinds = new HashMap<GroupKind, Kind>();
        for (String line : Bundled.text("kinds.tsv").lines().toList()) {
            String[] columns = line.split("\t", -1);
            kinds.put(new GroupKind(columns[1], columns[0]), new Kind(columns[2], columns[3].equals("Namespaced")));
        }
        return kinds;
    }

    /** Whether the kind raises {@code generation} with every change of content, as custom resources do. */
    public static boolean countsGenerations(GroupKind kind) {
        return !contains(kind) || COUNTING_GROUPS.contains(kind.group());
    }

    public static boolean hasGroup(String group) {
        return KINDS.keySet().stream().anyMatch(kind -> kind.group().equals(group));
    }
}
