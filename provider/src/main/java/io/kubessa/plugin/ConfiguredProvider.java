package io.kubessa.plugin;

import io.kubessa.cluster.Cluster;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.component.Components;
import io.kubessa.component.Invokes;
import io.kubessa.resource.Checker;
import io.kubessa.resource.ClusterResources;
import io.kubessa.resource.RenderedResources;
import io.kubessa.resource.Resources;
import io.kubessa.run.EngineWorkers;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import java.util.concurrent.Executor;

/** The parts of a provider that exist once the engine has configured it. */
record ConfiguredProvider(
        ProviderContext context,
        Checker checker,
        Resources resources,
        Components components,
        Invokes invokes,
        String reference) {
    /** {@code reference} is how the engine knows this provider, or "" if it did not say. */
    static ConfiguredProvider of(
            Obj config, String reference, EngineLog log, Cancellation cancellation, Executor threads) {
        var settings = new Settings(config, System.getenv());
        var cluster = new Cluster(settings, log.about(""), cancellation, log.secrets(), threads);
        var context = new ProviderContext(
                settings, cluster, log.secrets(), cancellation, new RunLedger(), new EngineWorkers());
        if (settings.drift() != DriftPolicy.IGNORE && !context.rendersOnly()) {
            // Connects while the engine is busy with other things.
            cluster.warmUp(ClusterView::id);
        }
        settings.warnings().forEach(warning -> log.about("").warnOnce(warning, warning));
        Resources resources =
                context.rendersOnly() ? new RenderedResources(context) : new ClusterResources(context, cluster);
        return new ConfiguredProvider(
                context,
                new Checker(context),
                resources,
                new Components(context, threads),
                new Invokes(context),
                reference);
    }
}
