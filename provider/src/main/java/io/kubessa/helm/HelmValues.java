package io.kubessa.helm;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A chart's values. */
public final class HelmValues {
    /** Helm reads JSON as YAML, which refuses some of these characters and takes others for line breaks. */
    private static final Pattern SPECIAL_IN_YAML = Pattern.compile("[\\x7F-\\x9F\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

    private HelmValues() {}

    /** Maps merge, and anything else replaces. A null stays, for helm to remove the chart's default. */
    public static Json merge(Json lower, Json higher) {
        if (lower.isUnknown() && higher.unwrapped() instanceof Obj) {
            return Json.UNKNOWN;
        }
        if (lower.fields().isEmpty() || !(higher.unwrapped() instanceof Obj)) {
            return higher.isPresent() ? higher : lower;
        }
        var merged = new LinkedHashMap<String, Json>();
        Stream.concat(lower.fields().keySet().stream(), higher.fields().keySet().stream())
                .map(FieldPath::of)
                .forEach(key -> merged.put(((Step.Field) key.last()).name(), merge(key.in(lower), key.in(higher))));
        return new Obj(merged);
    }

    /** As the official plugin before 4.30 gave them to Helm. */
    public static Json withoutNullsAndEmptyCollections(Json values) {
        return values.plain()
                .rewrite(value -> value.isNull()
                                || (value.isContainer()
                                        && value.fields().isEmpty()
                                        && value.items().isEmpty())
                        ? Json.ABSENT
                        : value);
    }

    /** The places of the texts and numbers that are secret, or lie in something secret. */
    public static List<FieldPath> secretLeaves(Json values) {
        Json plain = values.plain();
        Json others =
                values.rewrite(value -> value instanceof Secret ? value.plain().rewrite(HelmValues::standIn) : value);
        return FieldPath.allWhere(plain, value -> !value.isContainer()).stream()
                .filter(path -> !path.in(plain).equals(path.in(others)))
                .toList();
    }

    /** With another value of the same form at each place. Whatever a template makes of these then comes out differently. */
    public static Json withStandIns(Json values, List<FieldPath> places) {
        Obj changed = values.plain().asObj();
        for (FieldPath place : places) {
            changed = place.set(changed, standIn(place.in(changed)));
        }
        return changed;
    }

    /** JSON that helm reads as these values, with secrets in clear. */
    static String print(Json values) {
        return SPECIAL_IN_YAML
                .matcher(JsonText.print(values))
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    private static Json standIn(Json value) {
        if (value instanceof Num number) {
            return new Num(number.value().add(BigDecimal.ONE));
        }
        if (!(value instanceof Str text)) {
            return value;
        }
        var other = new StringBuilder();
        text.value().chars().forEach(c -> other.append((char) next(c)));
        return Json.of(text.value().isEmpty() || !text.value().contentEquals(other) ? other.toString() : other + "x");
    }

    private static int next(int character) {
        return switch (character) {
            case 'z' -> 'a';
            case 'Z' -> 'A';
            case '9' -> '1';
            default -> character < 128 && Character.isLetterOrDigit(character) ? character + 1 : character;
        };
    }
}
