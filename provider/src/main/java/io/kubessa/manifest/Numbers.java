package io.kubessa.manifest;

import io.kubessa.common.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Finds the numbers that would change on their way through Pulumi, which carries each as a double. */
final class Numbers {
    private static final double ALWAYS_EXACT = 0x1p53;

    private Numbers() {}

    /** Their paths. A path ends where a secret begins, since the keys inside are secret too. */
    static List<String> inexactIn(Json value) {
        var paths = new ArrayList<String>();
        if (value.holds(Numbers::isInexact)) {
            collect(value, "", paths);
        }
        return paths;
    }

    private static void collect(Json value, String path, List<String> paths) {
        if (value instanceof Json.Obj obj) {
            obj.fields().forEach((key, field) -> collect(field, path.isEmpty() ? key : path + "." + key, paths));
        } else if (value instanceof Json.Arr arr) {
            for (int i = 0; i < arr.items().size(); i++) {
                collect(arr.item(i), path + "[" + i + "]", paths);
            }
        } else if (value.holds(Numbers::isInexact)) {
            paths.add(path);
        }
    }

    private static boolean isInexact(Json value) {
        if (!(value instanceof Json.Num num)) {
            return false;
        }
        double carried = num.value().doubleValue();
        if (Math.abs(carried) < ALWAYS_EXACT) {
            return false;
        }
        if (Double.isInfinite(carried)) {
            return true;
        }
        // Beyond 64 bits the server reads a double as well, so a number such as 1e30 arrives as it was written.
        boolean staysADouble = Math.abs(carried) > 0x1p64 && num.value().precision() <= 17;
        return !staysADouble && new BigDecimal(carried).compareTo(num.value()) != 0;
    }
}
