package io.kubessa.kinds;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.support.Metadata;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Each kind's rule for being ready, as pure functions of what is live. */
public final class Readiness {
    /** Other objects that a rule needs. Each is read only if it is asked for. */
    public interface Related {
        /** The pods that the object selects. */
        List<Json> pods();

        boolean bindsOnFirstUse(String storageClass);
    }

    private static final String UNSEEN = "its controller has not seen the change yet";

    private Readiness() {}

    /** {@code allKinds} extends the usual conditions to kinds without a rule, which are otherwise ready at once. */
    public static Verdict of(Obj object, Related related, boolean allKinds) {
        Json status = object.get("status");
        return switch (GroupKind.of(object).toString()) {
            case "Deployment.apps" -> observed(object).and(() -> deployment(object));
            case "StatefulSet.apps" -> observed(object).and(() -> statefulSet(object));
            case "DaemonSet.apps" -> observed(object).and(() -> daemonSet(object));
            case "ReplicationController" ->
                observed(object).and(() -> count(status.get("availableReplicas"), wanted(object), "available"));
            case "Job.batch" -> job(object);
            case "Pod" -> pod(object);
            case "Service" -> service(object, related);
            case "Ingress.networking.k8s.io" -> address(object);
            case "PersistentVolume" ->
                Verdict.readyIf(
                        Set.of("Available", "Bound").contains(status.text("phase")),
                        "the volume is " + status.text("phase"));
            case "PersistentVolumeClaim" -> claim(object, related);
            case "ResourceQuota" ->
                Verdict.readyIf(
                        status.get("hard")
                                .fields()
                                .equals(object.get("spec", "hard").fields()),
                        "the quota is not in force yet");
            case "Secret" ->
                Verdict.readyIf(
                        !object.text("type").equals("kubernetes.io/service-account-token")
                                || !object.get("data").fields().isEmpty(),
                        "it has no token yet");
            case "CustomResourceDefinition.apiextensions.k8s.io" -> definition(object);
            default -> allKinds ? byConditions(object) : Verdict.READY;
        };
    }

    /** How long to wait unless the program says otherwise. */
    public static Duration usualTimeout(GroupKind kind) {
        return switch (kind.toString()) {
            case "PersistentVolume", "PersistentVolumeClaim" -> Duration.ofMinutes(5);
            case "ResourceQuota", "Secret" -> Duration.ofMinutes(1);
            default -> Duration.ofMinutes(10);
        };
    }

