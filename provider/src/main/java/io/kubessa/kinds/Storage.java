package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which objects hold data that no program can put back. */
public final class Storage {
    private static final Set<String> VOLUMES = Set.of("PersistentVolumeClaim", "PersistentVolume");

    private Storage() {}

    public static boolean isVolumeOrClaim(GroupKind kind) {
        return VOLUMES.contains(kind.toString());
    }

    public static ObjectRef storageClass(String name) {
        return new ObjectRef("storage.k8s.io/v1", "StorageClass", "", name);
    }

    public static boolean bindsOnFirstUse(Obj storageClass) {
        return storageClass.text("volumeBindingMode").equals("WaitForFirstConsumer");
    }

    /** Whether deleting the object may delete data. What an operator does when a custom resource goes cannot be known. */
    public static boolean mayHoldData(Obj object) {
        GroupKind kind = GroupKind.of(object);
        boolean takesItsClaimsAlong = object.text("spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted")
                        .equals("Delete")
                && !object.get("spec", "volumeClaimTemplates").items().isEmpty();
        return isVolumeOrClaim(kind)
                || takesItsClaimsAlong
                || Contents.of(object).isPresent()
                || !BuiltInKinds.contains(kind);
    }

    /** The entries of a ConfigMap or a Secret. The control plane fills a service account's token anew. */
    public static List<FieldPath> dataKeys(Obj object) {
        boolean holdsEntries = Set.of(Kinds.CONFIG_MAP, Kinds.SECRET).contains(GroupKind.of(object))
                && !object.text("type").equals("kubernetes.io/service-account-token");
        return Stream.of("data", "binaryData")
                .filter(map -> holdsEntries)
                .flatMap(map -> object.get(map).fields().keySet().stream().map(key -> FieldPath.of(map, key)))
                .toList();
    }

    /** Whether its controller makes claims that name no owner. */
    public static boolean makesClaims(Obj object) {
        return GroupKind.of(object).toString().equals("StatefulSet.apps");
    }
}
