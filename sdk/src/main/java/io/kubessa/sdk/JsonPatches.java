package io.kubessa.sdk;

import io.fabric8.zjsonpatch.CompatibilityFlags;
import io.fabric8.zjsonpatch.JsonPatch;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Patches as in RFC 6902. */
final class JsonPatches {
    private static final Set<String> OPERATIONS = Set.of("add", "remove", "replace", "move", "copy", "test");

    private JsonPatches() {}

    static List<JsonNode> parse(String text, String subject) {
        var documents = JsonTrees.readYaml(text);
        if (documents.size() != 1
                || !documents.get(0).isArray()
                || !documents.get(0).valueStream().allMatch(JsonPatches::isOperation)) {
            throw new ProgramError(subject + ": a JSON patch is a list of operations with their members,"
                    + " such as [{op: replace, path: /spec/replicas, value: 3}]. See RFC 6902.");
        }
        NumberCheck.requireExact(documents.get(0), FieldPath.ROOT, subject + ", in the JSON patch");
        return documents.get(0).valueStream().toList();
    }

    /** Changes the object only if every operation succeeds. The check gets the path of each field that one writes. */
    static void apply(List<JsonNode> operations, ObjectNode object, Consumer<FieldPath> check, String subject) {
        JsonNode patched = object;
        for (var operation : operations) {
            var name = operation.path("op").stringValue();
            var pointer = operation.path("path").stringValue();
            if (Set.of("add", "move", "copy").contains(name)) {
                check.accept(path(pointer));
            }
            try {
                patched = JsonPatch.apply(
                        JsonTrees.NODES.arrayNode().add(operation),
                        patched,
                        EnumSet.of(CompatibilityFlags.FORBID_REMOVE_MISSING_OBJECT));
            } catch (RuntimeException e) {
                // The library's message quotes values, which may be secret.
                throw new ProgramError("%s: the JSON patch cannot %s %s, since %s. Correct the patch."
                        .formatted(subject, name, pointer, reason(name)));
            }
        }
        if (!(patched instanceof ObjectNode result)) {
            throw new ProgramError(subject + ": the JSON patch leaves no object. Give its operations a path.");
        }
        var copy = result.deepCopy();
        object.removeAll().setAll(copy);
    }

    private static String reason(String operation) {
        return switch (operation) {
            case "test" -> "the object has another value there, or none";
            case "add" -> "the object has no map or list to hold it";
            case "move", "copy" -> "the object lacks the source, or a map or list to hold it";
            default -> "the object has nothing there";
        };
    }

    private static boolean isOperation(JsonNode operation) {
        var name = JsonTrees.string(operation.path("op"));
        return OPERATIONS.contains(name)
                && isPointer(operation.path("path"))
                && (name.equals("remove")
                        || (Set.of("move", "copy").contains(name)
                                ? isPointer(operation.path("from"))
                                : operation.has("value")));
    }

    private static boolean isPointer(JsonNode node) {
        return node.isString()
                && (node.stringValue().isEmpty() || node.stringValue().startsWith("/"));
    }

    private static FieldPath path(String pointer) {
        return new FieldPath(Arrays.stream(pointer.split("/", -1))
                .skip(1)
                .<Step>map(token -> token.matches("\\d+|-")
                        ? new Step.Any()
                        : new Step.Field(token.replace("~1", "/").replace("~0", "~")))
                .toList());
    }
}
