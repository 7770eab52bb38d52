package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import java.util.Set;
import java.util.stream.Stream;

/** Namespaces as objects. */
public final class Namespaces {
    private Namespaces() {}

    public static boolean isNamespace(GroupKind kind) {
        return kind.equals(Kinds.NAMESPACE);
    }

    public static ObjectRef named(String name) {
        return new ObjectRef("v1", Kinds.NAMESPACE.kind(), "", name);
    }

    /** Whether the control plane puts this object into every namespace. */
    public static boolean isMadeByControlPlane(ObjectRef ref) {
        return Set.of("ServiceAccount default", "ConfigMap kube-root-ca.crt")
                .contains(ref.groupKind() + " " + ref.name());
    }

    /** What a terminating Namespace says is holding it up. Nothing for another kind. */
    public static Stream<String> deletionBlockers(Json object) {
        return Stream.of("NamespaceFinalizersRemaining", "NamespaceDeletionDiscoveryFailure")
                .filter(type -> Conditions.isTrue(object, type))
                .map(type -> Conditions.find(object, type).text("message"));
    }
}
