package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.support.Digest;
import java.util.List;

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

    /** Records the fields that a Patch has removed, which another had applied under the same manager. */
    public static Owner forRemovals(String patchId, String manager, List<FieldPath> removed, String apiVersion) {
        FieldSet claims = removed.stream()
                .map(path -> FieldSet.of(claimFor(path.toString())))
                .reduce(FieldSet.of(claimFor(manager)), FieldSet::union);
        return Owner.applying(nameFor(patchId), apiVersion, claims);
    }

    public static boolean isOfPatch(Owner pin, String patchId) {
        return pin.manager().equals(nameFor(patchId));
    }

    public static boolean recordsRemovalOf(Owner pin, FieldPath path) {
        return pin.owns(claimFor(path.toString()));
    }

    static boolean isPin(Json entry) {
        String manager = entry.text("manager");
        return manager.startsWith(Mark.MANAGER_PREFIX) && manager.endsWith(SUFFIX);
    }

    public static boolean standsFor(Owner pin, String manager) {
        return pin.owns(claimFor(manager));
    }

    private static FieldPath claimFor(String text) {
        return FieldPath.ANNOTATIONS.child(Mark.LABEL_PREFIX + Digest.of(text, 12));
    }

    private static String nameFor(String patchId) {
        return Mark.MANAGER_PREFIX + "patch-" + patchId + SUFFIX;
    }
}
