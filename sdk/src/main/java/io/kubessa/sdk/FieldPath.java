package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A place in an object, written as Pulumi writes property paths: {@code spec.ports[0]}, {@code data["a.txt"]}. */
record FieldPath(List<Step> steps) {
    static final FieldPath ROOT = new FieldPath(List.of());

    private static final String BARE_KEY = "[^.\\[\\]\"\\s]+";
    private static final Pattern STEP = Pattern.compile(
            "(?:^|(?<!^)\\.)(?<bare>" + BARE_KEY + ")|\\[(?<index>\\d{1,9})]|\\[\"(?<quoted>(?:[^\"\\\\]|\\\\.)*)\"]");

    sealed interface Step {}

    record Key(String name) implements Step {}

    record Index(int position) implements Step {}

    static FieldPath parse(String text, String subject) {
        var path = ROOT;
        var matcher = STEP.matcher(text).useAnchoringBounds(false).useTransparentBounds(true);
        int position = 0;
        do {
            if (!matcher.region(position, text.length()).lookingAt()) {
                throw new RunException("%s: \"%s\" is not a path. Write it like %s or %s."
                        .formatted(subject, text, "spec.ports[0].port", "metadata.labels[\"app.kubernetes.io/name\"]"));
            }
            if (matcher.group("index") != null) {
                path = path.index(Integer.parseInt(matcher.group("index")));
            } else if (matcher.group("quoted") != null) {
                path = path.key(matcher.group("quoted").replaceAll("\\\\(.)", "$1"));
            } else {
                path = path.key(matcher.group("bare"));
            }
            position = matcher.end();
        } while (position < text.length());
        return path;
    }

    FieldPath key(String name) {
        return then(List.of(new Key(name)));
    }

    FieldPath index(int position) {
        return then(List.of(new Index(position)));
    }

    FieldPath then(List<Step> more) {
        var all = new ArrayList<>(steps);
        all.addAll(more);
        return new FieldPath(all);
    }

    /** The value here, or a missing node. */
    JsonNode find(JsonNode root) {
        var node = root;
        for (var step : steps) {
            node = step instanceof Key key ? node.path(key.name()) : node.path(((Index) step).position());
        }
        return node;
    }

    /** Puts a value here, making the objects and lists on the way. The index after a list's last appends. */
    void set(JsonNode root, JsonNode value, String subject) {
        for (int depth = 1; depth < steps.size(); depth++) {
            var existing = prefix(depth).find(root);
            if (existing.isMissingNode() || existing.isNull()) {
                var container = steps.get(depth) instanceof Key ? Json.NODES.objectNode() : Json.NODES.arrayNode();
                put(root, depth - 1, container, subject);
            }
        }
        put(root, steps.size() - 1, value, subject);
    }

    void remove(JsonNode root, String subject) {
        for (int depth = 1; depth < steps.size(); depth++) {
            if (prefix(depth).find(root).isPojo()) {
                throw new RunException("%s: cannot remove %s because %s is an Output. Change it inside the Output."
                        .formatted(subject, this, prefix(depth)));
            }
        }
        var parent = prefix(steps.size() - 1).find(root);
        var last = steps.get(steps.size() - 1);
        if (parent instanceof ObjectNode object && last instanceof Key key) {
            object.remove(key.name());
        } else if (parent instanceof ArrayNode list && last instanceof Index index) {
            list.remove(index.position());
        }
    }

    ArrayNode toJson() {
        var list = Json.NODES.arrayNode();
        for (var step : steps) {
            if (step instanceof Key key) {
                list.add(key.name());
            } else {
                list.add(((Index) step).position());
            }
        }
        return list;
    }

    static FieldPath fromJson(JsonNode list) {
        var path = ROOT;
        for (var step : list) {
            path = step.isNumber() ? path.index(step.intValue()) : path.key(step.stringValue());
        }
        return path;
    }

    @Override
    public String toString() {
        var text = new StringBuilder();
        for (var step : steps) {
            if (!(step instanceof Key key)) {
                text.append('[').append(((Index) step).position()).append(']');
            } else if (key.name().matches(BARE_KEY)) {
                text.append(text.isEmpty() ? "" : ".").append(key.name());
            } else {
                text.append("[\"")
                        .append(key.name().replaceAll("[\"\\\\]", "\\\\$0"))
                        .append("\"]");
            }
        }
        return text.toString();
    }

    private FieldPath prefix(int length) {
        return new FieldPath(steps.subList(0, length));
    }

    private void put(JsonNode root, int depth, JsonNode value, String subject) {
        var parent = prefix(depth).find(root);
        var step = steps.get(depth);
        if (parent instanceof ObjectNode object && step instanceof Key key) {
            object.set(key.name(), value);
        } else if (parent instanceof ArrayNode list && step instanceof Index index && index.position() < list.size()) {
            list.set(index.position(), value);
        } else if (parent instanceof ArrayNode list && step instanceof Index index && index.position() == list.size()) {
            list.add(value);
        } else {
            var place = depth == 0 ? "the object" : prefix(depth).toString();
            throw new RunException(
                    "%s: cannot set %s because %s %s".formatted(subject, this, place, obstacle(parent, step)));
        }
    }

    private static String obstacle(JsonNode parent, Step step) {
        if (parent.isPojo()) {
            return "is an Output. Change it inside the Output.";
        }
        if (step instanceof Key) {
            return parent.isArray() ? "is a list. Give an index, such as [0]." : "is not a map. Check the path.";
        }
        return parent.isArray()
                ? "has a length of %d. The index %d appends.".formatted(parent.size(), parent.size())
                : "is not a list. Check the path.";
    }
}
