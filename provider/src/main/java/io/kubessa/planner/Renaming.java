package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.SavedState;
import io.kubessa.support.Metadata;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** Whether the inputs now name another object than the saved one. */
public final class Renaming {
    private Renaming() {}

    /** A name that is not known yet may turn out to be another, so it counts. */
    public static List<FieldPath> changedPaths(DesiredObject desired, SavedState saved) {
        ObjectRef was = saved.ref();
        ObjectRef now = desired.ref();
        var paths = new LinkedHashSet<>(unknownPaths(desired));
        if (paths.contains(Metadata.ALL)) {
            return List.of(Metadata.ALL);
        }
        if (!was.name().equals(now.name())) {
            paths.add(Metadata.NAME);
        }
        if (!was.namespace().isEmpty() && !was.namespace().equals(now.namespace())) {
            paths.add(Metadata.NAMESPACE);
        }
        // A built-in kind that moved to another group, as Ingress did, is still the same object.
        if (!was.kind().equals(now.kind())
                || !(was.groupKind().equals(now.groupKind()) || BuiltInKinds.contains(now.groupKind()))) {
            paths.add(FieldPath.of(was.kind().equals(now.kind()) ? "apiVersion" : "kind"));
        }
        return List.copyOf(paths);
    }

    static List<FieldPath> unknownPaths(DesiredObject desired) {
        return Stream.of(Metadata.ALL, Metadata.NAME, Metadata.NAMESPACE)
                .filter(path -> path.in(desired.inputs()).isUnknown())
                .toList();
    }
}
