package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** A set of paths as a tree, which is what {@code fieldsV1} spells out. {@code member} says that this node is in it. */
public record FieldSet(boolean member, Map<Step, FieldSet> children) {
    public static final FieldSet EMPTY = new FieldSet(false, Map.of());
    private static final FieldSet LEAF = new FieldSet(true, Map.of());

    public static FieldSet parse(Json fieldsV1) {
        return fieldsV1.fields().isEmpty() ? EMPTY : parseNode(fieldsV1);
    }

    public static FieldSet of(FieldPath path) {
        FieldSet set = LEAF;
        for (int i = path.size() - 1; i >= 0; i--) {
            set = new FieldSet(false, Map.of(path.steps().get(i), set));
        }
        return set;
    }

    public Obj toJson() {
        var fields = new LinkedHashMap<String, Json>();
        if (member && !children.isEmpty()) {
            fields.put(".", Obj.EMPTY);
        }
        children.forEach((step, child) -> fields.put(spell(step), child.toJson()));
        return new Obj(fields);
    }

    public boolean isEmpty() {
        return !member && children.isEmpty();
    }

    /** Whether this node is owned as one value, with nothing listed below it. */
    public boolean isLeaf() {
        return member && children.isEmpty();
    }

    public FieldSet child(Step step) {
        return children.getOrDefault(step, EMPTY);
    }

    public FieldSet at(FieldPath path) {
        FieldSet set = this;
        for (Step step : path.steps()) {
            set = set.child(step);
        }
        return set;
    }

    /** The paths that have nothing below them. */
    public List<FieldPath> leaves() {
        var leaves = new ArrayList<FieldPath>();
        collectLeaves(FieldPath.ROOT, leaves);
        return leaves;
    }

    public FieldSet union(FieldSet other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        var merged = new LinkedHashMap<>(children);
        other.children.forEach((step, child) -> merged.merge(step, child, FieldSet::union));
        return new FieldSet(member || other.member, merged);
    }

    /** This set without the path and all below it. */
    public FieldSet without(FieldPath path) {
        if (path.size() == 0) {
            return EMPTY;
        }
        var rest = new FieldPath(path.steps().subList(1, path.size()));
        return mapChildren(member, (step, child) -> step.equals(path.steps().get(0)) ? child.without(rest) : child);
    }

    /** An apply of {@code stringData} is booked under that name, although it is stored as {@code data}. */
    public FieldSet asStored() {
        FieldSet strings = child(new Step.Field("stringData"));
        return strings.isEmpty()
                ? this
                : without(FieldPath.of("stringData"))
                        .union(new FieldSet(false, Map.of(new Step.Field("data"), strings)));
    }

    public boolean containsAll(FieldSet other) {
        return (member || !other.member)
                && other.children.entrySet().stream()
                        .allMatch(entry -> child(entry.getKey()).containsAll(entry.getValue()));
    }

    /**
     * The paths of this set that the value gives. A map counts only through its children: owning the map itself would
     * let a later apply remove it whole, with what others put there.
     */
    public FieldSet declaredIn(Json value) {
        return declaredIn(value, false);
    }

    /** The parts of the value that this set lists. */
    public Json extractFrom(Json value) {
        if (isEmpty() || isLeaf() || !value.isContainer()) {
            return isEmpty() ? Json.ABSENT : value;
        }
        if (value instanceof Obj obj) {
            var fields = new LinkedHashMap<>(obj.fields());
            fields.replaceAll((name, field) -> child(new Step.Field(name)).extractFrom(field));
            fields.values().removeIf(field -> !field.isPresent());
            return new Obj(fields);
        }
        return Json.array(value.items().stream()
                .map(item ->
                        stepTo(item).map(step -> child(step).extractFrom(item)).orElse(item)));
    }

    /** How the server addresses an entry of the list at this node; empty if it takes the list as one value. */
    public Optional<Step> stepTo(Json item) {
        return children.keySet().stream().findFirst().flatMap(sample -> {
            if (sample instanceof Step.Keyed keyed) {
                return Optional.of(Step.Keyed.of(item, keyed.key().fields().keySet()));
            }
            return sample instanceof Step.Member ? Optional.of(new Step.Member(item)) : Optional.empty();
        });
    }

    private void collectLeaves(FieldPath path, List<FieldPath> leaves) {
        if (isLeaf()) {
            leaves.add(path);
        }
        children.forEach((step, child) -> child.collectLeaves(path.child(step), leaves));
    }

    private FieldSet declaredIn(Json value, boolean listEntry) {
        if (!value.isPresent()) {
            return EMPTY;
        }
        return mapChildren(
                isLeaf() || (member && listEntry),
                (step, child) -> child.declaredIn(step.in(value), step instanceof Step.Keyed));
    }

    private FieldSet mapChildren(boolean isMember, BiFunction<Step, FieldSet, FieldSet> change) {
        var changed = new LinkedHashMap<>(children);
        changed.replaceAll(change);
        changed.values().removeIf(FieldSet::isEmpty);
        return new FieldSet(isMember, changed);
    }

    private static FieldSet parseNode(Json node) {
        if (node.fields().isEmpty()) {
            return LEAF;
        }
        var children = new LinkedHashMap<Step, FieldSet>();
        node.fields().forEach((key, child) -> {
            if (!key.equals(".")) {
                children.put(step(key), parseNode(child));
            }
        });
        return new FieldSet(node.get(".").isPresent(), children);
    }

    private static Step step(String key) {
        String rest = key.substring(2);
        return switch (key.charAt(0)) {
            case 'k' -> new Step.Keyed(JsonText.parse(rest).asObj());
            case 'v' -> new Step.Member(JsonText.parse(rest));
            case 'i' -> new Step.Index(Integer.parseInt(rest));
            default -> new Step.Field(rest);
        };
    }

    private static String spell(Step step) {
        if (step instanceof Step.Field field) {
            return "f:" + field.name();
        }
        if (step instanceof Step.Keyed keyed) {
            return "k:" + JsonText.canonical(keyed.key());
        }
        return step instanceof Step.Member member
                ? "v:" + JsonText.print(member.value())
                : "i:" + ((Step.Index) step).position();
    }
}
