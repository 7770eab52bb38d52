package io.kubessa.cluster;

import io.kubessa.common.GroupKind;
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
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets requests through to the server: first contact, pacing, and retries of what may pass. */
final class Transport {
    private static final String NO_API =
            "what answers there has no Kubernetes API (404). Check the server's path, and any gateway before it";

    private static final Request API_GROUPS = Request.get(List.of("apis"));

    /** For the requests that Ctrl-C must not cut short. */
    private static final Cancellation NEVER_CANCELLED = new Cancellation();

    private final Settings settings;
    private final Messages messages;
    private final Cancellation cancellation;
    private final SecretMask secrets;
    private final Exchange exchange;
    private final ClientLimits limits;
    private final RateLimiter rateLimiter;
    private final RetryPolicy policy;
    private final ServedApis served = new ServedApis(path -> expectingAnswer(Request.get(path)));
    private final Object contactLock = new Object();
    private final long start = System.nanoTime();

    /** The objects that a write was sent for. Ctrl-C cuts no request about them short, or the stack might lose them. */
    private final Set<List<String>> writtenPaths = ConcurrentHashMap.newKeySet();

    /** Those of them whose state is not known since. Only they are worth retries after Ctrl-C. */
    private final Set<List<String>> pathsInDoubt = ConcurrentHashMap.newKeySet();

    /** The paths that this run has had access to, where a 403 may be a passing fault. */
    private final Set<List<String>> allowedPaths = ConcurrentHashMap.newKeySet();

    private @Nullable Connection connection;
    private volatile @Nullable String clusterId;

    Transport(Settings settings, Messages messages, Cancellation cancellation, SecretMask secrets) {
        this.settings = settings;
        this.messages = messages;
        this.cancellation = cancellation;
        this.secrets = secrets;
        exchange = new Exchange(settings, messages);
        limits = settings.clientLimits();
        rateLimiter = new RateLimiter(limits);
        policy = new RetryPolicy(limits.timeout());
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

    /** For an object or a list, KIND_NOT_SERVED has been confirmed by discovery. For discovery itself it is only a hint. */
    Json send(Request request) {
        clusterId();
        return retrying(request, () -> confirmingNotServed(request));
    }

    /** The list of API groups, which every server has. */
    Json apiGroups() {
        clusterId();
        return retrying(API_GROUPS, () -> expectingAnswer(API_GROUPS));
    }

    /** Each {@code group/version} that the server lists, and the core group's. */
    List<String> apiVersions() {
        return Stream.concat(
                        Stream.of("v1"),
                        apiGroups().get("groups").items().stream()
                                .flatMap(group -> group.get("versions").items().stream())
                                .map(version -> version.text("groupVersion")))
                .toList();
    }

    /** The version's discovery document; absent only if the list of API groups lacks the version. */
    Json confirmedResourcesOf(String apiVersion) {
        clusterId();
        return retrying(API_GROUPS, () -> served.resourcesIfListed(apiVersion));
    }

    /** The API versions in which the kind is served, as discovery lists them. */
    List<String> versionsServing(GroupKind kind) {
        clusterId();
        return retrying(API_GROUPS, () -> served.versionsServing(kind));
    }

    /** For a request whose failure is an answer too. */
    Json sendOnce(Request request) {
        try {
            return exchange(request);
        } catch (Exchange.Failure failure) {
            throw failure.error;
        }
    }

    /** The first line of a stream that passes the test. Empty if the stream cannot be had or breaks; absent if it ends. */
    Optional<Json> firstLine(Request request, Duration timeout, Predicate<Json> test) {
        try {
            return Optional.of(exchange.firstLine(connection(), request, timeout, cancellation, test));
        } catch (Exchange.Failure failure) {
            return Optional.empty();
        }
    }

    private String readClusterId() {
        try {
            Request request = Request.get(List.of("api", "v1", "namespaces", "kube-system"));
            return retrying(request, () -> expectingAnswer(request)).text("metadata", "uid");
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY, ApiError.Kind.UNAUTHENTICATED)) {
                throw e;
            }
            return "";
        }
    }

    /** Every request that we send is safe to repeat: a write that did land comes back as stale, or changes nothing. */
    private <T> T retrying(Request request, Supplier<T> oneTry) {
        Backoff backoff = null;
        Duration firstFailed = null;
        while (true) {
            Duration started = now();
            if (policy.isKnownSilent(started)) {
                throw givenUp(Exchange.timedOut(connection()));
            }
            try {
                T reply = oneTry.get();
                policy.noteAnswer();
                if (!request.isDry()) {
                    allowedPaths.add(request.path());
                    pathsInDoubt.remove(request.path());
                }
                return reply;
            } catch (Exchange.Failure failure) {
                Duration failed = now();
                firstFailed = firstFailed == null ? failed : firstFailed;
                boolean allowedBefore = request.isRead() && allowedPaths.contains(request.path());
                if (!policy.triesAgain(
                        new RetryPolicy.Attempt(failure.fault, started, failed, firstFailed, allowedBefore))) {
                    if (failure.fault == RetryPolicy.Fault.FORBIDDEN && request.isRead()) {
                        allowedPaths.remove(request.path());
                    }
                    throw givenUp(failure);
                }
                if (request.isWrite() && failure.fault == RetryPolicy.Fault.TIMED_OUT) {
                    // The same write might go unanswered again. The read for a fresh plan shows whether it was made.
                    throw new ApiError(ApiError.Kind.STALE, "the API server gave no reply to the write");
                }
                messages.status("Retrying: " + failure.error.getMessage());
                backoff = backoff == null
                        ? new Backoff(pathsInDoubt.contains(request.path()) ? NEVER_CANCELLED : cancellation)
                        : backoff;
                backoff.pause(Collections.min(List.of(failure.retryAfter, RetryPolicy.OUTAGE_PATIENCE)));
            }
        }
    }

    private ApiError givenUp(Exchange.Failure failure) {
        return policy.hasMetOnlySilence() ? failure.error.asDown() : failure.error;
    }

    private Json confirmingNotServed(Request request) {
        try {
            return exchange(request);
        } catch (Exchange.Failure failure) {
            if (failure.error.is(ApiError.Kind.KIND_NOT_SERVED)
                    && ResourcePath.of(request.path()).filter(served::serves).isPresent()) {
                throw Exchange.unreachable(connection(), RetryPolicy.Fault.NO_API, NO_API);
            }
            throw failure;
        }
    }

    private Json expectingAnswer(Request request) {
        try {
            return exchange(request);
        } catch (Exchange.Failure failure) {
            throw failure.error.is(ApiError.Kind.KIND_NOT_SERVED)
                    ? Exchange.unreachable(connection(), RetryPolicy.Fault.NO_API, NO_API)
                    : failure;
        }
    }

    private Json exchange(Request request) {
        cancellationOf(request).sleep(rateLimiter.nextDelay());
        if (request.isWrite()) {
            writtenPaths.add(request.path());
            pathsInDoubt.add(request.path());
        }
        return exchange.send(connection(), request, limits.timeout(), cancellationOf(request));
    }

    private Cancellation cancellationOf(Request request) {
        return writtenPaths.contains(request.path()) ? NEVER_CANCELLED : cancellation;
    }

    private Duration now() {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
