package io.kubessa.cluster;

import io.kubessa.common.Json;
import io.kubessa.kubeconfig.Connection;
import io.kubessa.kubeconfig.KubeconfigChoice;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.ClientLimits;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gets requests through to the server: first contact, pacing, and retries of what may pass. */
final class Transport {
    /** A cluster that has never answered gets little patience, so that a wrong address fails the run quickly. */
    private static final Duration FIRST_CONTACT_PATIENCE = Duration.ofSeconds(2);

    private static final Duration FIRST_CONTACT_TIMEOUT = Duration.ofSeconds(5);

    /** One that has answered gets the time that a restart takes. */
    private static final Duration OUTAGE_PATIENCE = Duration.ofSeconds(60);

    /** For this long after giving up, other requests fail at once and do not each wait in turn. */
    private static final Duration VERDICT_LASTS = Duration.ofSeconds(10);

    private record Outage(ApiError error, Instant until) {}

    private final Settings settings;
    private final Messages messages;
    private final Cancellation cancellation;
    private final SecretMask secrets;
    private final Exchange exchange;
    private final ClientLimits limits;
    private final Pace pace;
    private final Object contactLock = new Object();

    private @Nullable Connection connection;
    private volatile @Nullable String clusterId;
    private volatile @Nullable Outage outage;

    Transport(Settings settings, Messages messages, Cancellation cancellation, SecretMask secrets) {
        this.settings = settings;
        this.messages = messages;
        this.cancellation = cancellation;
        this.secrets = secrets;
        exchange = new Exchange(settings, messages, cancellation);
        limits = settings.clientLimits();
        pace = new Pace(limits);
    }

    static Connection open(Settings settings, Cancellation cancellation, SecretMask secrets) {
        var choice = new KubeconfigChoice(
                settings.text(Setting.KUBECONFIG), settings.text(Setting.CONTEXT), settings.text(Setting.CLUSTER));
        return Connection.open(choice, settings.env(), cancellation, secrets::learn);
    }

    synchronized Connection connection() {
        if (connection == null) {
            connection = open(settings, cancellation, secrets);
        }
        return connection;
    }

    /** The uid of kube-system, or "" if this user may not read it. Asking for it is the first contact. */
    String clusterId() {
        synchronized (contactLock) {
            if (clusterId == null) {
                clusterId = readClusterId();
            }
            return clusterId;
        }
    }

    /** Fails if what answers is no API server any more, so that its 404 says nothing about an object. */
    void confirmContact() {
        readClusterId();
    }

    Json send(Request request) {
        clusterId();
        return retrying(request, limits.timeout(), OUTAGE_PATIENCE);
    }

    /** The first line of a stream that passes the test. Empty if the stream cannot be had or breaks; absent if it ends. */
    Optional<Json> firstLine(Request request, Duration timeout, Predicate<Json> test) {
        try {
            return Optional.of(exchange.firstLine(connection(), request, timeout, test));
        } catch (Exchange.Failure failure) {
            return Optional.empty();
        }
    }

    private String readClusterId() {
        try {
            Request request = Request.get(List.of("api", "v1", "namespaces", "kube-system"));
            return retrying(request, FIRST_CONTACT_TIMEOUT, FIRST_CONTACT_PATIENCE)
                    .text("metadata", "uid");
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY, ApiError.Kind.UNAUTHENTICATED)) {
                throw e;
            }
            if (e.is(ApiError.Kind.KIND_NOT_SERVED)) {
                throw Exchange.unreachable(
                                connection(),
                                "what answers there has no Kubernetes API (404). Check the server's path, and any gateway before it")
                        .error;
            }
            return "";
        }
    }

    /** Every request that we send is safe to repeat: a write that did land comes back as stale, or changes nothing. */
    private Json retrying(Request request, Duration timeout, Duration patienceWithSilence) {
        var backoff = new Backoff(cancellation);
        while (true) {
            Outage known = outage;
            if (known != null && Instant.now().isBefore(known.until())) {
                throw known.error();
            }
            cancellation.sleep(pace.nextDelay());
            try {
                return exchange.send(connection(), request, timeout);
            } catch (Exchange.Failure failure) {
                ApiError error = failure.error;
                boolean silent = error.is(ApiError.Kind.UNREACHABLE);
                if (!silent && !error.is(ApiError.Kind.BUSY)) {
                    throw error;
                }
                if (backoff.hasLasted(silent ? patienceWithSilence : OUTAGE_PATIENCE)) {
                    outage = silent ? new Outage(error, Instant.now().plus(VERDICT_LASTS)) : null;
                    throw error;
                }
                messages.status("Retrying: " + error.getMessage());
                backoff.pause(failure.retryAfter.compareTo(OUTAGE_PATIENCE) < 0 ? failure.retryAfter : OUTAGE_PATIENCE);
            }
        }
    }
}
