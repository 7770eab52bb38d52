package io.kubessa.await;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.Jobs;
import io.kubessa.kinds.Namespaces;
import io.kubessa.kinds.Readiness;
import io.kubessa.kinds.Verdict;
import io.kubessa.kinds.Workloads;
import io.kubessa.settings.Settings;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Waits for objects, and shows in the resource's row what for. */
public record Waiter(ClusterView cluster, Settings settings, Messages messages) {
    /** How long one watch lasts before the pods and the clock get another look. */
    private static final Duration TICK = Duration.ofSeconds(2);

    private static final Duration DELETE_TIMEOUT = Duration.ofMinutes(10);

    /** The object as last seen, and the verdict on it. It is still Waiting only if the wait was stopped early. */
    public record Outcome(Obj object, Verdict verdict) {}

    /** How long a wait may last, and since when it has. */
    public record Limit(Duration timeout, long startNanos) {
        /** {@code option} is zero unless the program set one. */
        public static Limit fromNow(Duration option, Obj inputs, Obj object) {
            return new Limit(
                    chosenTimeout(option, inputs).orElseGet(() -> Readiness.usualTimeout(GroupKind.of(object))),
                    System.nanoTime());
        }

        /** Whether the wait has lasted for this time, or for half of its timeout. */
        public boolean hasUsedHalfOr(Duration time) {
            return waited().compareTo(Collections.min(List.of(time, timeout.dividedBy(2)))) >= 0;
        }

        Duration waited() {
            return Duration.ofNanos(System.nanoTime() - startNanos);
        }

        boolean isReached() {
            return waited().compareTo(timeout) >= 0;
        }

        Duration nextTick() {
            return Collections.min(List.of(TICK, timeout.minus(waited())));
        }
    }

    /** The program's own timeout: the resource option unless that is zero, else the annotation. */
    public static Optional<Duration> chosenTimeout(Duration option, Obj inputs) {
        String annotation = Annotation.TIMEOUT_SECONDS.on(inputs);
        return !option.isZero()
                ? Optional.of(option)
                : Optional.of(annotation)
                        .filter(text -> text.matches("[1-9]\\d{0,8}"))
                        .map(text -> Duration.ofSeconds(Long.parseLong(text)));
    }

    /** A CustomResourceDefinition is waited for even with skipAwait: its custom resources come next. */
    public Verdict check(Obj object, Obj inputs) {
        return check(object, inputs, new RelatedObjects(cluster, object));
    }

    /** Never throws: the object exists, and the stack must learn of it whatever happens now. */
    public Outcome untilReady(Obj written, Obj inputs, Limit limit, BooleanSupplier stopsEarly) {
        Obj object = written;
        String shown = "";
        try {
            while (true) {
                var related = new RelatedObjects(cluster, object);
                Verdict verdict = check(object, inputs, related);
                if (verdict instanceof Verdict.Failed failed) {
                    return new Outcome(object, new Verdict.Failed(related.withCause(failed.reason(), true)));
                }
                if (!(verdict instanceof Verdict.Waiting waiting) || stopsEarly.getAsBoolean()) {
                    return new Outcome(object, verdict);
                }
                if (limit.isReached()) {
                    return new Outcome(
                            object,
                            new Verdict.Failed(
                                    "not ready after " + limit.timeout().toSeconds() + " s: "
                                            + related.withCause(waiting.progress(), true)));
                }
                // Most waits end within a second, and looking at pods and events would only slow those down.
                long seconds = limit.waited().toSeconds();
                shown = show(
                        "Waiting: "
                                + (seconds >= 1
                                        ? related.withCause(waiting.progress(), seconds >= 5)
                                        : waiting.progress()),
                        shown);
                ClusterView.Observation next = cluster.awaitChange(object, limit.nextTick());
                object = next.object();
                if (next.ifPresent().isEmpty()) {
                    return new Outcome(object, onceGone(next, inputs));
                }
            }
        } catch (UserError e) {
            return new Outcome(object, new Verdict.Failed("the wait ended before it was ready: " + e.getMessage()));
        }
    }

    public void untilGone(Obj deleted, Obj inputs, Duration timeoutOption) {
        var limit = new Limit(chosenTimeout(timeoutOption, inputs).orElse(DELETE_TIMEOUT), System.nanoTime());
        String shown = "";
        Optional<Obj> object = Optional.of(deleted);
        while (object.filter(live -> live.get("metadata", "uid").equals(deleted.get("metadata", "uid")))
                .isPresent()) {
            String blockers = blockers(object.get());
            if (limit.isReached()) {
                throw new UserError(
                        "It is still there " + limit.timeout().toSeconds() + " s after its deletion" + blockers
                                + ". Fix the controller that should clean up after it, or remove the finalizers, and run again.");
            }
            shown = limit.waited().toSeconds() >= 1 ? show("Waiting for the deletion" + blockers, shown) : shown;
            object = cluster.awaitChange(object.get(), limit.nextTick()).ifPresent();
        }
    }

    /** Only a Job can be ready and gone: one that was seen to complete. */
    private Verdict onceGone(ClusterView.Observation last, Obj inputs) {
        Verdict verdict = Jobs.isJob(last.object()) ? check(last.object(), inputs) : new Verdict.Waiting("");
        if (!(verdict instanceof Verdict.Waiting)) {
            return verdict;
        }
        return new Verdict.Failed(
                last.presence() == ClusterView.Observation.Presence.VANISHED && Jobs.removesItself(last.object())
                        ? "the Job was gone before it was seen to end, so its outcome is unknown. Let this user watch Jobs, or raise ttlSecondsAfterFinished"
                        : "it was deleted before it was ready");
    }

    private Verdict check(Obj object, Obj inputs, RelatedObjects related) {
        if (Annotation.SKIP_AWAIT.isTrueOn(inputs) && !Definitions.isDefinition(object)) {
            return Verdict.READY;
        }
        String waitFor = Annotation.WAIT_FOR.on(inputs);
        // A Pod that has failed meets no condition any more.
        return waitFor.isEmpty()
                        || (Workloads.isFailedPod(object)
                                && !(WaitFor.parse(waitFor).on(object) instanceof Verdict.Ready))
                ? Readiness.of(object, related, settings.awaitsAllKinds())
                : WaitFor.parse(waitFor).on(object);
    }

    private String show(String status, String shown) {
        if (!status.equals(shown)) {
            messages.status(status);
        }
        return status;
    }

    private static String blockers(Obj object) {
        String finalizers = Stream.of("metadata", "spec")
                .flatMap(part -> object.get(part, "finalizers").items().stream())
                .map(Json::text)
                .collect(joining(", "));
        String contents = Namespaces.deletionBlockers(object)
                .map(message -> "; " + message)
                .collect(joining());
        return (finalizers.isEmpty() ? "" : ", held up by the finalizers " + finalizers) + contents;
    }
}
