package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Metadata;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What goes with an object when it is deleted: a Namespace's objects, or those of the kind that a CRD defines. */
public sealed interface Contents {
    boolean includes(ObjectRef.Identity object);

    record InNamespace(String name) implements Contents {
        @Override
        public boolean includes(ObjectRef.Identity object) {
            return object.namespace().equals(name);
        }
    }

    /** {@code apiVersion} is empty if no version is served. */
    record OfKind(GroupKind kind, Optional<String> apiVersion) implements Contents {
        @Override
        public boolean includes(ObjectRef.Identity object) {
            return object.groupKind().equals(kind);
        }
    }

    static Optional<Contents> of(Obj object) {
        if (Definitions.isDefinition(object)) {
            GroupKind kind = Definitions.kindDefinedBy(object);
            // The stored version needs no conversion webhook.
            Optional<String> version = object.get("spec", "versions").items().stream()
                    .filter(served -> served.flag("served"))
                    .max(Comparator.comparing(served -> served.flag("storage")))
                    .map(served -> kind.group() + "/" + served.text("name"));
            return Optional.of(new OfKind(kind, version));
        }
        return Namespaces.isNamespace(GroupKind.of(object))
                ? Optional.of(new InNamespace(ObjectRef.of(object).name()))
                : Optional.empty();
    }

    static boolean hasAny(GroupKind kind) {
        return Definitions.isDefinition(kind) || Namespaces.isNamespace(kind);
    }

    /** As little of the object as says which it is, and what its contents are. */
    static Obj outline(Obj object) {
        Obj outline = ObjectRef.of(object).skeleton();
        for (FieldPath path :
                List.of(Metadata.UID, FieldPath.of("spec", "group"), FieldPath.of("spec", "names", "kind"))) {
            outline = path.equals(Metadata.UID) || Definitions.isDefinition(object)
                    ? path.set(outline, path.in(object).plain())
                    : outline;
        }
        return outline;
    }

    /** Events are many, and nobody deploys them. */
    static boolean isWorthListing(GroupKind kind) {
        return !(BuiltInKinds.contains(kind) && kind.kind().equals("Event"))
                && !kind.group().endsWith("metrics.k8s.io");
    }
}
