package io.kubessa.await;

import static io.kubessa.await.JsonPathTokens.require;

import io.kubessa.await.JsonPath.Selector;
import io.kubessa.common.Json;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * The grammar of RFC 9535, and what kubectl takes beyond it: no leading {@code $}, a dot before a bracket, and after a
 * dot any name, with a backslash before the dots in it.
 */
final class JsonPathParser {
    private static final String NAME = "(?:\\\\.|[^.\\[\\]\\s\\\\])++";
    private static final String NAME_IN_FILTER = "(?:\\\\.|[^.\\[\\]\\s\\\\=!<>()&|,])++";
    private static final int LONGEST_PATH = 1000;
    private static final long LARGEST_INDEX = (1L << 53) - 1;

    private final JsonPathTokens tokens;

    JsonPathParser(JsonPathTokens tokens) {
        this.tokens = tokens;
    }

    static Optional<JsonPath> parse(String text) {
        var tokens = new JsonPathTokens(text);
        try {
            require(text.length() <= LONGEST_PATH);
            boolean rooted = tokens.takes("$");
            JsonPath path = new JsonPathParser(tokens).segments(NAME);
            return tokens.atEnd() && (rooted || !path.segments().isEmpty()) ? Optional.of(path) : Optional.empty();
        } catch (JsonPathTokens.Malformed e) {
            return Optional.empty();
        }
    }

    /** What follows the {@code @} or {@code $} in a filter. */
    JsonPath queryInFilter() {
        return segments(NAME_IN_FILTER);
    }

    private JsonPath segments(String namePattern) {
        var segments = new ArrayList<Selector>();
        while (true) {
            if (tokens.takes("..")) {
                Selector below = afterDot(namePattern);
                segments.add(
                        (value, root) -> JsonPath.withDescendants(value).flatMap(each -> below.select(each, root)));
            } else if (tokens.takes(".")) {
                segments.add(afterDot(namePattern));
            } else if (tokens.takes("[")) {
                segments.add(bracketed());
            } else {
                return new JsonPath(
                        segments,
                        segments.stream()
                                .allMatch(segment ->
                                        segment instanceof JsonPath.Name || segment instanceof JsonPath.Index));
            }
        }
    }

    private Selector afterDot(String namePattern) {
        if (tokens.adjacent("\\[").isPresent()) {
            return bracketed();
        }
        if (tokens.adjacent("\\*").isPresent()) {
            return (value, root) -> JsonPath.children(value);
        }
        return new JsonPath.Name(tokens.adjacent(namePattern)
                .orElseThrow(JsonPathTokens.Malformed::new)
                .replaceAll("\\\\(.)", "$1"));
    }

    private Selector bracketed() {
        var selectors = new ArrayList<Selector>();
        do {
            selectors.add(selector());
        } while (tokens.takes(","));
        tokens.expect("]");
        return selectors.size() == 1
                ? selectors.get(0)
                : (value, root) -> selectors.stream().flatMap(selector -> selector.select(value, root));
    }

    private Selector selector() {
        Optional<String> name = tokens.quoted();
        if (name.isPresent()) {
            return new JsonPath.Name(name.get());
        }
        if (tokens.takes("*")) {
            return (value, root) -> JsonPath.children(value);
        }
        if (tokens.takes("?")) {
            BiPredicate<Json, Json> filter = new JsonPathFilter(tokens).alternatives();
            return (value, root) -> JsonPath.children(value).filter(child -> filter.test(child, root));
        }
        Optional<Long> start = integer();
        if (!tokens.takes(":")) {
            return new JsonPath.Index(start.orElseThrow(JsonPathTokens.Malformed::new));
        }
        Optional<Long> end = integer();
        return new JsonPath.Slice(start, end, tokens.takes(":") ? integer().orElse(1L) : 1);
    }

    private Optional<Long> integer() {
        Optional<Long> number = tokens.next("0|-?[1-9]\\d{0,15}").map(Long::parseLong);
        require(Math.abs(number.orElse(0L)) <= LARGEST_INDEX);
        return number;
    }
}
