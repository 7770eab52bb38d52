package io.kubessa.await;

import static io.kubessa.await.JsonPathTokens.require;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Parses a filter of RFC 9535 into a test of a value and its document. Text to compare with needs no quotes if it is one word. */
final class JsonPathFilter {
    private static final String NUMBER = "-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d{1,4})?";

    /** Absent stands for the standard's Nothing. */
    private interface Value extends BiFunction<Json, Json, Json> {}

    /** A query, which alone can also be asked whether it selects anything. */
    private record Query(JsonPath path, boolean fromRoot) implements Value {
        List<Json> select(Json current, Json root) {
            return path.select(fromRoot ? root : current, root);
        }

        @Override
        public Json apply(Json current, Json root) {
            List<Json> selected = select(current, root);
            return selected.size() == 1 ? selected.get(0) : Json.ABSENT;
        }
    }

    private final JsonPathTokens tokens;

    JsonPathFilter(JsonPathTokens tokens) {
        this.tokens = tokens;
    }

    BiPredicate<Json, Json> alternatives() {
        BiPredicate<Json, Json> first = conjunction();
        return tokens.takes("||") ? first.or(alternatives()) : first;
    }

    private BiPredicate<Json, Json> conjunction() {
        BiPredicate<Json, Json> first = tokens.takes("!") ? test(true).negate() : test(false);
        return tokens.takes("&&") ? first.and(conjunction()) : first;
    }

    private BiPredicate<Json, Json> test(boolean negated) {
        if (tokens.takes("(")) {
            return closed(alternatives());
        }
        Optional<String> function = tokens.next("match\\(|search\\(");
        if (function.isPresent()) {
            Value text = singular(operand());
            tokens.expect(",");
            Value pattern = closed(singular(operand()));
            return (current, root) -> matches(
                    text.apply(current, root),
                    pattern.apply(current, root),
                    function.get().startsWith("match"));
        }
        Value left = operand();
        Optional<String> operator = negated ? Optional.empty() : tokens.next("==|!=|<=|>=|<|>");
        if (operator.isEmpty()) {
            Query query = asQuery(left);
            return (current, root) -> !query.select(current, root).isEmpty();
        }
        singular(left);
        Value right = singular(operand());
        return (current, root) -> compare(left.apply(current, root), operator.get(), right.apply(current, root));
    }

    private Value operand() {
        Optional<String> start = tokens.next("[@$]");
        if (start.isPresent()) {
            return new Query(
                    new JsonPathParser(tokens).queryInFilter(), start.get().equals("$"));
        }
        if (tokens.takes("length(")) {
            Value argument = closed(singular(operand()));
            return (current, root) -> length(argument.apply(current, root));
        }
        if (tokens.takes("count(")) {
            Query query = closed(asQuery(operand()));
            return (current, root) -> Json.of(query.select(current, root).size());
        }
        if (tokens.takes("value(")) {
            return closed(asQuery(operand()))::apply;
        }
        Json literal = tokens.quoted()
                .map(Json::of)
                .or(() -> tokens.next(NUMBER).map(digits -> new Num(new BigDecimal(digits))))
                .or(() -> tokens.next("\\p{Alpha}[\\w./-]*")
                        .map(word -> word.matches("true|false|null") ? JsonText.parse(word) : Json.of(word)))
                .orElseThrow(JsonPathTokens.Malformed::new);
        return (current, root) -> literal;
    }

    private <T> T closed(T inside) {
        tokens.expect(")");
        return inside;
    }

    private static Value singular(Value value) {
        require(!(value instanceof Query query) || query.path().singular());
        return value;
    }

    private static Query asQuery(Value value) {
        require(value instanceof Query);
        return (Query) value;
    }

    private static boolean compare(Json left, String operator, Json right) {
        if (operator.equals("!=")) {
            return !left.equals(right);
        }
        return (operator.endsWith("=") && left.equals(right))
                || (operator.startsWith("<") && isLess(left, right))
                || (operator.startsWith(">") && isLess(right, left));
    }

    private static boolean isLess(Json left, Json right) {
        if (left instanceof Num first && right instanceof Num second) {
            return first.value().compareTo(second.value()) < 0;
        }
        return left instanceof Str first
                && right instanceof Str second
                && Arrays.compare(
                                first.value().codePoints().toArray(),
                                second.value().codePoints().toArray())
                        < 0;
    }

    private static Json length(Json value) {
        if (value instanceof Str text) {
            return Json.of(text.value().codePoints().count());
        }
        return value.isContainer() ? Json.of(JsonPath.children(value).count()) : Json.ABSENT;
    }

    private static boolean matches(Json text, Json pattern, boolean whole) {
        if (!(text instanceof Str subject && pattern instanceof Str regex)) {
            return false;
        }
        try {
            // Java knows more line ends that a dot does not match than the standard does.
            String dots = Pattern.compile("\\\\.|\\[(?:\\\\.|[^]])*+]|\\.")
                    .matcher(regex.value())
                    .replaceAll(part -> part.group().equals(".") ? "[^\n\r]" : "$0");
            Matcher match = Pattern.compile(dots).matcher(subject.value());
            return whole ? match.matches() : match.find();
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}
