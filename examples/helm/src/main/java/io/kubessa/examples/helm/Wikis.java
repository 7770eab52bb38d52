package io.kubessa.examples.helm;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.sdk.Chart;
import io.kubessa.sdk.ChartArgs;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Release;
import io.kubessa.sdk.ReleaseArgs;
import org.jspecify.annotations.Nullable;

/** Installs one chart twice: as a Helm release, and as a component whose objects the program changes. */
public final class Wikis {
    record Values(Database database, Settings settings) {}

    record Database(String host, Output<String> password) {}

    record Settings(String title, @Nullable String banner) {}

    private Wikis() {}

    public static void main(String[] args) {
        Pulumi.run(Wikis::stack);
    }

    private static void stack(Context ctx) {
        var database = new Database("db.example.com", ctx.config().requireSecret("password"));
        var wikis = new KubeResource<>(
                "wikis",
                new NamespaceBuilder()
                        .withNewMetadata()
                        .withName("wikis")
                        .endMetadata()
                        .build());

        var handbook = new Release(
                "handbook",
                ReleaseArgs.builder()
                        .chart("./wiki")
                        .name("handbook")
                        .namespace(wikis.name())
                        .valuesFile("values.yaml")
                        // The null removes the chart's own banner.
                        .values(new Values(database, new Settings("Handbook", null)))
                        .atomic(true)
                        .build());

        var notes = new Chart(
                "notes",
                ChartArgs.builder()
                        .chart("./wiki")
                        .namespace(wikis.name())
                        .value("database", database)
                        .value("settings.banner", null)
                        // The chart has no value for this.
                        .transform(
                                Deployment.class,
                                deployment -> deployment.getSpec().setRevisionHistoryLimit(3))
                        .build());

        ctx.export("handbookRevision", handbook.status().applyValue(Release.Status::revision));
        ctx.export(
                "notesIP",
                notes.get(Service.class, "notes")
                        .live()
                        .applyValue(service -> service.getSpec().getClusterIP()));
    }
}
