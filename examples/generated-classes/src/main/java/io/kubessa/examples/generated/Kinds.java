package io.kubessa.examples.generated;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.kubessa.monitoring.v1.Probe;
import io.kubessa.monitoring.v1.ProbeSpec;
import io.kubessa.monitoring.v1.probespec.Targets;
import io.kubessa.sdk.ConfigGroup;
import io.kubessa.sdk.ConfigGroupArgs;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import java.util.List;

/** Installs two kinds and declares an object of each. */
public final class Kinds {
    private Kinds() {}

    public static void main(String[] args) {
        Pulumi.run(ctx -> {
            classesFromACrd(ctx);
            crdFromAClass();
        });
    }

    private static void classesFromACrd(Context ctx) {
        var crds = new ConfigGroup(
                "crds", ConfigGroupArgs.builder().files("crds/*.yaml").build());

        var target = new Targets();
        target.setHost("shop.example.com");
        target.setPort(8443L);
        var probe = new Probe();
        probe.setMetadata(new ObjectMetaBuilder().withName("shop").build());
        probe.setSpec(new ProbeSpec());
        probe.getSpec().setTargets(List.of(target));
        var shop = new KubeResource<>(
                "shop", probe, CustomResourceOptions.builder().dependsOn(crds).build());

        ctx.export("interval", shop.live().applyValue(live -> live.getSpec().getInterval()));
    }

    private static void crdFromAClass() {
        var crd = new KubeResource<>("queues", Manifest.definitionOf(Queue.class));

        var queue = new Queue();
        queue.setMetadata(new ObjectMetaBuilder().withName("orders").build());
        queue.setSpec(new Queue.Spec("orders", 12));
        new KubeResource<>(
                "orders", queue, CustomResourceOptions.builder().dependsOn(crd).build());
    }
}
