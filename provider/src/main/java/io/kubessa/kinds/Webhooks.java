package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import java.util.List;
import java.util.stream.Stream;

/** Admission and conversion webhooks, as far as manifests tell who serves them and what they see. */
public final class Webhooks {

    private Webhooks() {}

    /** The object's admission webhooks that refuse a request while their server is down. */
    public static List<Json> failingClosedIn(Json object) {
        boolean isConfiguration = GroupKind.of(object)
                .toString()
                .matches("(Mutating|Validating)WebhookConfiguration\\.admissionregistration\\.k8s\\.io");
        return isConfiguration
                ? object.get("webhooks").items().stream()
                        .filter(webhook -> !webhook.text("failurePolicy").equals("Ignore"))
                        .toList()
                : List.of();
    }

    /** Absent unless the object is a definition with a conversion webhook. */
    public static Json conversionIn(Json definition) {
        return definition.get("spec", "conversion", "webhook");
    }

    /** Those of the objects that answer the webhook: its Service, and the workloads that this selects. */
    public static List<Obj> serversOf(Json webhook, List<Obj> objects) {
        Json service = webhook.get("clientConfig", "service");
        List<Obj> beside = objects.stream()
                .filter(object ->
                        service.isPresent() && ObjectRef.of(object).namespace().equals(service.text("namespace")))
                .toList();
        return beside.stream()
                .filter(object -> Services.isService(object)
                        && ObjectRef.of(object).name().equals(service.text("name")))
                .flatMap(found ->
                        Stream.concat(Stream.of(found), beside.stream().filter(object -> isBehind(found, object))))
                .toList();
    }

    /** Whether writing the object may call the webhook. The labels of its namespace are not considered. */
    public static boolean sees(Json webhook, Json object) {
        return hasRuleFor(webhook, GroupKind.of(object))
                && LabelSelectors.selects(webhook.get("objectSelector"), object);
    }

    public static boolean seesPodsOf(Json webhook, Json object) {
        Json pod = PodTemplates.of(object);
        return pod.isPresent()
                && hasRuleFor(webhook, Kinds.POD)
                && LabelSelectors.selects(webhook.get("objectSelector"), pod);
    }

    /** Whether the webhook sees only what asks for it by a label, as one that injects sidecars may. */
    public static boolean isOptIn(Json webhook) {
        return !LabelSelectors.selects(webhook.get("objectSelector"), Obj.EMPTY);
    }

    private static boolean isBehind(Json service, Json object) {
        Json selector = service.get("spec", "selector");
        return !selector.fields().isEmpty()
                && PodTemplates.keepsRunning(object)
                && LabelSelectors.hasLabels(selector, PodTemplates.of(object));
    }

    private static boolean hasRuleFor(Json webhook, GroupKind kind) {
        return webhook.get("rules").items().stream().anyMatch(rule -> ResourceRules.covers(rule, kind));
    }
}
