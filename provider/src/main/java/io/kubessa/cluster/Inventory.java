package io.kubessa.cluster;

import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.stream.Stream;

/**
 * The metadata of many objects, each with its own kind.
 *
 * @param unreadable the kinds and API groups that could not be listed
 */
public record Inventory(List<Obj> objects, List<String> unreadable) {
    public static final Inventory EMPTY = new Inventory(List.of(), List.of());

    static Inventory of(Stream<Inventory> parts) {
        List<Inventory> all = parts.toList();
        return new Inventory(
                all.stream().flatMap(part -> part.objects.stream()).toList(),
                all.stream().flatMap(part -> part.unreadable.stream()).toList());
    }
}
