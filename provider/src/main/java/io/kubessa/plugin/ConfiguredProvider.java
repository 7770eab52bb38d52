package io.kubessa.plugin;

import io.kubessa.cluster.Cluster;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.component.Components;
import io.kubessa.component.Invokes;
import io.kubessa.kinds.TypeToken;
import io.kubessa.release.ReleaseChecker;
import io.kubessa.release.Releases;
import io.kubessa.resource.Checker;
import io.kubessa.resource.ClusterResources;
import io.kubessa.resource.Departures;
import io.kubessa.resource.RenderedResources;
import io.kubessa.resource.Resources;
import io.kubessa.run.OtherProviders;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.support.Messages;
import io.kubessa.support.Urn;
import java.util.concurrent.Executor;

/**
 * The parts of a provider that exist once the engine has configured it.
 *
 * @param reference how the engine knows this provider, or "" if it did not say
 */
record ConfiguredProvider(
        ProviderContext context,
        Checker checker,
        Resources resources,
        Resources releases,
        Departures departures,
        Components components,
        Invokes invokes,
        String reference) {
    static ConfiguredProvider of(
            ProviderContext context,
            Cluster cluster,
            OtherProviders otherProviders,
            String reference,
            Executor threads) {
        if (context.settings().drift() != DriftPolicy.IGNORE && !context.rendersOnly()) {
            // Connects while the engine is busy with other things.
            cluster.warmUp(ClusterView::id);
        }
        var departures = new Departures(context, otherProviders);
        Resources resources = context.rendersOnly()
                ? new RenderedResources(context)
                : new ClusterResources(context, cluster, departures);
        return new ConfiguredProvider(
                context,
                new Checker(context),
                resources,
                new Releases(context, cluster, departures),
                departures,
                new Components(context, threads),
                new Invokes(context),
                reference);
    }

    static boolean isRelease(String urn) {
        return TypeToken.isRelease(new Urn(urn).type());
    }

    Resources serving(String urn) {
        return isRelease(urn) ? releases : resources;
    }

    Obj check(String urn, Obj given, Obj old, Checker.Naming naming, Messages messages) {
        return isRelease(urn)
                ? new ReleaseChecker(context).check(new Urn(urn), given, old, naming)
                : checker.check(new Urn(urn), given, old, naming, messages);
    }

    Obj invoke(String token, Obj arguments, Messages messages) {
        if (!token.equals(OtherProviders.DEPARTURE)) {
            return invokes.invoke(token, arguments, messages);
        }
        components.requireNoneIncomplete();
        return departures.answer(arguments);
    }
}
