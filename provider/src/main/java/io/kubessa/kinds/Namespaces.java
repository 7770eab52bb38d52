package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.ObjectRef;

/** Namespaces as objects. */
public final class Namespaces {
    private Namespaces() {}

    public static boolean isNamespace(GroupKind kind) {
        return kind.equals(Kinds.NAMESPACE);
    }

    public static ObjectRef named(String name) {
        return new ObjectRef("v1", Kinds.NAMESPACE.kind(), "", name);
    }
}
