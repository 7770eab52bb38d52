package io.kubessa.examples.platform;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.resources.ComponentResourceOptions;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.kubessa.sdk.KubeResource;
import java.util.List;
import java.util.Map;

/** One environment, in a cluster of its own: the add-ons, and the services that use them. */
public final class Platform {
    static final String TEAM_LABEL = "example.com/team";

    private Platform() {}

    public static void main(String[] args) {
        Pulumi.run(Platform::stack);
    }

    static void stack(Context ctx) {
        var config = ctx.config();
        var addOns = new AddOns("add-ons", namespace("platform").name(), config.requireInteger("minReplicas"));

        var storefront = namespace("storefront");
        var shop = new WebService(
                "shop",
                new WebService.Args(
                        "storefront",
                        storefront.name(),
                        config.require("image"),
                        List.of("sh", "-c", "echo Migrating the database"),
                        "shop." + config.require("domain"),
                        new WebService.Replicas(
                                config.requireInteger("minReplicas"), config.requireInteger("maxReplicas")),
                        Map.of("ENVIRONMENT", ctx.stackName()),
                        Map.of("DATABASE_PASSWORD", config.requireSecret("databasePassword"))),
                addOns,
                ComponentResourceOptions.Empty);

        ctx.export("shopUrl", shop.url());
    }

    /** A namespace that has its team's name. */
    private static KubeResource<Namespace> namespace(String team) {
        return new KubeResource<>(
                team,
                new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(team)
                        .addToLabels(TEAM_LABEL, team)
                        .endMetadata()
                        .build());
    }
}
