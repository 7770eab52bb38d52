package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import java.util.List;
import java.util.Set;

/** The objects by which the server admits others. */
public final class AdmissionRules {
    private static final Set<String> KINDS = Set.of(
            "StorageClass.storage.k8s.io",
            "LimitRange",
            "Namespace",
            "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
            "MutatingWebhookConfiguration.admissionregistration.k8s.io",
            "ValidatingAdmissionPolicy.admissionregistration.k8s.io",
            "ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io");

    private AdmissionRules() {}

    public static boolean isRule(Obj object) {
        return KINDS.contains(GroupKind.of(object).toString());
    }

    /** Whether a StorageClass or a LimitRange is one by which the server admits the object. */
    public static boolean governs(Obj rule, Obj object) {
        ObjectRef ref = ObjectRef.of(rule);
        String kind = GroupKind.of(object).toString();
        return switch (ref.groupKind().toString()) {
            case "StorageClass.storage.k8s.io" -> kind.equals("PersistentVolumeClaim") && mayUse(object, ref);
            case "LimitRange" ->
                Set.of("Pod", "PersistentVolumeClaim").contains(kind)
                        && ref.namespace().equals(ObjectRef.of(object).namespace());
            default -> false;
        };
    }

    /** A claim that names no class has the default one, which may be any. */
    private static boolean mayUse(Obj claim, ObjectRef storageClass) {
        return List.of("", storageClass.name()).contains(claim.text("spec", "storageClassName"));
    }

    /** Whether the server's refusal of the object comes from this rule, so that a change of the rule may lift it. */
    public static boolean isBehind(Obj rule, Obj refused, String message) {
        ObjectRef ref = ObjectRef.of(rule);
        String namespace = ObjectRef.of(refused).namespace();
        return switch (ref.kind()) {
            case "StorageClass" ->
                message.contains("must support resize") && rule.flag("allowVolumeExpansion") && mayUse(refused, ref);
            case "LimitRange" ->
                ref.namespace().equals(namespace)
                        && message.matches("(?s).*(usage|ratio) per (Pod|Container|PersistentVolumeClaim).*");
            case "Namespace" -> ref.name().equals(namespace) && message.contains("violates PodSecurity");
            case "ValidatingAdmissionPolicy" -> message.contains("ValidatingAdmissionPolicy '" + ref.name() + "'");
            case "ValidatingAdmissionPolicyBinding" -> message.contains("with binding '" + ref.name() + "'");
            default ->
                rule.get("webhooks").items().stream()
                        .anyMatch(webhook -> message.contains("admission webhook \"" + webhook.text("name") + "\""));
        };
    }
}
