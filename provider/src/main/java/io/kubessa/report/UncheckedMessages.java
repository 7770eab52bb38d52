package io.kubessa.report;

import io.kubessa.common.Annotation;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.UncheckedReason;

/** The sentences for what the server could not check. */
public final class UncheckedMessages {
    private UncheckedMessages() {}

    /** What is in the way of this object, as a clause. */
    public static String detail(UncheckedReason reason, ObjectRef ref) {
        return switch (reason.kind()) {
            case UNKNOWN_VALUES ->
                PlanMessages.list(reason.names())
                        + "; should such a value be for an immutable field, the run replaces the object";
            case KIND_NOT_SERVED -> "the cluster serves no kind " + ref.kind() + " in " + ref.apiVersion();
            case TARGET_MISSING -> "it does not exist";
            case PREDECESSOR_IN_THE_WAY ->
                reason.serverMessage().isEmpty() ? "only a new object can have this change" : reason.serverMessage();
            case TERMINATING ->
                "it is being deleted"
                        + (reason.names().isEmpty()
                                ? ""
                                : ", and waits for the finalizers " + String.join(", ", reason.names()));
            default -> reason.serverMessage();
        };
    }

    /** Completes "The API server could not check". */
    static String subject(UncheckedReason reason) {
        return switch (reason.kind()) {
            case UNKNOWN_VALUES -> "values that are not known until the run";
            case NAMESPACE_MISSING -> "objects in a namespace that does not exist yet";
            case KIND_NOT_SERVED -> "objects of a kind that it does not serve yet";
            case PREREQUISITE_MISSING -> "objects that need something else first";
            case SCHEMA_CHANGING -> "custom resources whose definition changes in this run";
            case ADMISSION_CHANGING -> "objects that it refuses for a rule which changes in this run";
            case NO_DRY_RUN -> "objects whose admission webhook takes no dry run";
            case TARGET_MISSING -> "patches of objects that do not exist yet";
            case PREDECESSOR_IN_THE_WAY ->
                "objects that it takes only once those that they replace are gone, which needs deleteBeforeReplace";
            case TERMINATING -> "objects that are still being deleted";
            case FORBIDDEN -> "changes that this user may not make";
            case WEBHOOK_DOWN -> "objects whose admission webhook does not answer";
            case UNREACHABLE -> "anything, since it does not answer";
        };
    }

    /** What to do if it is still so in a real run. */
    static String remedy(UncheckedReason reason) {
        return switch (reason.kind()) {
            case UNKNOWN_VALUES -> "";
            case NAMESPACE_MISSING -> "Create the namespace, or add dependsOn to the resource that does.";
            case KIND_NOT_SERVED ->
                "Check apiVersion and kind. If a CustomResourceDefinition of this stack brings the kind, add dependsOn to it or its component.";
            case PREREQUISITE_MISSING -> "Provide it, or add dependsOn to the resource that does.";
            case SCHEMA_CHANGING -> "Make the object fit its CustomResourceDefinition.";
            case ADMISSION_CHANGING ->
                "Make the object fit the rule, or add dependsOn to the resource that changes it.";
            case NO_DRY_RUN ->
                "Give the webhook sideEffects: None, or agree to an unchecked replacement with the annotation "
                        + Annotation.ALLOW_REPLACE.key() + ": \"true\".";
            case TARGET_MISSING ->
                "A Patch never creates its target. Create it, or add dependsOn to the resource that does.";
            case PREDECESSOR_IN_THE_WAY -> "Give the resource deleteBeforeReplace.";
            case TERMINATING -> "Wait for the deletion to end, or remove the finalizers that hold it up.";
            case FORBIDDEN -> "Grant the right, or use another user. A dry run needs the same rights as the write.";
            case WEBHOOK_DOWN -> "Mend the webhook, or add dependsOn to what runs it.";
            case UNREACHABLE -> "Check the kubeconfig and the network.";
        };
    }
}
