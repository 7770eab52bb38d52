package io.kubessa.common;

/** A kind, whatever its version. The core group is "". */
public record GroupKind(String group, String kind) {
    /** The one kind that the SDK must know too. The plugin has the others in its package {@code kinds}. */
    public static final GroupKind CRD = new GroupKind("apiextensions.k8s.io", "CustomResourceDefinition");

    public static GroupKind of(String apiVersion, String kind) {
        int slash = apiVersion.indexOf('/');
        return new GroupKind(slash < 0 ? "" : apiVersion.substring(0, slash), kind);
    }

    public static GroupKind of(Json object) {
        return of(object.text("apiVersion"), object.text("kind"));
    }

    /** As kubectl writes it: {@code Deployment.apps}, or {@code Service} in the core group. */
    @Override
    public String toString() {
        return group.isEmpty() ? kind : kind + "." + group;
    }
}
