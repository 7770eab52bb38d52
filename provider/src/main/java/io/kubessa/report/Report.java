package io.kubessa.report;

import io.kubessa.common.UserError;
import io.kubessa.support.Urn;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * All that one {@code kubessa preview} or {@code kubessa drift} has found.
 *
 * @param stack {@code project/stack}, or "" if the command did not get that far
 */
public record Report(
        Source source,
        String stack,
        Instant time,
        List<Problem> problems,
        List<ObjectReport> objects,
        List<OtherResource> otherResources) {
    public enum Source {
        PREVIEW,
        DRIFT
    }

    public enum Status {
        COMPLETE,
        PARTIAL,
        FAILED
    }

    /** Why the report has this status, and is not complete. {@code urn} is "" for the run as a whole. */
    public record Problem(Status status, String urn, String message) {
        public static Problem failure(String message) {
            return new Problem(Status.FAILED, "", message);
        }
    }

    /** A changing resource that is no Kubernetes object. */
    public record OtherResource(Urn urn, Action action) {
        /** A provider is only configuration, so nothing is lost with it. */
        boolean loses(Action how) {
            return action == how && !urn.type().startsWith("pulumi:providers:");
        }
    }

    public Report {
        objects = objects.stream()
                .sorted(Comparator.comparing(ObjectReport::action)
                        .thenComparing(object -> object.ref().toString())
                        .thenComparing(object -> object.urn().text()))
                .toList();
        otherResources = otherResources.stream()
                .sorted(Comparator.comparing(OtherResource::action)
                        .thenComparing(other -> other.urn().text()))
                .toList();
    }

    /** Of a command that failed before it had looked at any object. */
    public static Report failed(Source source, String stack, Instant time, UserError error) {
        return new Report(
                source,
                stack,
                time,
                List.of(Problem.failure(Objects.toString(error.getMessage()))),
                List.of(),
                List.of());
    }

    public static String stackOf(Urn urn) {
        return urn.projectName() + "/" + urn.stackName();
    }

    public Status status() {
        return problems.stream()
                .map(Problem::status)
                .max(Comparator.naturalOrder())
                .orElse(Status.COMPLETE);
    }

    long count(Action action) {
        return objects.stream().filter(object -> object.action() == action).count();
    }

    long count(Reason.Code code) {
        return objects.stream().filter(object -> object.has(code)).count();
    }
}
