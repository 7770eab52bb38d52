package io.kubessa.common;

import io.kubessa.common.Json.Obj;

/** Names one object. The namespace is "" where there is none. */
public record ObjectRef(String apiVersion, String kind, String namespace, String name) {
    /** What stays the same when an object is addressed through another API version. */
    public record Identity(GroupKind groupKind, String namespace, String name) {}

    public static ObjectRef of(Json object) {
        return new ObjectRef(
                object.text("apiVersion"),
                object.text("kind"),
                object.text("metadata", "namespace"),
                object.text("metadata", "name"));
    }

    public GroupKind groupKind() {
        return GroupKind.of(apiVersion, kind);
    }

    public Identity identity() {
        return new Identity(groupKind(), namespace, name);
    }

    public ObjectRef inNamespace(String other) {
        return new ObjectRef(apiVersion, kind, other, name);
    }

    /** The Pulumi ID: {@code namespace/name}, or the name alone. */
    public String id() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }

    /** The Pulumi type token. */
    public String token() {
        return "kubernetes:" + (apiVersion.contains("/") ? "" : "core/") + apiVersion + ":" + kind;
    }

    /** An object that holds nothing but this reference. */
    public Obj skeleton() {
        Obj metadata =
                Obj.EMPTY.with("name", name).with("namespace", namespace.isEmpty() ? Json.ABSENT : Json.of(namespace));
        return Obj.EMPTY.with("apiVersion", apiVersion).with("kind", kind).with("metadata", metadata);
    }

    @Override
    public String toString() {
        return kind + " " + id();
    }
}
