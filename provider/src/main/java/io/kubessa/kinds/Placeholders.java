package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;

/** Empty values that manifests leave for a controller to fill. Sending them would wipe what it put there. */
public final class Placeholders {
    private Placeholders() {}

    public static Obj removeFrom(Obj body) {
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
