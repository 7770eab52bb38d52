package io.kubessa.plugin;

import io.kubessa.cluster.Cluster;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Keeps the cluster that checking the configuration has reached, so that Configure need not ask again which it is. */
final class ClusterCache {
    /** A provider may serve only functions, and its kubeconfig lead nowhere. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final EngineLog log;
    private final Cancellation cancellation;
    private final Executor threads;
    private final Map<Obj, Cluster> reached = new ConcurrentHashMap<>();

    ClusterCache(EngineLog log, Cancellation cancellation, Executor threads) {
        this.log = log;
        this.cancellation = cancellation;
        this.threads = threads;
    }

    /** Connects while the engine is busy with the provider's other calls. */
    void connectEarly(Settings settings) {
        if (settings.drift() != DriftPolicy.IGNORE
                && !settings.isSet(Setting.RENDER_YAML_TO_DIRECTORY)
                && !settings.config().holdsUnknown()) {
            Cluster cluster = of(settings);
            reached.put(settings.chosen(), cluster);
            cluster.warmUp(ClusterView::id);
        }
    }

    Cluster of(Settings settings) {
        Cluster known = reached.get(settings.chosen());
        return known != null ? known : new Cluster(settings, log.about(""), cancellation, log.secrets(), threads);
    }

    /** "" if the cluster does not say, or does not answer: whatever needs it will meet that too, and report it. */
    String idOf(Settings settings) {
        Cluster cluster = of(settings);
        return CompletableFuture.supplyAsync(
                        () -> {
                            String id = cluster.id();
                            reached.put(settings.chosen(), cluster);
                            return id;
                        },
                        threads)
                .exceptionally(error -> "")
                .completeOnTimeout("", PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
