package io.kubessa.common;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an unquoted scalar means to kubectl, which follows neither YAML 1.1 nor 1.2 to the letter. */
final class YamlScalars {
    private static final Pattern INTEGER =
            Pattern.compile("([-+]?)(?:0[xX]([0-9a-fA-F]++)|0[bB]([01]++)|0[oO]?([0-7]++)|([1-9][0-9]*+|0))");
    private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?");
    private static final Pattern STRAY_UNDERSCORE = Pattern.compile("(?<![0-9])_|_(?![0-9])");
    private static final int LONGEST_INTEGER = 200;

    private YamlScalars() {}

    /** {@link Json#ABSENT} for infinity and not-a-number, which JSON cannot hold. */
    static Json resolve(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> Json.NULL;
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> Json.of(true);
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> Json.of(false);
            case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF" -> Json.ABSENT;
            case "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF" -> Json.ABSENT;
            default -> number(text).<Json>map(Json.Num::new).orElseGet(() -> Json.of(text));
        };
    }

    private static Optional<BigDecimal> number(String text) {
        char first = text.charAt(0);
        boolean mayBeNumber = first == '.'
                ? !STRAY_UNDERSCORE.matcher(text).find()
                : first == '+' || first == '-' || (first >= '0' && first <= '9');
        if (!mayBeNumber) {
            return Optional.empty();
        }
        String digits = text.replace("_", "");
        // kubectl also takes a sign after "0b".
        boolean lateSign = digits.startsWith("0b-") || digits.startsWith("0b+");
        return lateSign
                ? integer(digits.charAt(2) + "0b" + digits.substring(3))
                : integer(digits).or(() -> decimal(digits));
    }

    private static Optional<BigDecimal> integer(String text) {
        Matcher match = INTEGER.matcher(text);
        if (text.length() > LONGEST_INTEGER || !match.matches()) {
            return Optional.empty();
        }
        int group = 2;
        while (match.group(group) == null) {
            group++;
        }
        var value = new BigInteger(match.group(1) + match.group(group), RADIX_OF_GROUP[group]);
        int bits = match.group(1).isEmpty() ? Long.SIZE : Long.SIZE - 1;
        // kubectl rounds a longer decimal integer. Keeping it exact lets the caller refuse it.
        boolean fits = value.bitLength() <= bits || RADIX_OF_GROUP[group] == 10;
        return fits ? Optional.of(new BigDecimal(value)) : Optional.empty();
    }

    private static Optional<BigDecimal> decimal(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            return Optional.empty();
        }
        double value = Double.parseDouble(text);
        return Double.isFinite(value) ? Optional.of(BigDecimal.valueOf(value)) : Optional.empty();
    }
}
