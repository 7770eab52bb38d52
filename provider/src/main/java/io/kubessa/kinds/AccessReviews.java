package io.kubessa.kinds;

import io.kubessa.common.Json.Obj;
import java.util.List;

/** Questions about the user's own rights. */
public final class AccessReviews {
    /** A kind as a role names it. */
    public record Resource(String group, String plural) {}

    /** What nearly every stack deploys. */
    public static final List<Resource> COMMON = List.of(
            new Resource("apps", "deployments"),
            new Resource("", "services"),
            new Resource("", "configmaps"),
            new Resource("", "secrets"));

    private AccessReviews() {}

    public static Obj of(String verb, Resource resource, String namespace) {
        Obj attributes = Obj.EMPTY
                .with("verb", verb)
                .with("group", resource.group())
                .with("resource", resource.plural())
                .with("namespace", namespace);
        return Obj.EMPTY
                .with("apiVersion", "authorization.k8s.io/v1")
                .with("kind", "SelfSubjectAccessReview")
                .with("spec", Obj.EMPTY.with("resourceAttributes", attributes));
    }

    public static boolean isAllowed(Obj reply) {
        return reply.get("status").flag("allowed");
    }
}
