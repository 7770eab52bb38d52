package io.kubessa.manifest;

import io.kubessa.common.UserError;
import java.util.ArrayList;
import java.util.List;

/** Gathers problems, so that one run shows them all. */
final class Problems {
    private static final int MOST_SHOWN = 50;

    private final List<String> shown = new ArrayList<>();
    private int count;

    void add(String problem) {
        if (count++ < MOST_SHOWN) {
            shown.add(problem);
        }
    }

    void attempt(Runnable work) {
        try {
            work.run();
        } catch (UserError e) {
            add(String.valueOf(e.getMessage()));
        }
    }

    int count() {
        return count;
    }

    void throwIfAny() {
        if (count == 1) {
            throw new UserError(shown.get(0));
        }
        if (count > 1) {
            String more = count > MOST_SHOWN ? "\n  and " + (count - MOST_SHOWN) + " more" : "";
            throw new UserError("The manifests have " + count + " problems:\n  " + String.join("\n  ", shown) + more);
        }
    }
}
