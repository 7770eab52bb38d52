package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;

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

    /** Without what generators and old manifests leave in a definition, and with its schemas packed. */
    public static Obj normalize(Obj object) {
        if (!isDefinition(object)) {
            return object;
        }
        FieldPath preserve = FieldPath.of("spec", "preserveUnknownFields");
        return CrdSchemas.pack(preserve.in(object).equals(Json.of(false)) ? preserve.set(object, Json.ABSENT) : object)
                .without("status");
    }

    /** Whether the server refuses a change because objects may be stored in a version that it drops. */
    public static boolean dropsStoredVersion(Obj definition, String serverMessage) {
        return isDefinition(definition) && serverMessage.contains("status.storedVersions");
    }

    public static ObjectRef named(String name) {
        return new ObjectRef(Kinds.CRD.group() + "/v1", Kinds.CRD.kind(), "", name);
    }

    /** Absent if the definition lacks the version. */
    public static Json schemaOf(Obj definition, String apiVersion) {
        return definition.get("spec", "versions").items().stream()
                .filter(version -> apiVersion.endsWith("/" + version.text("name")))
                .findFirst()
                .orElse(Json.ABSENT)
                .get("schema", "openAPIV3Schema");
    }
}
