package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import java.util.List;
import java.util.Locale;

/** The {@code apiGroups} and {@code resources} of a webhook's or a role's rule. */
final class ResourceRules {
    private ResourceRules() {}

    static boolean covers(Json rule, GroupKind kind) {
        return (lists(rule, "apiGroups", kind.group()) || lists(rule, "apiGroups", "*"))
                && rule.get("resources").items().stream()
                        .map(resource -> resource.text().replaceFirst("/(\\*|finalizers)$", ""))
                        .anyMatch(resource -> resource.equals("*") || isPluralOf(kind, resource));
    }

    static boolean lists(Json rule, String key, String value) {
        return rule.get(key).items().stream().anyMatch(item -> item.text().equals(value));
    }

    /** A custom kind's definition may not be at hand, so its plural is taken to be an English one. */
    private static boolean isPluralOf(GroupKind kind, String resource) {
        String singular = kind.kind().toLowerCase(Locale.ROOT);
        return BuiltInKinds.find(kind)
                .map(known -> known.plural().equals(resource))
                .orElseGet(() -> List.of(singular, singular + "s", singular + "es", singular.replaceFirst("y$", "ies"))
                        .contains(resource));
    }
}
