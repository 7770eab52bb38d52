package io.kubessa.kinds;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the values of an object that the server would fill in again if they were left out. */
public final class Defaults {
    /** Where a value stands, and the default that it has there, given the map that holds it. */
    private record Rule(FieldPath place, UnaryOperator<Json> inParent) {}

    /** Each line is a path and its default as JSON. */
    private static final String POD = """
            dnsPolicy "ClusterFirst"
            restartPolicy "Always"
            schedulerName "default-scheduler"
            securityContext {}
            terminationGracePeriodSeconds 30
            volumes[*].configMap.defaultMode 420
            volumes[*].secret.defaultMode 420
            volumes[*].projected.defaultMode 420
            volumes[*].downwardAPI.defaultMode 420
            volumes[*].downwardAPI.items[*].fieldRef.apiVersion "v1"
            volumes[*].hostPath.type ""
            """;

    private static final String CONTAINER = """
            terminationMessagePath "/dev/termination-log"
            terminationMessagePolicy "File"
            resources {}
            ports[*].protocol "TCP"
            env[*].valueFrom.fieldRef.apiVersion "v1"
            env[*].valueFrom.resourceFieldRef.divisor "0"
            lifecycle.*.httpGet.scheme "HTTP"
            """;

    private static final String PROBE = """
            timeoutSeconds 1
            periodSeconds 10
            successThreshold 1
            failureThreshold 3
            httpGet.scheme "HTTP"
            """;

    private static final Map<String, String> OF_KINDS = Map.of(
            "Deployment.apps", """
            spec.progressDeadlineSeconds 600
            spec.revisionHistoryLimit 10
            spec.strategy {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"}}
            """,
            "StatefulSet.apps", """
            spec.revisionHistoryLimit 10
            spec.podManagementPolicy "OrderedReady"
            spec.updateStrategy {"type": "RollingUpdate", "rollingUpdate": {"partition": 0}}
            spec.persistentVolumeClaimRetentionPolicy {"whenDeleted": "Retain", "whenScaled": "Retain"}
            spec.volumeClaimTemplates[*].spec.volumeMode "Filesystem"
            spec.volumeClaimTemplates[*].status {"phase": "Pending"}
            """,
            "DaemonSet.apps", """
            spec.revisionHistoryLimit 10
            spec.updateStrategy {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
            """,
            "Job.batch", """
            spec.backoffLimit 6
            spec.completionMode "NonIndexed"
            spec.manualSelector false
            spec.suspend false
            """,
            "CronJob.batch", """
            spec.concurrencyPolicy "Allow"
            spec.suspend false
            spec.successfulJobsHistoryLimit 3
            spec.failedJobsHistoryLimit 1
            """,
            "Pod", """
            spec.enableServiceLinks true
            """,
            "Service", """
            spec.type "ClusterIP"
            spec.sessionAffinity "None"
            spec.internalTrafficPolicy "Cluster"
            spec.externalTrafficPolicy "Cluster"
            spec.allocateLoadBalancerNodePorts true
            spec.ports[*].protocol "TCP"
            """,
            "Secret", """
            type "Opaque"
            """,
            "PersistentVolumeClaim", """
            spec.volumeMode "Filesystem"
            """,
            "NetworkPolicy.networking.k8s.io", """
            spec.*[*].ports[*].protocol "TCP"
            """);

    private Defaults() {}

    /** Their paths, by position. {@code schema} is that of a custom resource's version, or absent. */
    public static List<FieldPath> in(Obj object, Json schema) {
        var found = new ArrayList<FieldPath>();
        collect(FieldPath.ROOT, object, schema, rulesFor(object), found);
        return found;
    }

    private static void collect(FieldPath path, Json value, Json schema, List<Rule> rules, List<FieldPath> found) {
        value.fields().forEach((key, field) -> {
            FieldPath place = path.child(key);
            Json fieldSchema = schema.get("properties", key);
            boolean byRule = rules.stream()
                    .anyMatch(rule -> rule.place().size() == place.size()
                            && place.isWithin(rule.place())
                            && rule.inParent().apply(value).equals(field));
            if (byRule
                    || fieldSchema.get("default").equals(field)
                    || (key.equals("creationTimestamp") && field.isNull())) {
                found.add(place);
            } else {
                collect(
                        place,
                        field,
                        fieldSchema.isPresent() ? fieldSchema : schema.get("additionalProperties"),
                        rules,
                        found);
            }
        });
        for (int i = 0; i < value.items().size(); i++) {
            collect(path.child(new Step.Index(i)), value.item(i), schema.get("items"), rules, found);
        }
    }

    private static List<Rule> rulesFor(Obj object) {
        GroupKind kind = GroupKind.of(object);
        var rules = new ArrayList<>(parse("", OF_KINDS.getOrDefault(kind.toString(), "")));
        if (PodTemplates.of(object).isPresent()) {
            String pod = kind.kind().equals("Pod")
                    ? "spec."
                    : kind.kind().equals("CronJob") ? "spec.jobTemplate.spec.template.spec." : "spec.template.spec.";
            rules.addAll(parse(pod, POD));
            rules.add(rule(pod + "serviceAccount", spec -> spec.get("serviceAccountName")));
            for (String container : List.of(pod + "containers[*].", pod + "initContainers[*].")) {
                rules.addAll(parse(container, CONTAINER));
                rules.add(rule(container + "imagePullPolicy", Defaults::pullPolicyOf));
                Stream.of("livenessProbe.", "readinessProbe.", "startupProbe.")
                        .forEach(probe -> rules.addAll(parse(container + probe, PROBE)));
            }
        }
        if (kind.equals(Kinds.SERVICE)) {
            rules.add(rule("spec.ports[*].targetPort", port -> port.get("port")));
        }
        if (kind.equals(Kinds.JOB)) {
            // Each has its default only if the other is left out too.
            UnaryOperator<Json> one = spec -> spec.get("completions").equals(Json.of(1))
                            && spec.get("parallelism").equals(Json.of(1))
                    ? Json.of(1)
                    : Json.ABSENT;
            rules.addAll(List.of(rule("spec.completions", one), rule("spec.parallelism", one)));
            rules.add(rule(
                    "spec.podReplacementPolicy",
                    spec -> Json.of(spec.get("podFailurePolicy").isPresent() ? "Failed" : "TerminatingOrFailed")));
        }
        return rules;
    }

    private static Json pullPolicyOf(Json container) {
        String name = container.text("image").replaceFirst(".*/", "");
        return Json.of(name.matches("[^:@]*|[^@]*:latest(@.*)?") ? "Always" : "IfNotPresent");
    }

    private static List<Rule> parse(String prefix, String table) {
        return table.lines()
                .map(line -> line.split(" ", 2))
                .map(columns -> {
                    Json value = JsonText.parse(columns[1]);
                    return rule(prefix + columns[0], parent -> value);
                })
                .toList();
    }

    private static Rule rule(String place, UnaryOperator<Json> inParent) {
        return new Rule(FieldPath.parse(place).orElseThrow(), inParent);
    }
}
