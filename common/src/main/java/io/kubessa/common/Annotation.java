package io.kubessa.common;

import io.kubessa.common.Json.Obj;

/** The annotations that steer the provider or that it must handle with care. */
public enum Annotation {
    AUTONAMED("pulumi.com/autonamed"),
    SKIP_AWAIT("pulumi.com/skipAwait"),
    TIMEOUT_SECONDS("pulumi.com/timeoutSeconds"),
    WAIT_FOR("pulumi.com/waitFor"),
    PATCH_FORCE("pulumi.com/patchForce"),
    PATCH_FIELD_MANAGER("pulumi.com/patchFieldManager"),
    DELETION_PROPAGATION_POLICY("pulumi.com/deletionPropagationPolicy"),
    REPLACE_UNREADY("pulumi.com/replaceUnready"),
    ADOPT("kubessa.io/adopt"),
    ALLOW_REPLACE("kubessa.io/allowReplace"),
    LAST_APPLIED("kubectl.kubernetes.io/last-applied-configuration");

    private final String key;

    Annotation(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }

    public FieldPath path() {
        return FieldPath.ANNOTATIONS.child(key);
    }

    /** Its value on the object, or "". */
    public String on(Json object) {
        return object.text("metadata", "annotations", key);
    }

    public boolean isTrueOn(Json object) {
        return on(object).equals("true");
    }

    /** Annotations that are no map stay as they are, to be refused. */
    public Obj setOn(Obj object) {
        Json given = FieldPath.ANNOTATIONS.in(object).unwrapped();
        return !(given instanceof Obj || given instanceof Json.Special) ? object : path().set(object, Json.of("true"));
    }

    public Obj removeFrom(Obj object) {
        return path().removeWithEmptyParent(object);
    }
}
