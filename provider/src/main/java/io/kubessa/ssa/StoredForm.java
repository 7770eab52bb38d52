package io.kubessa.ssa;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Whether a stored value says what a declared one does, for all the server's defaults and spellings. */
public final class StoredForm {
    private static final Pattern QUANTITY = Pattern.compile(
            "([-+]?(?:\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})(?:[eE][-+]?\\d{1,2})?)(?:([KMGTPE])i|([numkMGTPE]))?");

    private StoredForm() {}

    public static boolean reflects(Json stored, Json declared) {
        if (declared instanceof Obj) {
            return declared.fields().entrySet().stream()
                    .allMatch(field -> reflects(stored.get(field.getKey()), field.getValue()));
        }
        if (declared instanceof Arr && declared.items().size() == stored.items().size()) {
            return IntStream.range(0, declared.items().size())
                    .allMatch(i -> reflects(stored.item(i), declared.item(i)));
        }
        return declared.isPresent()
                && (declared.equals(stored)
                        || (!stored.isPresent() && isBlank(declared))
                        || quantity(declared)
                                .filter(amount -> quantity(stored)
                                        .filter(other -> other.compareTo(amount) == 0)
                                        .isPresent())
                                .isPresent());
    }

    /** Values that built-in kinds do not store. */
    public static boolean isBlank(Json value) {
        return value.isContainer()
                ? value.fields().isEmpty() && value.items().isEmpty()
                : Set.of("", "0", "false").contains(value.text());
    }

    private static Optional<BigDecimal> quantity(Json value) {
        Matcher parts = QUANTITY.matcher(value.text());
        if (!parts.matches()) {
            return Optional.empty();
        }
        var number = new BigDecimal(parts.group(1));
        if (parts.group(2) != null) {
            return Optional.of(number.multiply(BigDecimal.valueOf(1024).pow("KMGTPE".indexOf(parts.group(2)) + 1)));
        }
        return Optional.of(
                parts.group(3) == null
                        ? number
                        : number.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(parts.group(3)) - 3)));
    }
}
