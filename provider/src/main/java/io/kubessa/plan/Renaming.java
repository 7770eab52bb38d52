package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.BuiltInKinds;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** Whether the inputs now name another object than the saved one. */
public final class Renaming {
    private static final FieldPath METADATA = FieldPath.of("metadata");
    private static final FieldPath NAME = METADATA.child("name");
    private static final FieldPath NAMESPACE = METADATA.child("namespace");

    private Renaming() {}

    /** A name that is not known yet may turn out to be another, so it counts. */
    public static List<FieldPath> changedPaths(Intent intent, Saved saved) {
        ObjectRef was = saved.ref();
        ObjectRef now = intent.ref();
        var paths = new LinkedHashSet<>(unknownPaths(intent));
        if (paths.contains(METADATA)) {
            return List.of(METADATA);
        }
        if (!was.name().equals(now.name())) {
            paths.add(NAME);
        }
        if (!was.namespace().isEmpty() && !was.namespace().equals(now.namespace())) {
            paths.add(NAMESPACE);
        }
        // A built-in kind that moved to another group, as Ingress did, is still the same object.
        if (!was.kind().equals(now.kind())
                || !(was.groupKind().equals(now.groupKind()) || BuiltInKinds.contains(now.groupKind()))) {
            paths.add(FieldPath.of(was.kind().equals(now.kind()) ? "apiVersion" : "kind"));
        }
        return List.copyOf(paths);
    }

    static List<FieldPath> unknownPaths(Intent intent) {
        return Stream.of(METADATA, NAME, NAMESPACE)
                .filter(path -> path.in(intent.inputs()).isUnknown())
                .toList();
    }
}
