package io.kubessa.examples.kustomize;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;

/** Deploys two overlays of one base, with changes that the manifests know nothing about. */
public final class Environments {
    private Environments() {}

    public static void main(String[] args) {
        Pulumi.run(Environments::stack);
    }

    static void stack(Context ctx) {
        var mirror = ctx.config().get("mirror").orElse("");

        new Directory(
                "staging",
                overlay("staging", mirror)
                        .transform(object -> {
                            if (object.kind().equals("PodDisruptionBudget")) {
                                object.drop();
                            }
                        })
                        .build());

        var production = new Directory(
                "production",
                overlay("production", mirror)
                        .transform(Deployment.class, (deployment, object) -> object.ignoreChanges("spec.replicas"))
                        .build());

        var frontend = production.get(Service.class, "production", "frontend");
        ctx.export(
                "productionIP",
                frontend.live().applyValue(live -> live.getSpec().getClusterIP()));
    }

    private static DirectoryArgs.Builder overlay(String name, String mirror) {
        return DirectoryArgs.builder()
                .directory("manifests/" + name)
                .transform(object -> object.set("metadata.labels.team", "storefront"))
                .transform(Deployment.class, deployment -> {
                    for (var container :
                            deployment.getSpec().getTemplate().getSpec().getContainers()) {
                        container.setImage(mirror + container.getImage());
                    }
                });
    }
}
