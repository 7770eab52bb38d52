package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.support.Digest;

/**
 * An entry of managedFields that only records something. It claims annotations that do not exist, so no write of
 * anyone's takes them, and the entry stays.
 */
public final class Pin {
    static final String SUFFIX = "/pin";

    private Pin() {}

    /** Carries a mark for a resource that applies under {@code manager}. */
    public static Owner forMark(String markManager, String manager, String apiVersion) {
        return Owner.applying(markManager + SUFFIX, apiVersion, FieldSet.of(claimFor(manager)));
    }

    static boolean isPin(Json entry) {
        String manager = entry.text("manager");
        return manager.startsWith(Mark.MANAGER_PREFIX) && manager.endsWith(SUFFIX);
    }

    static boolean standsFor(Owner pin, String manager) {
        return pin.owns(claimFor(manager));
    }

    private static FieldPath claimFor(String text) {
        return FieldPath.ANNOTATIONS.child(Mark.LABEL_PREFIX + Digest.of(text, 12));
    }
}
