package io.kubessa.sdk.guide;

import com.pulumi.Context;
import com.pulumi.core.Alias;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kubessa.sdk.Chart;
import io.kubessa.sdk.ChartArgs;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import io.kubessa.sdk.KubePatch;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import io.kubessa.sdk.Provider;
import io.kubessa.sdk.ProviderArgs;
import io.kubessa.sdk.Release;
import io.kubessa.sdk.ReleaseArgs;
import java.time.Duration;
import java.util.List;
import java.util.Map;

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
                Manifest.build(refs -> new SecretBuilder()
                        .withNewMetadata()
                        .withNamespace(refs.of(shop.name()))
                        .endMetadata()
                        .addToStringData("url", "postgres://shop:" + refs.of(password) + "@db")
                        .addToStringData("user", "shop")
                        .build()));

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
        var password = ctx.config().requireSecret("password");
        var job = new JobBuilder()
                .withNewMetadata()
                .addToLabels("team", "storefront")
                .endMetadata()
                .build();
        var app = new Directory(
                "app",
                DirectoryArgs.builder()
                        .directory("manifests/app")
                        .transform(object -> object.label("team", "storefront"))
                        .transform(
                                Deployment.class,
                                "frontend",
                                deployment -> deployment.getSpec().setReplicas(3))
                        .transformPodSpecs(pod ->
                                pod.getContainers().forEach(c -> c.setImage("mirror.example.com/" + c.getImage())))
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

    static void workloads(Deployment deployment) {
        var settings = new KubeResource<>("settings", new ConfigMap());
        var db = new KubeResource<>("db", new Secret());
        var edited = Manifest.of(deployment)
                .set("spec.template.spec.containers[name=app].args", List.of())
                .set("spec.template.spec.containers[*].imagePullPolicy", "Always")
                .set("metadata.annotations[\"example.com/database\"]", db.name());
        new KubeResource<>("edited", edited);
        new KubeResource<>("web", Manifest.of(deployment).restartOnChange(settings, db));
        new KubeResource<>(
                "storefront",
                deployment,
                CustomResourceOptions.builder()
                        .aliases(Alias.builder().name("web").build())
                        .build());
    }

    @Group("messaging.kubessa.io")
    @Version("v1")
    public static class Queue extends CustomResource<Void, Void> implements Namespaced {}

    static void queues() {
        var queue = new Queue();
        var crd = new KubeResource<>("queues", Manifest.definitionOf(Queue.class));
        new KubeResource<>(
                "orders", queue, CustomResourceOptions.builder().dependsOn(crd).build());
    }

    static void helm(Context ctx) {
        var password = Output.ofSecret("hunter2");
        record Database(String host, Output<String> password) {}

        var shop = new Release(
                "shop",
                ReleaseArgs.builder()
                        .chart("shop")
                        .version("1.1.0")
                        .repo("https://charts.example.com")
                        .name("shop")
                        .namespace("shop")
                        .createNamespace(true)
                        .valuesYaml("logLevel: warn")
                        .values(Map.of("replicas", 3, "database", new Database("db", password)))
                        .value("resources.limits", null)
                        .build());
        ctx.export("revision", shop.status().applyValue(Release.Status::revision));

        var wiki = new Chart(
                "wiki",
                ChartArgs.builder()
                        .chart("./charts/wiki")
                        .transform(
                                Deployment.class,
                                deployment -> deployment.getSpec().setRevisionHistoryLimit(3))
                        .build());
        ctx.export(
                "address",
                wiki.get(Service.class, "wiki")
                        .live()
                        .applyValue(live -> live.getSpec().getClusterIP()));
    }
}
