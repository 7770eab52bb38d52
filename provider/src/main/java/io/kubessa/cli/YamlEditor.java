package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.YamlText;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Adds and removes items of a list by splicing the text, since printing a document again would change its layout. */
final class YamlEditor {
    /** An item of a list, or a key with its value, in which case {@code first} is the key. */
    private record Member(Node first, Node value) {}

    private final String text;
    private final String newline;
    private final Node root;

    YamlEditor(String text) {
        this.text = text;
        newline = text.contains("\r\n") ? "\r\n" : text.contains("\r") && !text.contains("\n") ? "\r" : "\n";
        var options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(YamlText.MAX_DEPTH + 1);
        options.setCodePointLimit(YamlText.MAX_BYTES);
        options.setTagInspector(tag -> true);
        // Only positions are wanted, so tabs may as well be spaces, which SnakeYAML takes everywhere.
        Iterable<Node> documents = new Yaml(options).composeAll(new StringReader(text.replace('\t', ' ')));
        root = StreamSupport.stream(documents.spliterator(), false)
                .filter(MappingNode.class::isInstance)
                .findFirst()
                .orElseThrow();
    }

    /** Puts items at the head of the list under these keys, and adds the keys that are missing. */
    String prepend(List<String> keys, List<Json> items) {
        Member at = new Member(root, root);
        int found = 0;
        while (found < keys.size() && child(at.value(), keys.get(found)).isPresent()) {
            at = child(at.value(), keys.get(found++)).orElseThrow();
        }
        Json added = new Json.Arr(items);
        for (int i = keys.size() - 1; i >= found; i--) {
            added = Json.Obj.EMPTY.with(keys.get(i), added);
        }
        Node parent = at.value();
        if (isFlow(parent)) {
            String json = JsonText.print(added);
            List<Member> members = members(parent);
            int inside = members.isEmpty()
                    ? index(parent.getStartMark()) + 1
                    : index(members.get(0).first().getStartMark());
            return splice(inside, inside, json.substring(1, json.length() - 1) + (members.isEmpty() ? "" : ", "));
        }
        if (parent instanceof ScalarNode empty && !empty.getValue().isEmpty()) {
            return splice(index(empty.getStartMark()), index(empty.getEndMark()), JsonText.print(added));
        }
        if (found == 0) {
            return insertLines(index(root.getEndMark()), root.getStartMark().getColumn(), added);
        }
        int indent = parent instanceof ScalarNode
                ? at.first().getStartMark().getColumn() + 2
                : parent.getStartMark().getColumn();
        return insertLines(nextLine(index(at.first().getEndMark())), indent, added);
    }

    /** Removes one item of the list under these keys, and the keys that then hold nothing. */
    String remove(List<String> keys, int item) {
        var parents = new ArrayList<>(List.of(root));
        var path = new ArrayList<Member>();
        for (String key : keys) {
            Optional<Member> member = child(parents.get(parents.size() - 1), key);
            if (member.isEmpty()) {
                return text;
            }
            path.add(member.get());
            parents.add(member.get().value());
        }
        int level = keys.size();
        path.add(members(parents.get(level)).get(item));
        while (level > 0 && members(parents.get(level)).size() == 1) {
            level--;
        }
        return isFlow(parents.get(level))
                ? removeFromFlow(members(parents.get(level)), path.get(level))
                : removeLines(path.get(level));
    }

    private String removeFromFlow(List<Member> members, Member member) {
        int at = members.indexOf(member);
        return at + 1 < members.size()
                ? splice(
                        index(member.first().getStartMark()),
                        index(members.get(at + 1).first().getStartMark()),
                        "")
                : splice(end(members.get(at - 1).value()), end(member.value()), "");
    }

    /** Lines that hold only a comment stay. */
    private String removeLines(Member member) {
        int start = index(member.first().getStartMark());
        int from = Math.max(text.lastIndexOf('\n', start), text.lastIndexOf('\r', start)) + 1;

        int to = nextLine(end(member.value()));
        String comments = text.substring(from, to)
                .lines()
                .filter(line -> line.stripLeading().startsWith("#"))
                .map(line -> line + newline)
                .collect(Collectors.joining());
        return splice(from, to, comments);
    }

    private String insertLines(int at, int indent, Json value) {
        boolean atLineStart = text.startsWith("\n", at - 1) || text.startsWith("\r", at - 1);
        return splice(
                at,
                at,
                (atLineStart ? "" : newline) + block(value).indent(indent).replace("\n", newline));
    }

    /** Indents lists under their key, as Pulumi writes them. */
    private static String block(Json value) {
        return value instanceof Json.Obj obj
                ? obj.fields().entrySet().stream()
                        .map(field ->
                                field.getKey() + ":\n" + block(field.getValue()).indent(2))
                        .collect(Collectors.joining())
                : YamlText.print(value);
    }

    private String splice(int from, int to, String replacement) {
        return text.substring(0, from) + replacement + text.substring(to);
    }

    private int nextLine(int from) {
        int end = text.indexOf(newline.equals("\r") ? '\r' : '\n', from);
        return end < 0 ? text.length() : end + 1;
    }

    /** A block's own end lies after the comments that follow it. */
    private int end(Node node) {
        List<Member> members = members(node);
        return isFlow(node) || members.isEmpty()
                ? index(node.getEndMark())
                : end(members.get(members.size() - 1).value());
    }

    private int index(Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }

    private static boolean isFlow(Node node) {
        return node instanceof CollectionNode<?> collection && collection.getFlowStyle() == FlowStyle.FLOW;
    }

    private static Optional<Member> child(Node node, String key) {
        return members(node).stream()
                .filter(member -> member.first() instanceof ScalarNode scalar
                        && scalar.getValue().equals(key))
                .findFirst();
    }

    private static List<Member> members(Node node) {
        var members = new ArrayList<Member>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple tuple : mapping.getValue()) {
                members.add(new Member(tuple.getKeyNode(), tuple.getValueNode()));
            }
        } else if (node instanceof SequenceNode sequence) {
            sequence.getValue().forEach(item -> members.add(new Member(item, item)));
        }
        return members;
    }
}
