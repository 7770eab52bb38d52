package io.kubessa.support;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import java.util.List;

/** Paths in every object's metadata. */
public final class Metadata {
    public static final FieldPath ALL = FieldPath.of("metadata");
    public static final FieldPath NAME = ALL.child("name");
    public static final FieldPath NAMESPACE = ALL.child("namespace");
    public static final FieldPath UID = ALL.child("uid");
    public static final FieldPath VERSION = ALL.child("resourceVersion");
    public static final FieldPath MANAGED_FIELDS = ALL.child("managedFields");

    /** The fields that say which object it is. */
    public static final List<FieldPath> IDENTITY =
            List.of(FieldPath.of("apiVersion"), FieldPath.of("kind"), NAME, NAMESPACE);

    private Metadata() {}

    public static boolean isTerminating(Json object) {
        return object.get("metadata", "deletionTimestamp").isPresent();
    }
}
