package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.failure;
import static io.kubessa.sdk.Programs.resolved;
import static io.kubessa.sdk.Programs.run;
import static io.kubessa.sdk.Programs.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.core.Output;
import com.pulumi.core.internal.Internal;
import com.pulumi.resources.Resource;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KubeResourceTest {
    record Size(long bytes) {}

    @Group("example.com")
    @Version("v1")
    public static class Disk extends CustomResource<Size, Void> implements Namespaced {}

    private final KubessaMocks cluster = new KubessaMocks();
    private final RecordingMocks engine = new RecordingMocks(cluster);

    private static ConfigMap settings() {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace("shop")
                .withName("settings")
                .endMetadata()
                .addToData("mode", "fast")
                .build();
    }

    @Test
    void usesTheOfficialTokens() {
        run(engine, ctx -> {
            new KubeResource<>("core", new Namespace());
            new KubeResource<>("group", new Role());
            new KubeResource<>("class", new Disk());
            new KubeResource<>("map", Manifest.of(Map.of("apiVersion", "a.io/v2", "kind", "Thing")));
            new KubePatch<>("patch", settings());
        });

        assertThat(engine.resources)
                .extracting(resource -> resource.type)
                .containsExactlyInAnyOrder(
                        "kubernetes:core/v1:Namespace",
                        "kubernetes:rbac.authorization.k8s.io/v1:Role",
                        "kubernetes:example.com/v1:Disk",
                        "kubernetes:a.io/v2:Thing",
                        "kubernetes:core/v1:ConfigMapPatch");
        assertThat(engine.resource("patch").inputs).containsEntry("kind", "ConfigMap");
    }

    @Test
    void liveStateComesBackTyped() {
        cluster.onDeploy(Service.class, service -> service.getSpec().setClusterIP("10.0.0.7"));
        var service = new ServiceBuilder()
                .withNewSpec()
                .addNewPort()
                .withTargetPort(new IntOrString(8080))
                .endPort()
                .endSpec()
                .build();
        var disk = new Disk();
        disk.setSpec(new Size(5_000_000_000L));

        var result = run(cluster, ctx -> {
            var web = new KubeResource<>("web", service);
            ctx.export("ip", web.live().applyValue(live -> live.getSpec().getClusterIP()));
            ctx.export(
                    "port",
                    web.live()
                            .applyValue(live -> live.getSpec()
                                    .getPorts()
                                    .get(0)
                                    .getTargetPort()
                                    .getIntVal()));
            ctx.export("id", Output.format("%s/%s", web.namespace(), web.name()));
            ctx.export(
                    "bytes",
                    new KubeResource<>("disk", disk)
                            .live()
                            .applyValue(live -> live.getSpec().bytes() + " bytes"));
        });

        assertThat(value(result, "ip")).isEqualTo("10.0.0.7");
        assertThat(value(result, "port")).isEqualTo(8080);
        assertThat(value(result, "id")).isEqualTo("default/web");
        assertThat(value(result, "bytes")).isEqualTo("5000000000 bytes");
    }

    @Test
    void anOutputInAnObjectCarriesItsDependency() {
        var result = run(cluster, ctx -> {
            var namespace = new KubeResource<>("shop", new Namespace());
            var inputs = Programs.inputsOf(Manifest.of(settings()).set("metadata.namespace", namespace.name()));
            ctx.export("metadata", inputs.metadata.applyValue(unused -> ""));
            ctx.export("data", inputs.data.applyValue(unused -> ""));
        });

        assertThat(Internal.of(result.outputs().get("metadata")).getResources().join())
                .extracting(Resource::pulumiResourceName)
                .containsExactly("shop");
        assertThat(Internal.of(result.outputs().get("data")).getResources().join())
                .isEmpty();
    }

    @Test
    void changingAManifestLaterDoesNotChangeTheResource() {
        run(cluster, ctx -> {
            var manifest = Manifest.of(settings());
            new KubeResource<>("first", manifest);
            new KubeResource<>("second", manifest.set("metadata.name", "other").set("data.mode", "slow"));
        });

        assertThat(cluster.deployed(ConfigMap.class))
                .extracting(map -> map.getData().get("mode"))
                .containsExactly("slow", "fast");
    }

    @Test
    void readsAnExistingObject() {
        var result = run(cluster.existing(settings()), ctx -> {
            var found = KubeResource.get("found", ConfigMap.class, "shop/settings");
            ctx.export("mode", found.live().applyValue(live -> live.getData().get("mode")));
        });

        assertThat(value(result, "mode")).isEqualTo("fast");
        assertThat(cluster.deployed(ConfigMap.class)).isEmpty();
    }

    @Test
    void readingByAnUnknownIdCreatesNothing() {
        var result = Programs.preview(cluster, ctx -> {
            var found = KubeResource.get("found", ConfigMap.class, PulumiInternals.unknown(), null);
            ctx.export("name", found.name());
            ctx.export("data", found.live().applyValue(ConfigMap::getData));
        });

        assertThat(resolved(result.outputs().get("name")).known()).isFalse();
        assertThat(resolved(result.outputs().get("data")).known()).isFalse();
        assertThat(cluster.deployed(ConfigMap.class)).isEmpty();
    }

    @Test
    void badInputIsExplainedWithoutAStackTrace() {
        assertThat(failure(engine, ctx -> KubeResource.get("found", ConfigMap.class, "")))
                .startsWith("Cannot read a ConfigMap: its ID must be namespace/name");
        assertThat(failure(engine, ctx -> KubeResource.get("found", GenericKubernetesResource.class, "a")))
                .contains("stands for no single kind");
        assertThat(failure(engine, ctx -> new KubePatch<>("patch", new ConfigMap())))
                .isEqualTo(
                        "ConfigMap: a patch must say which object it is for. Set metadata.name.\n    in the resource \"patch\"");
        assertThat(failure(engine, ctx -> new KubeResource<>("x", Manifest.of(Map.of("kind", "Thing")))))
                .startsWith("Thing: apiVersion and kind must both be set");
        assertThat(failure(
                        engine,
                        ctx -> new KubeResource<>(
                                "x", Manifest.of(settings()).set("data.n", Output.of(Long.MAX_VALUE)))))
                .startsWith("ConfigMap shop/settings: data.n is a number that Pulumi cannot carry");
        assertThat(engine.resources).isEmpty();
    }
}
