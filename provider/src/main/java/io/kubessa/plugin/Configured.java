package io.kubessa.plugin;

import io.kubessa.await.Workers;
import io.kubessa.cluster.Cluster;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.component.Components;
import io.kubessa.component.Invokes;
import io.kubessa.resource.Checker;
import io.kubessa.resource.ClusterResources;
import io.kubessa.resource.Context;
import io.kubessa.resource.Declarations;
import io.kubessa.resource.RenderedResources;
import io.kubessa.resource.Resources;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import java.util.concurrent.Executor;

/** The parts of a provider that exist once the engine has configured it. */
record Configured(
        Context context,
        Checker checker,
        Resources resources,
        Components components,
        Invokes invokes,
        String reference) {
    /** {@code reference} is how the engine knows this provider, or "" if it did not say. */
    static Configured of(Obj config, String reference, Door door, Cancellation cancellation, Executor threads) {
        var settings = new Settings(config, System.getenv());
        var cluster = new Cluster(settings, door.about(""), cancellation, door.secrets(), threads);
        var context = new Context(settings, cluster, door.secrets(), cancellation, new Declarations(), new Workers());
        if (settings.drift() != DriftPolicy.IGNORE && !context.rendersOnly()) {
            // Connects while the engine is busy with other things.
            cluster.warmUp(ClusterView::id);
        }
        settings.warnings().forEach(warning -> door.about("").warnOnce(warning, warning));
        Resources resources = context.rendersOnly() ? new RenderedResources(context) : new ClusterResources(context);
        return new Configured(
                context,
                new Checker(context),
                resources,
                new Components(context, threads),
                new Invokes(context),
                reference);
    }
}
