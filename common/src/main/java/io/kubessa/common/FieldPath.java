package io.kubessa.common;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/** A place in an object. With only fields and indexes, its text is a Pulumi property path. */
public record FieldPath(List<Step> steps) {
    public static final FieldPath ROOT = new FieldPath(List.of());
    public static final FieldPath LABELS = of("metadata", "labels");
    public static final FieldPath ANNOTATIONS = of("metadata", "annotations");

    private static final Pattern STEP =
            Pattern.compile("\\G(?:(?:^|\\.)([^.\\[]+)|\\.?\\[(?:(\\d{1,9})|(\\*)|\"((?:\\\\\"|[^\"])*+)\")])");

    private static final String KEY = "[A-Za-z_][\\w-]*=";

    public FieldPath {
        steps = List.copyOf(steps);
    }

    public static FieldPath of(String... fields) {
        return new FieldPath(Arrays.stream(fields).<Step>map(Step.Field::new).toList());
    }

    /** Reads a Pulumi property path such as {@code spec.ports[*].port} or {@code metadata.labels["a.b/c"]}. */
    public static Optional<FieldPath> parse(String text) {
        var steps = new ArrayList<Step>();
        Matcher step = STEP.matcher(text);
        int end = 0;
        while (step.find()) {
            end = step.end();
            if (step.group(2) != null) {
                steps.add(new Step.Index(Integer.parseInt(step.group(2))));
            } else if (step.group(4) != null) {
                String name = step.group(4).replace("\\\"", "\"");
                steps.add(name.equals("*") ? new Step.Any() : new Step.Field(name));
            } else {
                steps.add(
                        step.group(3) != null || step.group(1).equals("*")
                                ? new Step.Any()
                                : new Step.Field(step.group(1)));
            }
        }
        return end == text.length() && end > 0 ? Optional.of(new FieldPath(steps)) : Optional.empty();
    }

    /** As {@link #parse}, and also reads a list's entry as a preview prints it: {@code [name=app]} or {@code [="a"]}. */
    public static Optional<FieldPath> parseWithKeys(String text) {
        Matcher picked = Pattern.compile(
                        "\\[\"(?:\\\\\"|[^\"])*+\"]|\\[(" + KEY + "[^\\]]*|=(?:\"(?:\\\\.|[^\"])*+\"|[^\\]\"]+))]")
                .matcher(text);
        while (picked.find()) {
            if (picked.group(1) != null) {
                String rest = text.substring(picked.end());
                // An index in its place lets the rest be read as what follows a list's entry.
                Optional<FieldPath> after =
                        parseWithKeys("[0]" + rest).map(path -> new FieldPath(path.steps.subList(1, path.size())));
                Optional<Step> entry = entry(picked.group(1));
                return parse(text.substring(0, picked.start()))
                        .flatMap(before -> entry.map(before::child))
                        .flatMap(before -> after.map(before::then));
            }
        }
        return parse(text);
    }

    /** The outermost places whose value passes the test. */
    public static List<FieldPath> allWhere(Json root, Predicate<Json> test) {
        var found = new ArrayList<FieldPath>();
        ROOT.collect(root, test, found);
        return found;
    }

    public int size() {
        return steps.size();
    }

    public Step last() {
        return steps.get(size() - 1);
    }

    public FieldPath child(Step step) {
        var longer = new ArrayList<>(steps);
        longer.add(step);
        return new FieldPath(longer);
    }

    public FieldPath child(String field) {
        return child(new Step.Field(field));
    }

    public FieldPath then(FieldPath rest) {
        var longer = new ArrayList<>(steps);
        longer.addAll(rest.steps);
        return new FieldPath(longer);
    }

    public FieldPath prefix(int length) {
        return new FieldPath(steps.subList(0, length));
    }

    public FieldPath parent() {
        return prefix(size() - 1);
    }

    /** Whether this is the pattern's place or lies under it. */
    public boolean isWithin(FieldPath pattern) {
        return size() >= pattern.size()
                && IntStream.range(0, pattern.size())
                        .allMatch(i -> pattern.steps.get(i) instanceof Step.Any
                                || pattern.steps.get(i).equals(steps.get(i)));
    }

    /** The value here. It comes back as a secret if it lies inside one. */
    public Json in(Json root) {
        Json value = root;
        boolean secret = false;
        for (Step step : steps) {
            secret |= value instanceof Secret;
            value = step.in(value);
        }
        return secret ? Json.secret(value) : value;
    }

    /** A copy of the root with this value here. Missing maps are made; a missing list entry is appended. */
    public Obj set(Obj root, Json value) {
        return set(root, 0, value).asObj();
    }

    /** A copy of the root without the value here, and without its map if that is then empty. */
    public Obj removeWithEmptyParent(Obj root) {
        Obj without = set(root, Json.ABSENT);
        return in(root).isPresent() && parent().in(without).fields().isEmpty()
                ? parent().set(without, Json.ABSENT)
                : without;
    }

    /** This path with each list entry given by its position in the root. It ends at a list that lacks the entry. */
    public FieldPath byPosition(Json root) {
        var resolved = new ArrayList<Step>();
        Json value = root;
        for (Step step : steps) {
            boolean byContent = step instanceof Step.Keyed || step instanceof Step.Member;
            int position = step.indexIn(value.items());
            if (byContent && position < 0) {
                break;
            }
            resolved.add(byContent ? new Step.Index(position) : step);
            value = step.in(value);
        }
        return new FieldPath(resolved);
    }

    /** The JSON pointer to this place in the root. */
    public String pointerIn(Json root) {
        return byPosition(root).steps.stream()
                .map(step -> step instanceof Step.Field field
                        ? "/" + field.name().replace("~", "~0").replace("/", "~1")
                        : "/" + ((Step.Index) step).position())
                .collect(joining());
    }

    @Override
    public String toString() {
        String text = steps.stream().map(Step::toString).collect(joining());
        return text.startsWith(".") ? text.substring(1) : text;
    }

    /** A key's values are strings, since the text does not tell them from numbers. */
    private static Optional<Step> entry(String text) {
        if (text.startsWith("=")) {
            try {
                return Optional.of(new Step.Member(JsonText.parse(text.substring(1))));
            } catch (JacksonException e) {
                return Optional.empty();
            }
        }
        var key = new LinkedHashMap<String, Json>();
        for (String field : text.split(",(?=" + KEY + ")", -1)) {
            key.put(field.substring(0, field.indexOf('=')), Json.of(field.substring(field.indexOf('=') + 1)));
        }
        return Optional.of(new Step.Keyed(new Obj(key)));
    }

    private Json set(Json node, int depth, Json value) {
        if (depth == size()) {
            return value;
        }
        if (node instanceof Secret secret) {
            return Json.secret(set(secret.value(), depth, value));
        }
        Step step = steps.get(depth);
        if (!step.in(node).isPresent() && !value.isPresent()) {
            return node;
        }
        Json child = set(step.in(node), depth + 1, value);
        if (step instanceof Step.Field field) {
            return node.asObj().with(field.name(), child);
        }
        var items = new ArrayList<>(node.items());
        int position = step.indexIn(items);
        if (position < 0) {
            items.add(child);
        } else {
            items.set(position, child);
        }
        return Json.array(items.stream());
    }

    private void collect(Json value, Predicate<Json> test, List<FieldPath> found) {
        if (test.test(value)) {
            found.add(this);
        } else if (value.holds(test)) {
            value.fields().forEach((name, field) -> child(name).collect(field, test, found));
            for (int i = 0; i < value.items().size(); i++) {
                child(new Step.Index(i)).collect(value.item(i), test, found);
            }
        }
    }
}
