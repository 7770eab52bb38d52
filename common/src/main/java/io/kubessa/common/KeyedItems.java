package io.kubessa.common;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A long list that finds an entry by its key at once, so that a change of every entry is not quadratic. */
final class KeyedItems extends AbstractList<Json> implements RandomAccess {
    private static final int WORTH_AN_INDEX = 32;

    private final List<Json> items;
    private final Map<Set<String>, Map<Step.Keyed, Integer>> positions = new ConcurrentHashMap<>();

    private KeyedItems(List<Json> items) {
        this.items = items;
    }

    static List<Json> copyOf(List<Json> items) {
        return items.size() < WORTH_AN_INDEX ? List.copyOf(items) : new KeyedItems(List.copyOf(items));
    }

    /** The position of the first entry that gives the whole key, or -1. */
    int positionOf(Step.Keyed step) {
        return positions
                .computeIfAbsent(step.key().fields().keySet(), this::index)
                .getOrDefault(step, -1);
    }

    @Override
    public Json get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }

    private Map<Step.Keyed, Integer> index(Set<String> keyFields) {
        var index = new HashMap<Step.Keyed, Integer>();
        for (int i = 0; i < items.size(); i++) {
            index.putIfAbsent(Step.Keyed.of(items.get(i), keyFields), i);
        }
        return index;
    }
}
