package io.kubessa.sdk;

import com.pulumi.exceptions.RunException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kubessa.common.ObjectRef;
import tools.jackson.databind.JsonNode;

/** The {@code apiVersion} and {@code kind} of an object. */
record Kind(String apiVersion, String name) {
    static final Kind SECRET = new Kind("v1", "Secret");

    Kind {
        apiVersion = apiVersion.equals("core/v1") ? "v1" : apiVersion;
    }

    static Kind of(JsonNode object) {
        return new Kind(JsonTrees.string(object.path("apiVersion")), JsonTrees.string(object.path("kind")));
    }

    static Kind of(Class<? extends HasMetadata> type) {
        if (HasMetadata.getVersion(type) == null) {
            throw new RunException(type.getName() + " stands for no single kind. "
                    + "Annotate it with @Group and @Version, or name the apiVersion and kind as strings.");
        }
        return new Kind(HasMetadata.getApiVersion(type), HasMetadata.getKind(type));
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
