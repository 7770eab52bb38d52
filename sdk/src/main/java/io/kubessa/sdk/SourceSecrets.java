package io.kubessa.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * The secret values among a component's objects, noted before the transformations run. A lambda reads them as plain
 * strings, so a copy can only be known by its text.
 */
final class SourceSecrets {
    /** A shorter secret counts only as a whole value, since it turns up inside others by chance. */
    private static final int SHORTEST_CONTAINED = 4;

    /** From this length on, a piece that was cut out of a secret counts, such as the password of a URL. */
    private static final int SHORTEST_PIECE = 8;

    /** These name the resource, so they cannot be secret. */
    private static final Set<FieldPath> IDENTITY = Set.of(
            FieldPath.of("apiVersion"),
            FieldPath.of("kind"),
            FieldPath.of("metadata", "name"),
            FieldPath.of("metadata", "namespace"));

    private final Set<String> secrets = new HashSet<>();

    /** What each object held in clear from the start, which is no copy even if a Secret holds the same. */
    private final Map<RenderedObject, Set<String>> ownValues = new HashMap<>();

    SourceSecrets(List<RenderedObject> objects) {
        for (var object : objects) {
            if (object.secret) {
                JsonTrees.leaves(object.tree, JsonNode::isString).forEach((path, value) -> {
                    if (!IDENTITY.contains(path)) {
                        learn(value.stringValue());
                    }
                });
            } else {
                secretKeys(object.tree).forEach(key -> eachText(object.tree.path(key), this::learn));
                object.secretPlaces.values().forEach(value -> eachText(value, this::learn));
            }
        }
        if (!secrets.isEmpty()) {
            for (var object : objects) {
                var own = ownValues.computeIfAbsent(object, unused -> new HashSet<>());
                object.tree.properties().stream()
                        .filter(field -> !secretKeys(object.tree).contains(field.getKey()))
                        .forEach(field -> eachText(field.getValue(), own::add));
                object.secretPlaces.values().forEach(value -> eachText(value, own::remove));
            }
        }
    }

    /** The places to mark in a transformed object, none of them inside another. */
    List<FieldPath> placesIn(RenderedObject object) {
        var places = new ArrayList<FieldPath>();
        if (!secrets.isEmpty() || !object.secretPlaces.isEmpty()) {
            collect(object, object.tree, FieldPath.ROOT, places);
        }
        return places;
    }

    private void collect(RenderedObject object, JsonNode node, FieldPath path, List<FieldPath> places) {
        if (canBeSecret(path)
                && (wasSecret(object, path, node) || (!node.isContainer() && areCopiedInto(object, node)))) {
            places.add(path);
        } else if (node.isObject()) {
            node.properties().forEach(field -> collect(object, field.getValue(), path.child(field.getKey()), places));
        } else {
            for (int i = 0; i < node.size(); i++) {
                collect(object, node.get(i), path.child(new Step.Index(i)), places);
            }
        }
    }

    /** A lambda may have changed the value where it is, or moved it with its list item. A flag or a small number has no text to go by. */
    private static boolean wasSecret(RenderedObject object, FieldPath path, JsonNode value) {
        return object.secretPlaces.containsKey(path)
                || object.secretPlaces.entrySet().stream()
                        .anyMatch(place -> place.getValue().equals(value)
                                && (place.getKey().last().equals(path.last()) || path.last() instanceof Step.Index));
    }

    /** Whether a value that holds no Output repeats a secret, where the object did not before. */
    boolean areCopiedInto(RenderedObject object, JsonNode value) {
        if (secrets.isEmpty() || object.secret) {
            return false;
        }
        if (value.isContainer()) {
            return value.valueStream().anyMatch(part -> areCopiedInto(object, part));
        }
        return isText(value)
                && !ownValues.getOrDefault(object, Set.of()).contains(value.asString())
                && areRevealedBy(value.asString());
    }

    boolean areRevealedBy(String text) {
        return secrets.contains(text)
                || secrets.stream()
                        .anyMatch(secret -> (secret.length() >= SHORTEST_CONTAINED && text.contains(secret))
                                || (text.length() >= SHORTEST_PIECE && secret.contains(text)));
    }

    static boolean canBeSecret(FieldPath path) {
        return IDENTITY.stream().noneMatch(identity -> identity.isWithin(path));
    }

    /** The top-level keys of an object whose values are secret, whatever the program says. */
    static List<String> secretKeys(JsonNode object) {
        return Kind.of(object).equals(Kind.SECRET) ? List.of("data", "stringData") : List.of();
    }

    private void learn(String secret) {
        if (secret.isBlank()) {
            return;
        }
        secrets.add(secret.strip());
        secrets.add(Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)));
        try {
            var decoded = new String(Base64.getDecoder().decode(secret.replaceAll("\\s", "")), UTF_8);
            if (!decoded.isBlank()) {
                secrets.addAll(List.of(decoded, decoded.strip()));
            }
        } catch (IllegalArgumentException notBase64) {
            secrets.add(secret);
        }
    }

    private static void eachText(JsonNode node, Consumer<String> action) {
        if (isText(node)) {
            action.accept(node.asString());
        }
        node.forEach(part -> eachText(part, action));
    }

    /** A small number, such as a count of replicas, equals some secret too easily. */
    private static boolean isText(JsonNode node) {
        return node.isString() || (node.isNumber() && node.asString().length() >= SHORTEST_CONTAINED);
    }
}
