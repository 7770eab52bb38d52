package io.kubessa.sdk;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.common.GroupKind;
import io.kubessa.common.ObjectRef;
import tools.jackson.databind.JsonNode;

/** The {@code apiVersion} and {@code kind} of an object. */
record Kind(String apiVersion, String name) {
    static final Kind SECRET = new Kind("v1", "Secret");
    static final Kind CONFIG_MAP = new Kind("v1", "ConfigMap");

    Kind {
        apiVersion = apiVersion.equals("core/v1") ? "v1" : apiVersion;
    }

    static Kind of(JsonNode object) {
        return new Kind(JsonTrees.string(object.path("apiVersion")), JsonTrees.string(object.path("kind")));
    }

    static Kind of(Class<? extends HasMetadata> type) {
        if (HasMetadata.getVersion(type) == null) {
            throw new ProgramError(
                    type.getName() + " stands for no single kind. "
                            + "Annotate it with @Group and @Version, or use the method that takes the apiVersion and kind as strings.");
        }
        return new Kind(HasMetadata.getApiVersion(type), HasMetadata.getKind(type));
    }

    String group() {
        return GroupKind.of(apiVersion, name).group();
    }

    /** The type token that the official SDKs use. */
    String token() {
        return new ObjectRef(apiVersion, name, "", "").token();
    }

    /** How messages name an object of this kind: {@code Service shop/web}. */
    String describe(String namespace, String objectName) {
        var kind = name.isEmpty() ? "Object" : name;
        return objectName.isEmpty() ? kind : kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + objectName;
    }
}
