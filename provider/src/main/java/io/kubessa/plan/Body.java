package io.kubessa.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.SecretData;
import java.util.Base64;
import java.util.LinkedHashMap;

/** Turns inputs into what is sent to the server. */
public final class Body {
    private Body() {}

    /** The server never stores {@code stringData}, so it could not remove a key or report a conflict there. */
    public static Obj foldStringData(Obj object) {
        Json strings = object.get("stringData");
        if (!SecretData.isSecret(object) || !strings.isPresent()) {
            return object;
        }
        if (strings.isUnknown() || object.get("data").isUnknown()) {
            return object.without("stringData").with("data", Json.UNKNOWN);
        }
        var data = new LinkedHashMap<>(object.get("data").fields());
        strings.fields()
                .forEach((key, value) -> data.put(
                        key,
                        value.isUnknown()
                                ? Json.UNKNOWN
                                : Json.of(Base64.getEncoder()
                                        .encodeToString(value.text().getBytes(UTF_8)))));
        return object.without("stringData").with("data", new Obj(data));
    }

    static Obj of(Obj inputs) {
        Obj body = foldStringData(CrdSchemas.unpack(inputs).plain().asObj());
        return withoutPlaceholders(Annotation.LAST_APPLIED.removeFrom(Write.VERSION.set(body, Json.ABSENT)));
    }

    static Obj withoutNulls(Obj inputs) {
        return inputs.rewrite(value -> value.isNull() ? Json.ABSENT : value).asObj();
    }

    /** Empty values that manifests leave for a controller to fill. Sending them would wipe what it put there. */
    private static Obj withoutPlaceholders(Obj body) {
        return switch (GroupKind.of(body).toString()) {
            case "ClusterRole.rbac.authorization.k8s.io" ->
                body.get("aggregationRule").isContainer()
                                && body.get("rules").items().isEmpty()
                        ? body.without("rules")
                        : body;
            case "MutatingWebhookConfiguration.admissionregistration.k8s.io",
                    "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
                    "CustomResourceDefinition.apiextensions.k8s.io",
                    "APIService.apiregistration.k8s.io" ->
                body.rewrite(value -> value.get("caBundle").isNull()
                                        || value.get("caBundle").equals(Json.of(""))
                                ? value.asObj().without("caBundle")
                                : value)
                        .asObj();
            default -> body;
        };
    }
}
