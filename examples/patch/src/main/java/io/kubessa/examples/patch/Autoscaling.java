package io.kubessa.examples.patch;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.sdk.KubePatch;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;

/** Adds autoscaling to a Deployment that this stack does not own. */
public final class Autoscaling {
    private Autoscaling() {}

    public static void main(String[] args) {
        Pulumi.run(Autoscaling::stack);
    }

    static void stack(Context ctx) {
        var cpu = new Quantity(ctx.config().get("cpu").orElse("250m"));

        // Containers merge by name, so the image and everything else stay with their owner.
        var container = new ContainerBuilder()
                .withName("api")
                .withNewResources()
                .addToRequests("cpu", cpu)
                .endResources()
                .build();
        var api = new KubePatch<>(
                "api-requests",
                Manifest.of(new Deployment())
                        .set("metadata.namespace", "billing")
                        .set("metadata.name", "api")
                        .set("spec.template.spec.containers[0]", container));

        new KubeResource<>("api", Manifest.yaml("""
                apiVersion: autoscaling/v2
                kind: HorizontalPodAutoscaler
                metadata: {namespace: billing, name: api}
                spec:
                  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment}
                  minReplicas: 3
                  maxReplicas: 10
                """).set("spec.scaleTargetRef.name", api.name()));
    }
}
