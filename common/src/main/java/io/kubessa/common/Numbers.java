package io.kubessa.common;

import java.math.BigDecimal;
import java.util.List;

/** Pulumi carries each number as a double. This tells which ones reach the cluster unchanged. */
public final class Numbers {
    /** Completes a sentence that starts with the number's place. */
    public static final String INEXACT = "is a number that Pulumi cannot carry exactly, as it holds numbers as doubles."
            + " Give it as a string if the field takes one, or stay within 2^53.";

    private static final double ALWAYS_EXACT = 0x1p53;
    private static final int DIGITS_OF_A_DOUBLE = 17;

    private Numbers() {}

    /** The number that a finite double from Pulumi stands for. */
    public static BigDecimal fromDouble(double carried) {
        boolean whole = Math.abs(carried) < 0x1p63 && carried == (long) carried;
        return whole ? BigDecimal.valueOf((long) carried) : BigDecimal.valueOf(carried);
    }

    /** The server reads fractions, and whatever is beyond 64 bits, as doubles too, so only integers can suffer. */
    public static boolean isExact(BigDecimal number) {
        double carried = number.doubleValue();
        if (Math.abs(carried) < ALWAYS_EXACT) {
            return true;
        }
        if (Double.isInfinite(carried)) {
            return false;
        }
        return Math.abs(carried) > 0x1p64
                ? number.stripTrailingZeros().precision() <= DIGITS_OF_A_DOUBLE
                : fromDouble(carried).compareTo(number) == 0;
    }

    /** The places of the numbers that would change. A path ends at a secret, since the keys inside are secret too. */
    public static List<FieldPath> inexactIn(Json root) {
        return FieldPath.allWhere(
                root, value -> isInexact(value) || (value instanceof Json.Secret && value.holds(Numbers::isInexact)));
    }

    private static boolean isInexact(Json value) {
        return value instanceof Json.Num num && !isExact(num.value());
    }
}
