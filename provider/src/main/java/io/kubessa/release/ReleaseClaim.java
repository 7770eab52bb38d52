package io.kubessa.release;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.ssa.Mark;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;

/** Decides whether a resource may write to a release that exists. */
record ReleaseClaim(ProviderContext context, DesiredRelease release) {
    void require(ReleaseHistory history) {
        history.latest().ifPresent(latest -> {
            if (release.saved().isEmpty() && !mayTakeOver(history, latest)) {
                throw new UserError(
                        "A release of this name exists, with the chart %s %s. To manage it from here, import it as %s, or set the provider setting upsertExistingObjects. If this resource is only renamed, give it an alias. Otherwise give it another name."
                                .formatted(
                                        latest.chart("name"),
                                        latest.chart("version"),
                                        release.inputs().ref().id()));
            }
            requireIdle(history);
        });
    }

    /** Pulumi lets one run at a time have a stack, so a pending revision with the stack's mark was left by a run that died. */
    void requireIdle(ReleaseHistory history) {
        history.latest().filter(ReleaseRecord::isPending).ifPresent(latest -> {
            Duration timeout = release.inputs().timeout(Duration.ZERO);
            boolean abandoned =
                    ReleaseHistory.marksOn(
                                            history.latestEntry().orElseThrow(),
                                            release.inputs().ref())
                                    .stream()
                                    .anyMatch(this::isOfThisStack)
                            || latest.time().plus(timeout).isBefore(Instant.now());
            if (!abandoned) {
                throw new UserError(
                        "Its revision %d has been %s since %s, so helm may be at work on it. Run again when that has ended. After %d s it counts as abandoned, and is recovered."
                                .formatted(
                                        latest.revision(),
                                        latest.status(),
                                        latest.time().truncatedTo(ChronoUnit.SECONDS),
                                        timeout.toSeconds()));
            }
        });
    }

    boolean isOfThisStack(Mark mark) {
        return mark.isOfSameStackAs(release.mark()) || release.isOwn(mark);
    }

    private boolean mayTakeOver(ReleaseHistory history, ReleaseRecord latest) {
        ObjectRef ref = release.inputs().ref();
        return history.marks(ref).stream().anyMatch(this::isOfThisStack)
                || context.ledger().savedObjectOf(release.urn()).equals(Optional.of(ref.identity()))
                || context.settings().isOn(Setting.UPSERT_EXISTING_OBJECTS)
                || (release.inputs().is("replace")
                        && Set.of(ReleaseRecord.FAILED, ReleaseRecord.UNINSTALLED)
                                .contains(latest.status()));
    }
}
