package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The changes of inputs that the official plugin replaces an object for. The server would take several of them in
 * place, but programs rely on them: an auto-named ConfigMap gets a new name, which rolls the workloads that use it.
 */
public final class ConventionalReplacements {
    private static final String CONTAINER_FIELDS =
            "args command env image imagePullPolicy lifecycle livenessProbe ports readinessProbe resources securityContext stdin stdinOnce terminationMessagePath terminationMessagePolicy tty volumeDevices volumeMounts workingDir";

    private ConventionalReplacements() {}

    /** The paths for the object's kind. */
    public static List<FieldPath> of(Obj inputs, Settings settings) {
        boolean immutable = inputs.flag("immutable");
        return switch (GroupKind.of(inputs).toString()) {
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
                inputs.text("apiVersion").endsWith("beta1") ? paths("", "spec") : List.of();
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
