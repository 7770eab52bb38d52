package io.kubessa.release;

import io.kubessa.common.Json;
import io.kubessa.helm.HelmValues;
import io.kubessa.helm.ReleaseRecord;
import java.util.Optional;

/**
 * Decides whether a release needs a new revision. Without one the stored manifest stands, so generated values cause no diff.
 *
 * @param values those that a new revision would have
 * @param digest as in {@link ReleaseState}
 */
record RevisionPolicy(
        ReleaseInputs inputs,
        Json values,
        String digest,
        Optional<ReleaseState> saved,
        Optional<ReleaseRecord> latest) {
    enum Cause {
        NONE,
        /** Only a rendering can tell. */
        UNSURE,
        NEW,
        UNINSTALLED_BY_HAND,
        CHANGED_BY_HAND,
        UNFINISHED,
        VERSION,
        VALUES,
        CHART
    }

    Cause decide() {
        if (latest.isEmpty() || latest.get().status().equals(ReleaseRecord.UNINSTALLED)) {
            return saved.isPresent() ? Cause.UNINSTALLED_BY_HAND : Cause.NEW;
        }
        ReleaseRecord record = latest.get();
        if (!record.status().equals(ReleaseRecord.DEPLOYED)) {
            return Cause.UNFINISHED;
        }
        if (!record.chart("version").equals(inputs.json().text("version"))) {
            return orByHand(Cause.VERSION);
        }
        Optional<String> known =
                saved.filter(state -> state.revision() == record.revision()).flatMap(ReleaseState::digest);
        if (!values.plain().equals(record.values())) {
            boolean onlyInBlanks = HelmValues.withoutNullsAndEmptyCollections(values)
                    .equals(HelmValues.withoutNullsAndEmptyCollections(record.values()));
            if (!onlyInBlanks || (known.isPresent() && isProgramChanged())) {
                return orByHand(Cause.VALUES);
            }
            if (known.isEmpty()) {
                return Cause.UNSURE;
            }
        }
        if (known.filter(before -> !before.equals(digest)).isPresent()) {
            return Cause.CHART;
        }
        // A post-renderer may read any file.
        boolean sameSource = inputs.json().text("postrender").isEmpty()
                && saved.filter(state -> state.inputs().hasTheSourceOf(inputs)
                                && state.inputs().json().text("postrender").isEmpty())
                        .isPresent();
        return sameSource && (known.isPresent() || digest.isEmpty()) ? Cause.NONE : Cause.UNSURE;
    }

    /** The cause of a revision that differs from the latest in this way. */
    Cause orByHand(Cause cause) {
        boolean superseded = saved.filter(state -> latest.filter(record -> record.revision() != state.revision())
                        .isPresent())
                .isPresent();
        return superseded && !isProgramChanged() ? Cause.CHANGED_BY_HAND : cause;
    }

    boolean isProgramChanged() {
        return saved.filter(state -> state.inputs().rendersLike(inputs)
                        && state.digest().orElse(digest).equals(digest))
                .isEmpty();
    }
}
