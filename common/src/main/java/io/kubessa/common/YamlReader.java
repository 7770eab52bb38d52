package io.kubessa.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.YamlText.Document;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** Builds JSON values from SnakeYAML's events, resolving anchors, merges and tags as kubectl does. */
final class YamlReader {
    /** Aliases share their value, so they cost nothing here. This bounds what they become once written out. */
    private static final long MAX_ALIASED_SIZE = 32 << 20;

    private static final int SIZE_OF_A_NODE = 16;
    private static final String STANDARD_TAG = "tag:yaml.org,2002:";

    static {
        // Two escapes that kubectl knows and SnakeYAML does not.
        ScannerImpl.ESCAPE_REPLACEMENTS.put('\'', "'");
        ScannerImpl.ESCAPE_REPLACEMENTS.put('\t', "\t");
    }

    private record Anchored(Json value, long size, int height) {}

    private final YamlProblems problems;
    private final YamlInput input;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Map<String, String> keys = new HashMap<>();
    private long size;
    private long aliasedSize;
    private int deepest;
    private int values;
    private boolean inFlow;

    private YamlReader(String text, String source) {
        problems = new YamlProblems(text, source);
        input = new YamlInput(text);
        parser = new ParserImpl(input, new LoaderOptions());
    }

    static List<Document> read(String text, String source) {
        return new YamlReader(text, source).documents();
    }

    private List<Document> documents() {
        problems.refuseControlCharacters();
        var documents = new ArrayList<Document>();
        try {
            for (Event event = parser.getEvent(); !event.is(Event.ID.StreamEnd); event = parser.getEvent()) {
                if (event instanceof NodeEvent) {
                    anchors.clear();
                    Json value = node(event, 0);
                    if (!value.isNull()) {
                        documents.add(new Document(value, line(event)));
                    }
                }
            }
        } catch (MarkedYAMLException e) {
            throw problems.syntax(e);
        } catch (YAMLException | IllegalArgumentException e) {
            throw problems.at(input.getLine() + 1, "not valid YAML. Check this line's escapes and tags.");
        }
        return documents;
    }

    private Json node(Event event, int depth) {
        if (!inFlow && input.followsHiddenTab(event.getStartMark())) {
            throw problems.at(line(event), YamlProblems.TAB);
        }
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        if (++values > YamlText.MAX_VALUES) {
            throw problems.at(
                    line(event),
                    "more keys and values than the limit of " + YamlText.MAX_VALUES + " for one source. Split it.");
        }
        long sizeBefore = size;
        int deepestBefore = deepest;
        deepest = depth;
        size += SIZE_OF_A_NODE;
        Json value;
        if (event instanceof ScalarEvent scalar) {
            size += scalar.getValue().length();
            value = scalar(scalar);
        } else {
            reach(event, depth + 1);
            boolean outside = inFlow;
            inFlow = ((CollectionStartEvent) event).isFlow();
            value = event.is(Event.ID.MappingStart) ? mapping(depth + 1) : sequence(depth + 1);
            inFlow = outside;
        }
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            anchors.put(anchor, new Anchored(value, size - sizeBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private Json alias(AliasEvent alias, int depth) {
        Anchored target = anchors.get(alias.getAnchor());
        if (target == null) {
            throw problems.at(
                    line(alias),
                    "an alias names no anchor that is complete earlier in this document. Quote a value that starts with \"*\".");
        }
        size += target.size();
        aliasedSize += target.size();
        if (aliasedSize > MAX_ALIASED_SIZE) {
            throw problems.at(
                    line(alias),
                    "aliases expand to more than the limit of " + (MAX_ALIASED_SIZE >> 20)
                            + " MiB. Use fewer of them.");
        }
        reach(alias, depth + target.height());
        return target.value();
    }

    private void reach(Event event, int depth) {
        if (depth > YamlText.MAX_DEPTH) {
            throw problems.at(line(event), "nested deeper than the limit of " + YamlText.MAX_DEPTH + " levels.");
        }
        deepest = Math.max(deepest, depth);
    }

    private Json sequence(int depth) {
        var items = new ArrayList<Json>();
        for (Event event = parser.getEvent(); !event.is(Event.ID.SequenceEnd); event = parser.getEvent()) {
            items.add(node(event, depth));
        }
        return new Arr(items);
    }

    private Json mapping(int depth) {
        var fields = new LinkedHashMap<String, Json>(4);
        for (Event event = parser.getEvent(); !event.is(Event.ID.MappingEnd); event = parser.getEvent()) {
            if (event instanceof ScalarEvent key
                    && key.getValue().equals("<<")
                    && (key.isPlain() || key.getTag() != null)) {
                merge(node(parser.getEvent(), depth), fields, event);
            } else {
                fields.put(key(event, depth), node(parser.getEvent(), depth));
            }
        }
        return fields.isEmpty() ? Obj.EMPTY : new Obj(fields);
    }

    /** In kubectl a merge overwrites the keys above it, and the first mapping of a list wins. */
    private void merge(Json merged, Map<String, Json> fields, Event event) {
        List<Json> sources = merged instanceof Arr list ? list.items() : List.of(merged);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!(sources.get(i) instanceof Obj source)) {
                throw problems.at(line(event), "\"<<\" needs a mapping or a list of mappings.");
            }
            fields.putAll(source.fields());
        }
    }

    private String key(Event event, int depth) {
        Json key = node(event, depth);
        if (key.isContainer() || key.isNull()) {
            throw problems.explained(line(event), "a key is null, a list or a mapping. Quote it.");
        }
        String text = key.text();
        if (event instanceof ScalarEvent scalar
                && scalar.isPlain()
                && !text.isEmpty()
                && YamlProblems.isFalseSpace(text.charAt(0))) {
            throw problems.at(line(event), YamlProblems.FALSE_SPACE);
        }
        // Manifests repeat a few keys many thousand times.
        return keys.computeIfAbsent(text, same -> same);
    }

    private Json scalar(ScalarEvent scalar) {
        String tag = scalar.getTag();
        if (tag == null) {
            return scalar.isPlain() ? resolve(scalar) : Json.of(scalar.getValue());
        }
        String type = tag.startsWith(STANDARD_TAG) ? tag.substring(STANDARD_TAG.length()) : "";
        return switch (type) {
            case "binary" -> binary(scalar);
            case "int", "float" -> require(scalar, resolve(scalar) instanceof Json.Num, type);
            case "bool" -> require(scalar, resolve(scalar) instanceof Json.Bool, type);
            case "null" -> require(scalar, resolve(scalar).isNull(), type);
            default -> Json.of(scalar.getValue());
        };
    }

    private Json resolve(ScalarEvent scalar) {
        Json value = YamlScalars.resolve(scalar.getValue());
        if (!value.isPresent()) {
            throw problems.at(line(scalar), "JSON has no infinity and no not-a-number. Quote the value if it is text.");
        }
        return value;
    }

    private Json require(ScalarEvent scalar, boolean fits, String type) {
        if (!fits) {
            throw problems.at(line(scalar), "the value does not fit its tag !!" + type + ". Remove the tag.");
        }
        return resolve(scalar);
    }

    private Json binary(ScalarEvent scalar) {
        try {
            return Json.of(
                    new String(Base64.getDecoder().decode(scalar.getValue().replaceAll("\\s", "")), UTF_8));
        } catch (IllegalArgumentException e) {
            throw problems.at(line(scalar), "the value of !!binary is not base64.");
        }
    }

    private static int line(Event event) {
        return event.getStartMark().getLine() + 1;
    }
}