    /** Why a pod is not ready, or "". */
    public static String trouble(Json pod) {
        Stream<String> containers = Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(list -> pod.get("status", list).items().stream())
                .map(container -> container.text("state", "waiting", "reason"));
        Stream<String> unscheduled = Conditions.isFalse(pod, "PodScheduled")
                ? Stream.of(Conditions.explain(Conditions.find(pod, "PodScheduled")))
                : Stream.empty();
        return Stream.concat(containers, unscheduled)
                .filter(reason -> !reason.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static Verdict observed(Obj object) {
        return Verdict.readyIf(
                object.get("status", "observedGeneration").numberOr(0)
                        >= object.get("metadata", "generation").numberOr(0),
                UNSEEN);
    }

    private static long wanted(Obj object) {
        return object.get("spec", "replicas").numberOr(1);
    }

    private static Verdict count(Json have, long want, String what) {
        return Verdict.readyIf(have.numberOr(0) >= want, have.numberOr(0) + " of " + want + " " + what);
    }

    private static Verdict deployment(Obj object) {
        Json status = object.get("status");
        long old = status.get("replicas").numberOr(0)
                - status.get("updatedReplicas").numberOr(0);
        Verdict rollout = count(status.get("readyReplicas"), wanted(object), "ready")
                .and(() -> count(status.get("updatedReplicas"), wanted(object), "updated"))
                .and(() -> Verdict.readyIf(old <= 0, old + " old still running"))
                .and(() -> count(status.get("availableReplicas"), wanted(object), "available"));
        if (object.flag("spec", "paused") || !(rollout instanceof Verdict.Waiting waiting)) {
            return Verdict.READY;
        }
        // A missed deadline is no failure: the controller goes on, and the rollout may still end well.
        Json obstacle = Conditions.isTrue(object, "ReplicaFailure")
                ? Conditions.find(object, "ReplicaFailure")
                : Conditions.isFalse(object, "Progressing") ? Conditions.find(object, "Progressing") : Json.ABSENT;
        return obstacle.isPresent()
                ? new Verdict.Waiting(waiting.progress() + "; " + Conditions.explain(obstacle))
                : waiting;
    }

    private static Verdict statefulSet(Obj object) {
        Json status = object.get("status");
        Json strategy = object.get("spec", "updateStrategy");
        long toUpdate = strategy.text("type").equals("OnDelete")
                ? 0
                : wanted(object) - strategy.get("rollingUpdate", "partition").numberOr(0);
        return count(status.get("readyReplicas"), wanted(object), "ready")
                .and(() -> count(status.get("updatedReplicas"), toUpdate, "updated"))
                .and(() -> Verdict.readyIf(
                        status.get("replicas").numberOr(0) <= wanted(object), "surplus pods are still running"));
    }

    private static Verdict daemonSet(Obj object) {
        Json status = object.get("status");
        long desired = status.get("desiredNumberScheduled").numberOr(0);
        long toUpdate = object.text("spec", "updateStrategy", "type").equals("OnDelete") ? 0 : desired;
        return count(status.get("numberReady"), desired, "ready")
                .and(() -> count(status.get("updatedNumberScheduled"), toUpdate, "updated"))
                .and(() -> count(status.get("numberAvailable"), desired, "available"));
    }

    private static Verdict job(Obj object) {
        if (Conditions.isTrue(object, "Failed")) {
            return new Verdict.Failed("the Job failed: " + Conditions.explain(Conditions.find(object, "Failed")));
        }
        return Verdict.readyIf(
                Conditions.isTrue(object, "Complete") || object.flag("spec", "suspend"),
                object.get("status", "succeeded").numberOr(0) + " of "
                        + object.get("spec", "completions").numberOr(1) + " complete");
    }

    private static Verdict pod(Json pod) {
        String phase = pod.text("status", "phase");
        if (phase.equals("Failed")) {
            return new Verdict.Failed(("the Pod failed " + Conditions.explain(pod.get("status"))).strip());
        }
        return Verdict.readyIf(
                Conditions.isTrue(pod, "Ready") || phase.equals("Succeeded"),
                trouble(pod).isEmpty() ? "the Pod is " + phase + " and not ready" : trouble(pod));
    }

    /** With no pod at all a Service is ready: its pods may belong to something that depends on it. */
    private static Verdict service(Obj object, Related related) {
        Json spec = object.get("spec");
        Verdict reachable = spec.text("type").equals("LoadBalancer") ? address(object) : Verdict.READY;
        if (spec.get("selector").fields().isEmpty()
                || spec.text("clusterIP").equals("None")
                || spec.text("type").equals("ExternalName")
                || spec.flag("publishNotReadyAddresses")) {
            return reachable;
        }
        return reachable.and(() -> {
            List<Json> endpoints = related.pods().stream()
                    .filter(pod -> pod.text("status", "phase").matches("Pending|Running")
                            && !pod.text("status", "podIP").isEmpty()
                            && !Metadata.isTerminating(pod))
                    .toList();
            return count(
                    Json.of(endpoints.stream()
                            .filter(pod -> Conditions.isTrue(pod, "Ready"))
                            .count()),
                    endpoints.size(),
                    "endpoints ready");
        });
    }

    private static Verdict address(Obj object) {
        return Verdict.readyIf(
                !object.get("status", "loadBalancer", "ingress").items().isEmpty(),
                "no load balancer has given it an address");
    }

    /** A claim that binds on first use must not wait for the pod that waits for it. */
    private static Verdict claim(Obj object, Related related) {
        String phase = object.text("status", "phase");
        if (phase.equals("Lost")) {
            return new Verdict.Failed("the claim has lost its volume");
        }
        return Verdict.readyIf(
                phase.equals("Bound") || related.bindsOnFirstUse(object.text("spec", "storageClassName")),
                "the claim is not bound");
    }

    private static Verdict definition(Obj object) {
        if (Conditions.isFalse(object, "NamesAccepted")) {
            return new Verdict.Failed(
                    "its names are not accepted: " + Conditions.explain(Conditions.find(object, "NamesAccepted")));
        }
        return Verdict.readyIf(Conditions.isTrue(object, "Established"), "it is not established");
    }

    private static Verdict byConditions(Obj object) {
        if (object.get("status", "observedGeneration").isPresent()
                && observed(object) instanceof Verdict.Waiting waiting) {
            return waiting;
        }
        if (Conditions.isTrue(object, "Stalled")) {
            return new Verdict.Failed("it has stalled: " + Conditions.explain(Conditions.find(object, "Stalled")));
        }
        Json ready = Conditions.find(object, "Ready");
        return Verdict.readyIf(!Conditions.isTrue(object, "Reconciling"), "it is being reconciled")
                .and(() -> Verdict.readyIf(
                        !ready.isPresent() || Conditions.isTrue(object, "Ready"),
                        ("it is not Ready " + Conditions.explain(ready)).strip()));
    }
}
