package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.ssa.Owner;
import io.kubessa.support.Digest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the user has seen of a resource, and agreed to, before its update.
 *
 * @param shown digests of what this command's preview showed; empty if it had none
 * @param planSavedAt when the plan was saved that the command follows
 */
public record Previewed(Optional<Set<String>> shown, Optional<Instant> planSavedAt) {
    public static final Previewed NOTHING = new Previewed(Optional.empty(), Optional.empty());

    private static final String IN_PLACE = "in-place";

    /** What to record of a preview's plan. */
    public static Stream<String> digestsOf(Plan plan) {
        return Stream.concat(
                plan.changes().stream().map(change -> digest(change.path())),
                plan instanceof Plan.Update ? Stream.of(IN_PLACE) : Stream.empty());
    }

    /** Whether these managers' change of the path came too late for the preview. */
    public boolean lacked(FieldPath path, List<Owner> owners) {
        boolean unshown = shown.filter(paths -> IntStream.rangeClosed(1, path.size())
                        .mapToObj(path::prefix)
                        .map(Previewed::digest)
                        .noneMatch(paths::contains))
                .isPresent();
        // The server's times are in whole seconds and in UTC, so they compare as text.
        Optional<String> saved =
                planSavedAt.map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString());
        return unshown
                || saved.filter(time -> owners.stream()
                                .anyMatch(owner -> owner.entry().text("time").compareTo(time) >= 0))
                        .isPresent();
    }

    /** Whether the preview showed an update that the server had checked. */
    public boolean promisedAnUpdate() {
        return shown.filter(digests -> digests.contains(IN_PLACE)).isPresent();
    }

    private static String digest(FieldPath path) {
        return Digest.of(path.toString(), 16);
    }
}
