package io.kubessa.cluster;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Decides whether a request that failed is tried again. An outage has one clock for all requests, so that it costs a
 * run one wait and not one for each object. Times are the caller's, counted from any fixed moment.
 */
final class RetryPolicy {
    enum Fault {
        /** The connection was refused, or the host is unknown. */
        NO_LISTENER,
        TIMED_OUT,
        /** Any other failure of the connection, of TLS or of a proxy. */
        BROKEN,
        /** A 404 that is not the API server's. */
        NO_API,
        BUSY,
        FORBIDDEN,
        /** An answer that another try would not change. */
        FINAL
    }

    /**
     * One failed try.
     *
     * @param firstFailed when the same request failed for the first time
     * @param allowedBefore whether this run has had the right to do the same
     */
    record Attempt(Fault fault, Duration started, Duration failed, Duration firstFailed, boolean allowedBefore) {}

    /** For what is probably a wrong address, so that the run fails quickly. */
    private static final Duration SHORT_PATIENCE = Duration.ofSeconds(2);

    /** The time that a restart of the API server takes. */
    static final Duration OUTAGE_PATIENCE = Duration.ofSeconds(60);

    /** A user who sets a very short timeout does not want a minute of retries. */
    private static final int MOST_TIMEOUTS = 6;

    /** A server that has just started forbids everything until it has read its roles. */
    private static final Duration ROLES_PATIENCE = Duration.ofSeconds(20);

    /** Discovery lags a little behind a definition that comes or goes, and until then a 404 looks like a gateway's. */
    private static final Duration DISCOVERY_PATIENCE = Duration.ofSeconds(10);

    /** After a pause this long, a failure belongs to a new outage. */
    private static final Duration OUTAGE_GAP = Duration.ofSeconds(10);

    private static final Duration LONG_AGO = Duration.ofDays(-1);

    private final Duration timeout;
    private final Duration outagePatience;

    private boolean answered;
    private boolean onlySilence = true;
    private Duration outageStart = LONG_AGO;
    private Duration lastFailure = LONG_AGO;
    private Duration lastLostConnection = LONG_AGO;
    private Duration gaveUpOnSilence = LONG_AGO;

    RetryPolicy(Duration timeout) {
        this.timeout = timeout;
        outagePatience = Collections.min(List.of(OUTAGE_PATIENCE, timeout.multipliedBy(MOST_TIMEOUTS)));
    }

    synchronized void noteAnswer() {
        answered = true;
        onlySilence = false;
        lastFailure = LONG_AGO;
        gaveUpOnSilence = LONG_AGO;
    }

    synchronized boolean triesAgain(Attempt attempt) {
        Fault fault = attempt.fault();
        Duration now = attempt.failed();
        if (fault == Fault.FINAL || fault == Fault.FORBIDDEN) {
            noteAnswer();
            return fault == Fault.FORBIDDEN
                    && (isWithin(ROLES_PATIENCE, lastLostConnection, now)
                            || (attempt.allowedBefore() && isWithin(ROLES_PATIENCE, attempt.firstFailed(), now)));
        }
        onlySilence &= fault == Fault.NO_LISTENER || fault == Fault.TIMED_OUT;
        if (answered && (fault == Fault.NO_LISTENER || fault == Fault.BROKEN)) {
            lastLostConnection = now;
        }
        if (!isWithin(OUTAGE_GAP, lastFailure, attempt.started())) {
            // A server that has answered before gets another try, however long this one took.
            outageStart = answered ? now : attempt.started();
        }
        lastFailure = now;
        Duration patience = patienceWith(fault);
        boolean again = isWithin(patience, outageStart, now) && isWithin(patience, attempt.firstFailed(), now);
        if (!again && fault == Fault.TIMED_OUT && !isWithin(patience, outageStart, now)) {
            gaveUpOnSilence = now;
        }
        return again;
    }

    /** Whether a request fails unsent, since it would only wait out another timeout. */
    synchronized boolean isKnownSilent(Duration now) {
        boolean silent = isWithin(OUTAGE_GAP, gaveUpOnSilence, now);
        if (silent && !answered) {
            gaveUpOnSilence = now;
        }
        return silent;
    }

    /** Whether each try so far met a refused connection, an unknown host or a timeout. */
    synchronized boolean hasMetOnlySilence() {
        return onlySilence;
    }

    private Duration patienceWith(Fault fault) {
        if (fault == Fault.NO_API) {
            return answered ? Collections.min(List.of(DISCOVERY_PATIENCE, outagePatience)) : SHORT_PATIENCE;
        }
        if (answered || fault == Fault.BUSY) {
            return outagePatience;
        }
        return fault == Fault.TIMED_OUT ? timeout : SHORT_PATIENCE;
    }

    private static boolean isWithin(Duration length, Duration start, Duration now) {
        return now.minus(start).compareTo(length) < 0;
    }
}
