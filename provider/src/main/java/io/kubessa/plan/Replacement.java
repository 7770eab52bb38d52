package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The changes of inputs that the official plugin replaces an object for. The server would take several of them in
 * place, but programs rely on them: an auto-named ConfigMap gets a new name, which rolls the workloads that use it.
 */
final class Replacement {
    private static final String CONTAINER_FIELDS =
            "args command env image imagePullPolicy lifecycle livenessProbe ports readinessProbe resources securityContext stdin stdinOnce terminationMessagePath terminationMessagePolicy tty volumeDevices volumeMounts workingDir";

    private static final Set<String> DATA_KINDS =
            Set.of("PersistentVolumeClaim", "PersistentVolume", "Namespace", GroupKind.CRD.toString());

    private Replacement() {}

    /** The places in the table that the program changes. */
    static List<FieldPath> conventional(Intent intent, List<Change> changes, Settings settings) {
        List<FieldPath> table =
                intent.isPatch() || intent.saved().isEmpty() || changes.isEmpty() ? List.of() : table(intent, settings);
        return changes.stream()
                .filter(change -> change.cause() == Change.Cause.PROGRAM || change.cause() == Change.Cause.DEFAULT)
                .map(Change::path)
                .filter(path -> table.stream().anyMatch(path::isWithin))
                .toList();
    }

    static boolean mayHoldData(GroupKind kind) {
        return DATA_KINDS.contains(kind.toString()) || !BuiltInKinds.contains(kind);
    }

    static List<Plan.Note> notes(ObjectRef ref, String why) {
        var explanation = Plan.Note.info("It is replaced because " + why + (why.endsWith(".") ? "" : "."));
        return mayHoldData(ref.groupKind())
                ? List.of(
                        explanation,
                        Plan.Note.warning("The old " + ref.kind() + " is deleted, and whatever it holds may be lost."))
                : List.of(explanation);
    }

    private static List<FieldPath> table(Intent intent, Settings settings) {
        boolean immutable = intent.inputs().flag("immutable");
        return switch (intent.ref().groupKind().toString()) {
            case "ConfigMap" ->
                settings.isOn(Setting.ENABLE_CONFIG_MAP_MUTABLE) && !immutable
                        ? List.of()
                        : paths("", "data binaryData");
            case "Secret" ->
                paths("", settings.isOn(Setting.ENABLE_SECRET_MUTABLE) && !immutable ? "type" : "type data");
            case "Service" -> paths("spec.", "clusterIP");
            case "Deployment.apps", "DaemonSet.apps" -> paths("spec.", "selector");
            case "StatefulSet.apps" ->
                paths("spec.", "podManagementPolicy revisionHistoryLimit selector serviceName volumeClaimTemplates");
            case "Job.batch" -> paths("spec.", "completions parallelism selector template");
            case "RoleBinding.rbac.authorization.k8s.io", "ClusterRoleBinding.rbac.authorization.k8s.io" ->
                paths("", "roleRef");
            case "StorageClass.storage.k8s.io" -> paths("", "parameters provisioner");
            case "PodDisruptionBudget.policy" ->
                intent.ref().apiVersion().endsWith("beta1") ? paths("", "spec") : List.of();
            case "ResourceQuota" -> paths("spec.", "scopes");
            case "PersistentVolumeClaim" -> paths("spec.", "accessModes selector storageClassName volumeName");
            case "PersistentVolume" ->
                paths(
                        "spec.",
                        "awsElasticBlockStore azureDisk azureFile cephfs cinder csi fc flexVolume flocker gcePersistentDisk glusterfs hostPath iscsi local nfs photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos vsphereVolume");
            case "Pod" ->
                Stream.of(
                                paths(
                                        "spec.",
                                        "affinity automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks hostAliases hostIPC hostNetwork hostPID hostname imagePullSecrets nodeName nodeSelector overhead preemptionPolicy priority priorityClassName readinessGates restartPolicy runtimeClassName schedulerName securityContext serviceAccount serviceAccountName shareProcessNamespace subdomain terminationGracePeriodSeconds volumes"),
                                paths("spec.containers[*].", CONTAINER_FIELDS),
                                paths("spec.initContainers[*].", CONTAINER_FIELDS))
                        .flatMap(List::stream)
                        .toList();
            default -> List.of();
        };
    }

    private static List<FieldPath> paths(String prefix, String names) {
        return Arrays.stream(names.split(" ", -1))
                .map(name -> FieldPath.parse(prefix + name).orElseThrow())
                .toList();
    }
}
