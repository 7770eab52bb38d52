package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;

/** CustomResourceDefinitions, and the kinds that they bring. */
public final class Definitions {
    private Definitions() {}

    public static boolean isDefinition(GroupKind kind) {
        return kind.equals(Kinds.CRD);
    }

    public static boolean isDefinition(Json object) {
        return isDefinition(GroupKind.of(object));
    }

    public static GroupKind kindDefinedBy(Json definition) {
        return new GroupKind(definition.text("spec", "group"), definition.text("spec", "names", "kind"));
    }
}
