package io.kubessa.await;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Conditions;
import io.kubessa.kinds.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** The annotation {@code pulumi.com/waitFor}: expressions that must all hold, in place of the kind's own rule. */
public record WaitFor(List<Function<Obj, Verdict>> expressions) {
    private static final Pattern CONDITION = Pattern.compile("condition=([^=]+)(?:=([^=]+))?");
    private static final String PATH_START = "jsonpath={";
    private static final Pattern PATH_END = Pattern.compile("(?s)}(?=\\z|=.)");

    /** Throws a {@link UserError} for text that is no expression. */
    public static WaitFor parse(String annotation) {
        List<String> texts = annotation.strip().startsWith("[") ? elements(annotation) : List.of(annotation);
        if (texts.isEmpty()) {
            throw malformed(annotation);
        }
        return new WaitFor(texts.stream().map(WaitFor::expression).toList());
    }

    Verdict on(Obj object) {
        return expressions.stream()
                .map(expression -> expression.apply(object))
                .filter(verdict -> !(verdict instanceof Verdict.Ready))
                .findFirst()
                .orElse(Verdict.READY);
    }

    private static List<String> elements(String annotation) {
        try {
            return JsonText.parse(annotation).items().stream().map(Json::text).toList();
        } catch (JacksonException e) {
            throw malformed(annotation);
        }
    }

    private static Function<Obj, Verdict> expression(String text) {
        Matcher condition = CONDITION.matcher(text);
        if (condition.matches()) {
            return object ->
                    condition(object, condition.group(1), Objects.requireNonNullElse(condition.group(2), "True"));
        }
        // Both the path and the value may hold a brace.
        for (Matcher end = PATH_END.matcher(text); text.startsWith(PATH_START) && end.find(); ) {
            String path = text.substring(PATH_START.length(), end.start());
            Optional<String> wanted = Optional.of(text.substring(end.end()))
                    .filter(rest -> !rest.isEmpty())
                    .map(rest -> rest.substring(1));
            Optional<JsonPath> parsed = JsonPathParser.parse(path);
            if (parsed.isPresent()) {
                return object -> value(parsed.get().select(object.plain(), object.plain()), path, wanted);
            }
        }
        throw malformed(text);
    }

    private static Verdict condition(Obj object, String type, String status) {
        Json found = Conditions.find(object, type);
        long generation = object.get("metadata", "generation").numberOr(0);
        boolean current = found.get("observedGeneration")
                        .numberOr(object.get("status", "observedGeneration").numberOr(generation))
                >= generation;
        String now = found.isPresent()
                ? " (it is " + (found.text("status") + " " + Conditions.explain(found)).strip()
                        + (current ? ")" : ", for an earlier generation)")
                : "";
        return Verdict.readyIf(
                current && found.text("status").equalsIgnoreCase(status),
                "condition " + type + " is not " + status + now);
    }

    private static Verdict value(List<Json> found, String path, Optional<String> wanted) {
        if (found.isEmpty() || wanted.isEmpty()) {
            return Verdict.readyIf(!found.isEmpty(), "there is nothing at " + path);
        }
        if (found.get(0).isContainer()) {
            return new Verdict.Failed(
                    Annotation.WAIT_FOR.key() + " compares " + path + " with a value, but it is a map or a list");
        }
        return Verdict.readyIf(
                found.get(0).text().equals(wanted.get()),
                path + " is " + found.get(0).text() + ", not " + wanted.get());
    }

    private static UserError malformed(String text) {
        return new UserError(
                "The annotation %s is \"%s\". Write condition=Type, condition=Type=Status, jsonpath={.a.b}, jsonpath={.a.b}=value, or a JSON array of those."
                        .formatted(Annotation.WAIT_FOR.key(), text));
    }
}
