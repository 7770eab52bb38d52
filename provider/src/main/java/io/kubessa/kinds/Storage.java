package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.ObjectRef;
import java.util.Set;

/** Which objects hold data that no program can put back. */
public final class Storage {
    private static final Set<String> VOLUMES = Set.of("PersistentVolumeClaim", "PersistentVolume");

    private Storage() {}

    public static boolean isVolumeOrClaim(GroupKind kind) {
        return VOLUMES.contains(kind.toString());
    }

    /** What an operator does when a custom resource is deleted cannot be known. */
    public static boolean mayHoldData(GroupKind kind) {
        return isVolumeOrClaim(kind)
                || Namespaces.isNamespace(kind)
                || Definitions.isDefinition(kind)
                || !BuiltInKinds.contains(kind);
    }

    public static ObjectRef storageClass(String name) {
        return new ObjectRef("storage.k8s.io/v1", "StorageClass", "", name);
    }
}
