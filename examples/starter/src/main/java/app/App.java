package app;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kubessa.sdk.KubeResource;
import java.util.Map;

/** A Deployment, and a Service in front of it. */
public final class App {
    private static final String NAME = "web";
    private static final Map<String, String> LABELS = Map.of("app", NAME);

    private App() {}

    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    static void stack(Context ctx) {
        var image = ctx.config().get("image").orElse("nginx:1.27");

        new KubeResource<>(NAME, deployment(image));
        var service = new KubeResource<>(NAME, service());

        ctx.export("url", Output.format("http://%s.%s.svc", service.name(), service.namespace()));
    }

    private static Deployment deployment(String image) {
        var container = new ContainerBuilder().withName(NAME).withImage(image).build();
        return new DeploymentBuilder()
                .withMetadata(new ObjectMetaBuilder().withName(NAME).build())
                .withNewSpec()
                .withReplicas(2)
                .withNewSelector()
                .withMatchLabels(LABELS)
                .endSelector()
                .withNewTemplate()
                .withMetadata(new ObjectMetaBuilder().withLabels(LABELS).build())
                .withNewSpec()
                .withContainers(container)
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    private static Service service() {
        return new ServiceBuilder()
                .withMetadata(new ObjectMetaBuilder().withName(NAME).build())
                .withNewSpec()
                .withSelector(LABELS)
                .withPorts(new ServicePortBuilder().withPort(80).build())
                .endSpec()
                .build();
    }
}
