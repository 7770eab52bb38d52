package io.kubessa.sdk.guide;

import com.pulumi.Context;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import io.kubessa.sdk.KubePatch;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import io.kubessa.sdk.Provider;
import io.kubessa.sdk.ProviderArgs;
import java.time.Duration;
import java.util.List;

/** The programs in docs/java-sdk.md. They are in a package of their own, so they can use only the public API. */
final class Shop {
    private Shop() {}

    static void objects(Context ctx) {
        var password = Output.ofSecret("hunter2");
        var settings = new ConfigMapBuilder()
                .withNewMetadata()
                .withName("settings")
                .endMetadata()
                .addToData("mode", "fast")
                .build();
        var resource = new KubeResource<>("settings", settings);
        ctx.export("uid", resource.live().applyValue(live -> live.getMetadata().getUid()));

        var shop = new KubeResource<>("shop", new Namespace());
        new KubeResource<>(
                "db",
                Manifest.of(new Secret())
                        .set("metadata.namespace", shop.name())
                        .set("metadata.labels[\"app.kubernetes.io/name\"]", "db")
                        .set("stringData.password", password));

        new KubeResource<>(
                "tls",
                Manifest.yaml("""
                        apiVersion: cert-manager.io/v1
                        kind: Certificate
                        metadata: {name: shop}
                        spec: {secretName: shop-tls, issuerRef: {name: internal}}
                        """)
                        .set("spec.dnsNames", List.of("shop.example.com"))
                        .waitForCondition("Ready")
                        .timeout(Duration.ofMinutes(2)));

        new KubePatch<>(
                "enforce",
                Manifest.of(new Namespace())
                        .set("metadata.name", "default")
                        .set("metadata.labels[\"pod-security.kubernetes.io/enforce\"]", "baseline")
                        .force());

        var dns = KubeResource.get("dns", Service.class, "kube-system/kube-dns");
        ctx.export("dns", dns.live().applyValue(live -> live.getSpec().getClusterIP()));
    }

    static void stack(Context ctx) {
        var password = Output.ofSecret("hunter2");
        var job = new Job();
        var app = new Directory(
                "app",
                DirectoryArgs.builder()
                        .directory("manifests/app")
                        .transform(object -> object.set("metadata.labels.team", "storefront"))
                        .transform(
                                Deployment.class,
                                deployment -> deployment.getSpec().setReplicas(3))
                        .transform(
                                Secret.class,
                                (secret, object) -> object.set("stringData.password", password)
                                        .protect(true))
                        .transform(Ingress.class, (ingress, object) -> object.drop())
                        .build());

        var frontend = app.get(Service.class, "web", "frontend");
        ctx.export("address", frontend.live().applyValue(live -> live.getSpec().getClusterIP()));
        new KubeResource<>(
                "smoke-test",
                job,
                CustomResourceOptions.builder().dependsOn(frontend).build());
    }

    static void tenants() {
        for (var tenant : List.of("red", "blue")) {
            new Directory(
                    tenant,
                    DirectoryArgs.builder()
                            .directory("manifests/app")
                            .transform(
                                    Namespace.class,
                                    namespace -> namespace.getMetadata().setName(tenant))
                            .transform(object -> {
                                if (!object.namespace().isEmpty()) {
                                    object.set("metadata.namespace", tenant);
                                }
                            })
                            .build());
        }
    }

    static void clusters() {
        for (var context : List.of("east", "west")) {
            var cluster = new Provider(
                    context, ProviderArgs.builder().context(context).build());
            new Directory(
                    "app-" + context,
                    DirectoryArgs.builder().directory("manifests/app").build(),
                    ComponentResourceOptions.builder().provider(cluster).build());
        }
    }
}
