package io.kubessa.plan;

import io.kubessa.common.FieldPath;
import io.kubessa.support.Digest;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What the run so far means for one resource.
 *
 * @param adopt whether the user agreed to take over an object that exists
 * @param deleteWasDue whether a Diff has asked the engine to delete the object before this Create
 * @param shown digests of the paths that this command's preview showed as changing; empty if it had no preview
 */
public record RunFacts(boolean adopt, boolean deleteWasDue, Optional<Set<String>> shown) {
    public static String digest(FieldPath path) {
        return Digest.of(path.toString(), 16);
    }

    /** Whether the user has agreed to a preview that had no change here. */
    public boolean previewLacked(FieldPath path) {
        return shown.filter(paths -> IntStream.rangeClosed(1, path.size())
                        .mapToObj(path::prefix)
                        .map(RunFacts::digest)
                        .noneMatch(paths::contains))
                .isPresent();
    }
}
