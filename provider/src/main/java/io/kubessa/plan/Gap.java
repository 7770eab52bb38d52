package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import java.util.Optional;

/** Why the server could not check a change. */
public enum Gap {
    UNKNOWN_VALUES("values that are not known until the run", ""),
    NAMESPACE_MISSING(
            "objects in a namespace that does not exist yet",
            "Create the namespace, or add dependsOn to the resource that does."),
    KIND_NOT_SERVED(
            "objects of a kind that it does not serve yet",
            "Check apiVersion and kind. If a CustomResourceDefinition of this stack brings the kind, add dependsOn to it or its component."),
    PREREQUISITE_MISSING(
            "objects that need something else first", "Provide it, or add dependsOn to the resource that does."),
    SCHEMA_CHANGING(
            "custom resources whose definition changes in this run",
            "Make the object fit its CustomResourceDefinition."),
    TARGET_MISSING(
            "patches of objects that do not exist yet",
            "A Patch never creates its target. Create it, or add dependsOn to the resource that does."),
    TERMINATING(
            "objects that are still being deleted",
            "Wait for the deletion to end, or remove the finalizers that hold it up."),
    FORBIDDEN(
            "changes that this user may not make",
            "Grant the right, or use another user. A dry run needs the same rights as the write."),
    WEBHOOK_DOWN(
            "objects whose admission webhook does not answer", "Mend the webhook, or add dependsOn to what runs it."),
    UNREACHABLE("anything, since it does not answer", "Check the kubeconfig and the network.");

    private final String subject;
    private final String remedy;

    Gap(String subject, String remedy) {
        this.subject = subject;
        this.remedy = remedy;
    }

    /** Completes "The API server could not check". */
    public String subject() {
        return subject;
    }

    /** What to do if the gap is still there in a real run. */
    public String remedy() {
        return remedy;
    }

    /** Empty if the error is a verdict on the object. */
    public static Optional<Gap> behind(ApiError error) {
        return Optional.ofNullable(
                switch (error.kind()) {
                    case NAMESPACE_MISSING -> NAMESPACE_MISSING;
                    case KIND_NOT_SERVED -> KIND_NOT_SERVED;
                    case PREREQUISITE_MISSING, NOT_FOUND -> PREREQUISITE_MISSING;
                    case FORBIDDEN -> FORBIDDEN;
                    case WEBHOOK_DOWN -> WEBHOOK_DOWN;
                    default -> null;
                });
    }
}
