package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;

/** The pods that a built-in object asks for. */
final class PodTemplates {
    private PodTemplates() {}

    /** Absent for a kind that runs no pods. */
    static Json of(Json object) {
        return switch (GroupKind.of(object).toString()) {
            case "Pod" -> object;
            case "CronJob.batch" -> object.get("spec", "jobTemplate", "spec", "template");
            case "Job.batch",
                    "Deployment.apps",
                    "StatefulSet.apps",
                    "DaemonSet.apps",
                    "ReplicaSet.apps",
                    "ReplicationController" -> object.get("spec", "template");
            default -> Json.ABSENT;
        };
    }

    /** Whether its pods are meant to keep running, as a server's or an operator's do. */
    static boolean keepsRunning(Json object) {
        return of(object).isPresent() && !GroupKind.of(object).group().equals("batch");
    }
}
