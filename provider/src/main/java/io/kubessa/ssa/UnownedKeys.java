package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import java.util.List;
import java.util.Set;

/**
 * An apply removes a map along with its last owned key, and so the keys too that nobody owns, such as what a webhook set
 * at creation. A body that names the empty map loses only its own keys.
 */
public final class UnownedKeys {
    private static final Set<String> METADATA_MAPS = Set.of("labels", "annotations");
    private static final Set<String> TOP_LEVEL_MAPS = Set.of("data", "binaryData");

    private UnownedKeys() {}

    /** The body, with each map of free keys that would otherwise take unowned ones along. */
    public static Obj keptIn(Obj body, Obj live, Ownership ownership) {
        Obj kept = body;
        for (FieldPath map : atRisk(body, live, ownership)) {
            kept = map.set(kept, Obj.EMPTY);
        }
        return kept;
    }

    public static List<FieldPath> atRisk(Obj body, Obj live, Ownership ownership) {
        FieldSet owned = ownership.all();
        return ownership.ours().leaves().stream()
                .map(leaf -> isFreeMap(leaf) ? leaf : leaf.parent())
                .filter(UnownedKeys::isFreeMap)
                .distinct()
                .filter(map -> !map.in(body).isPresent()
                        && (map.size() == 1
                                || map.prefix(map.size() - 2).in(body).isPresent()))
                .filter(map -> map.in(live).fields().keySet().stream()
                        .anyMatch(key -> owned.at(map.child(key)).isEmpty()))
                .toList();
    }

    /** Whether the map has an owner for each key, even where an entry lists it as a whole. */
    public static boolean isFreeMap(FieldPath path) {
        if (path.size() == 0 || !(path.last() instanceof Step.Field field)) {
            return false;
        }
        return path.size() == 1
                ? TOP_LEVEL_MAPS.contains(field.name())
                : METADATA_MAPS.contains(field.name()) && path.parent().last().equals(new Step.Field("metadata"));
    }
}
