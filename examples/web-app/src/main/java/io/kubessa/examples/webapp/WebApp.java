package io.kubessa.examples.webapp;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import java.util.Map;

/** A namespace, a Deployment and a Service. */
public final class WebApp {
    private static final Map<String, String> LABELS = Map.of("app", "web");

    private WebApp() {}

    public static void main(String[] args) {
        Pulumi.run(WebApp::stack);
    }

    static void stack(Context ctx) {
        var image = ctx.config().get("image").orElse("nginx:1.27");

        var shop = new KubeResource<>(
                "shop", new NamespaceBuilder().withMetadata(named("shop")).build());

        // Taking the namespace from its resource makes these two wait for it.
        Output<String> namespace = shop.name();
        new KubeResource<>("web", Manifest.of(deployment(image)).set("metadata.namespace", namespace));
        var service = new KubeResource<>("web", Manifest.of(service()).set("metadata.namespace", namespace));

        ctx.export("url", Output.format("http://%s.%s.svc", service.name(), service.namespace()));
        ctx.export("clusterIP", service.live().applyValue(live -> live.getSpec().getClusterIP()));
    }

    private static Deployment deployment(String image) {
        var container = new ContainerBuilder()
                .withName("web")
                .withImage(image)
                .addNewPort()
                .withName("http")
                .withContainerPort(80)
                .endPort()
                .withNewResources()
                .addToRequests("cpu", new Quantity("100m"))
                .endResources()
                .build();
        return new DeploymentBuilder()
                .withMetadata(named("web"))
                .withNewSpec()
                .withReplicas(2)
                .withNewSelector()
                .withMatchLabels(LABELS)
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(LABELS)
                .endMetadata()
                .withNewSpec()
                .withContainers(container)
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    private static Service service() {
        return new ServiceBuilder()
                .withMetadata(named("web"))
                .withNewSpec()
                .withSelector(LABELS)
                .addNewPort()
                .withPort(80)
                .withTargetPort(new IntOrString("http"))
                .endPort()
                .endSpec()
                .build();
    }

    private static ObjectMeta named(String name) {
        return new ObjectMetaBuilder().withName(name).withLabels(LABELS).build();
    }
}
