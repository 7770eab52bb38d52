package io.kubessa.await;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Num;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part of kubectl's JSONPath that selects values: fields, indexes, wildcards, descent and one-comparison filters. */
record JsonPath(List<Function<Json, Stream<Json>>> selectors) {
    private static final String OPERAND = "\"[^\"]*\"|'[^']*'|[^\\s)]+";
    private static final Pattern SELECTOR = Pattern.compile(
            "\\G(?:(?<descent>\\.(?=\\.))|\\.?\\[\\?\\(\\s*@(?<subject>(?:\\\\.|[^\\s=!<>)])*+)\\s*(?:(?<operator>==|!=|<=|>=|<|>)\\s*(?<operand>"
                    + OPERAND
                    + "))?\\s*\\)]|\\.?\\[(?<index>-?\\d{1,9})]|\\.?\\[(?<quoted>\"[^\"]*\"|'[^']*')]|(?<all>\\.\\*|\\.?\\[\\*])|\\.(?<field>(?:\\\\.|[^.\\[\\]\\s\\\\])++))");

    static Optional<JsonPath> parse(String text) {
        var selectors = new ArrayList<Function<Json, Stream<Json>>>();
        Matcher match = SELECTOR.matcher(text);
        int end = 0;
        while (match.find()) {
            Optional<Function<Json, Stream<Json>>> selector =
                    match.group("subject") == null ? Optional.of(plain(match)) : filter(match);
            if (selector.isEmpty()) {
                return Optional.empty();
            }
            selectors.add(selector.get());
            end = match.end();
        }
        return end == text.length() ? Optional.of(new JsonPath(selectors)) : Optional.empty();
    }

    List<Json> select(Json root) {
        List<Json> selected = List.of(root);
        for (var selector : selectors) {
            selected = selected.stream()
                    .flatMap(selector)
                    .filter(value -> value.isPresent() && !value.isNull())
                    .toList();
        }
        return selected;
    }

    private static Function<Json, Stream<Json>> plain(Matcher match) {
        if (match.group("descent") != null) {
            return JsonPath::withDescendants;
        }
        if (match.group("all") != null) {
            return JsonPath::children;
        }
        if (match.group("index") != null) {
            int index = Integer.parseInt(match.group("index"));
            return value -> Stream.of(value.item(index < 0 ? value.items().size() + index : index));
        }
        String name = unquoted(match.group("quoted") != null ? match.group("quoted") : match.group("field"))
                .replaceAll("\\\\(.)", "$1");
        return value -> Stream.of(value.get(name));
    }

    private static Optional<Function<Json, Stream<Json>>> filter(Matcher match) {
        String operator = match.group("operator");
        String operand = operator == null ? "" : unquoted(match.group("operand"));
        return parse(match.group("subject"))
                .map(subject -> list -> list.items().stream()
                        .filter(item -> subject.select(item).stream()
                                .limit(1)
                                .anyMatch(value -> operator == null || compare(value, operator, operand))));
    }

    private static boolean compare(Json value, String operator, String operand) {
        int order = value instanceof Num number && operand.matches("-?\\d+(\\.\\d+)?")
                ? number.value().compareTo(new BigDecimal(operand))
                : value.text().compareTo(operand);
        if (operator.equals("!=")) {
            return order != 0;
        }
        return order == 0 ? operator.contains("=") : operator.startsWith(order < 0 ? "<" : ">");
    }

    private static Stream<Json> children(Json value) {
        return Stream.concat(value.fields().values().stream(), value.items().stream());
    }

    private static Stream<Json> withDescendants(Json value) {
        return Stream.concat(Stream.of(value), children(value).flatMap(JsonPath::withDescendants));
    }

    private static String unquoted(String text) {
        return text.matches("\"[^\"]*\"|'[^']*'") ? text.substring(1, text.length() - 1) : text;
    }
}
