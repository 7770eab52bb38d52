package io.kubessa.examples.customresource;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.kubessa.sdk.ConfigFile;
import io.kubessa.sdk.ConfigFileArgs;
import io.kubessa.sdk.KubeResource;

/** Installs the Backup kind and declares one. */
public final class Backups {
    private Backups() {}

    public static void main(String[] args) {
        Pulumi.run(Backups::stack);
    }

    static void stack(Context ctx) {
        var crds =
                new ConfigFile("crds", ConfigFileArgs.builder().file("crd.yaml").build());

        var backup = new Backup();
        backup.setMetadata(new ObjectMetaBuilder().withName("nightly").build());
        backup.setSpec(new Backup.Spec("0 3 * * *", 50_000_000_000L, null));
        var nightly = new KubeResource<>(
                "nightly",
                backup,
                CustomResourceOptions.builder().dependsOn(crds).build());

        // The program left this out; the server fills it in from the CRD's schema.
        ctx.export("keepDays", nightly.live().applyValue(live -> live.getSpec().keepDays()));
    }
}
