package io.kubessa.await;

import io.kubessa.common.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A query of RFC 9535.
 *
 * @param singular whether it has only names and indexes, and so selects at most one value
 */
record JsonPath(List<Selector> segments, boolean singular) {
    /** What a part of a query makes of one value. A filter may also look at the whole document. */
    interface Selector {
        Stream<Json> select(Json value, Json root);
    }

    record Name(String name) implements Selector {
        @Override
        public Stream<Json> select(Json value, Json root) {
            return Stream.of(value.get(name)).filter(Json::isPresent);
        }
    }

    record Index(long index) implements Selector {
        @Override
        public Stream<Json> select(Json value, Json root) {
            long position = fromStart(index, value.items().size());
            return position >= 0 && position < value.items().size()
                    ? Stream.of(value.item((int) position))
                    : Stream.empty();
        }
    }

    record Slice(Optional<Long> start, Optional<Long> end, long step) implements Selector {
        @Override
        public Stream<Json> select(Json value, Json root) {
            int size = value.items().size();
            long lowest = step < 0 ? -1 : 0;
            long highest = lowest + size;
            UnaryOperator<Long> within = bound -> Math.max(lowest, Math.min(highest, fromStart(bound, size)));
            long first = start.map(within).orElse(step < 0 ? highest : lowest);
            long stop = end.map(within).orElse(step < 0 ? lowest : highest);
            return Stream.iterate(first, at -> step != 0 && (step < 0 ? at > stop : at < stop), at -> at + step)
                    .map(at -> value.item(at.intValue()));
        }
    }

    List<Json> select(Json start, Json root) {
        List<Json> selected = List.of(start);
        for (Selector segment : segments) {
            selected = selected.stream()
                    .flatMap(value -> segment.select(value, root))
                    .toList();
        }
        return selected;
    }

    static Stream<Json> children(Json value) {
        return Stream.concat(value.fields().values().stream(), value.items().stream());
    }

    static Stream<Json> withDescendants(Json value) {
        return Stream.concat(Stream.of(value), children(value).flatMap(JsonPath::withDescendants));
    }

    private static long fromStart(long index, int size) {
        return index < 0 ? size + index : index;
    }
}
