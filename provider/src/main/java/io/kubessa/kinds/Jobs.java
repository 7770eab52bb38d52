package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;

/** Jobs, which run once and may remove themselves. */
public final class Jobs {
    private Jobs() {}

    public static boolean isJob(Json object) {
        return GroupKind.of(object).equals(Kinds.JOB);
    }

    public static boolean isIncomplete(Json object) {
        return isJob(object) && !Conditions.isTrue(object, "Complete");
    }

    public static boolean removesItself(Json object) {
        return isJob(object) && object.get("spec", "ttlSecondsAfterFinished").isPresent();
    }

    public static boolean hasFailed(Json object) {
        return isJob(object) && Conditions.isTrue(object, "Failed");
    }
}
