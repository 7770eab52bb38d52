package io.kubessa.examples.gradle;

import com.pulumi.Pulumi;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;

/** A namespace with a generated name, and a ConfigMap in it. */
public final class Greeting {
    private Greeting() {}

    public static void main(String[] args) {
        Pulumi.run(ctx -> {
            var namespace = new KubeResource<>("greeting", new Namespace());
            new KubeResource<>(
                    "greeting",
                    Manifest.build(refs -> new ConfigMapBuilder()
                            .withNewMetadata()
                            .withNamespace(refs.of(namespace.name()))
                            .withName("greeting")
                            .endMetadata()
                            .addToData("text", "Hello from " + refs.of(namespace.name()))
                            .build()));
            ctx.export("namespace", namespace.name());
        });
    }
}
