package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads YAML with kubectl's meaning of a scalar ({@code 0644} is 420, {@code yes} is true), which no library has. */
final class YamlText {
    private static final Tag UNQUOTED = new Tag("!unquoted");
    private static final Pattern TRUE = Pattern.compile("y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON");
    private static final Pattern FALSE = Pattern.compile("n|N|no|No|NO|false|False|FALSE|off|Off|OFF");
    private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
    private static final Pattern WHOLE = Pattern.compile("([-+]?)(?:0x([0-9a-f]+)|0o?([0-7]+)|0b([01]+)|(\\d+))");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)(e[-+]?\\d{1,3})?");

    private YamlText() {}

    /** The documents that are not empty. */
    static List<JsonNode> documents(String text) {
        var limits = new LoaderOptions();
        limits.setCodePointLimit(Integer.MAX_VALUE);
        limits.setNestingDepthLimit(300);
        var documents = new ArrayList<JsonNode>();
        try {
            var composer = new Composer(new ParserImpl(new StreamReader(text), limits), new Unresolved(), limits);
            while (composer.checkNode()) {
                documents.add(convert(composer.getNode()));
            }
        } catch (MarkedYAMLException e) {
            // The library's whole message quotes the line, which may hold a secret.
            throw new RunException("The YAML text is not valid at line %d: %s."
                    .formatted(e.getProblemMark().getLine() + 1, withoutValue(e.getProblem())));
        } catch (YAMLException | IllegalArgumentException e) {
            throw new RunException("The YAML text is not valid: " + e.getMessage(), e);
        }
        documents.removeIf(JsonNode::isNull);
        return documents;
    }

    /** A password that starts with a star or an exclamation mark reads as an alias or a tag, which gets named. */
    private static String withoutValue(String problem) {
        return problem.matches("(?s)(found undefined (alias|tag handle)|Global tag is not allowed).*")
                ? "a value starts with * or !, and is no known alias or tag. Put it in quotes"
                : problem;
    }

    private static JsonNode convert(Node node) {
        if (node.isTwoStepsConstruction()) {
            throw new YAMLException("the anchor \"" + node.getAnchor() + "\" contains itself.");
        }
        if (node instanceof MappingNode mapping) {
            return object(mapping);
        }
        if (node instanceof SequenceNode sequence) {
            var list = Json.NODES.arrayNode();
            sequence.getValue().forEach(item -> list.add(convert(item)));
            return list;
        }
        var text = ((ScalarNode) node).getValue();
        if (node.getTag().equals(Tag.BINARY)) {
            return Json.NODES.stringNode(new String(Base64.getMimeDecoder().decode(text), StandardCharsets.UTF_8));
        }
        return List.of(UNQUOTED, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL).contains(node.getTag())
                ? scalar(text)
                : Json.NODES.stringNode(text);
    }

    private static ObjectNode object(MappingNode mapping) {
        var object = Json.NODES.objectNode();
        for (var entry : mapping.getValue()) {
            var key = convert(entry.getKeyNode());
            var value = convert(entry.getValueNode());
            if (key.isContainer()) {
                throw new YAMLException("a key on line %d is a map or a list."
                        .formatted(entry.getKeyNode().getStartMark().getLine() + 1));
            }
            if (entry.getKeyNode().getTag().equals(UNQUOTED) && Json.string(key).equals("<<")) {
                // In kubectl a merge overwrites the keys above it, and the first map of a list wins.
                var merged = value.isArray() ? value.valueStream().toList() : List.of(value);
                for (int i = merged.size() - 1; i >= 0; i--) {
                    merged.get(i).properties().forEach(field -> object.set(field.getKey(), field.getValue()));
                }
            } else {
                object.set(key.asString(), value);
            }
        }
        return object;
    }

    private static JsonNode scalar(String text) {
        if (NULL.matcher(text).matches()) {
            return Json.NODES.nullNode();
        }
        if (TRUE.matcher(text).matches() || FALSE.matcher(text).matches()) {
            return Json.NODES.booleanNode(TRUE.matcher(text).matches());
        }
        var digits = text.startsWith("_") ? text : text.replace("_", "").toLowerCase(Locale.ROOT);
        var whole = WHOLE.matcher(digits);
        if (whole.matches()) {
            int[] radixOfGroup = {0, 0, 16, 8, 2, 10};
            int group = 2;
            while (whole.group(group) == null) {
                group++;
            }
            return Json.parse(new BigInteger(whole.group(1) + whole.group(group), radixOfGroup[group]).toString());
        }
        return DECIMAL.matcher(digits).matches()
                ? Json.parse(new BigDecimal(digits).stripTrailingZeros().toPlainString())
                : Json.NODES.stringNode(text);
    }

    private static final class Unresolved extends Resolver {
        @Override
        public Tag resolve(NodeId kind, String value, boolean implicit) {
            return kind == NodeId.scalar && implicit ? UNQUOTED : super.resolve(kind, value, implicit);
        }
    }
}
