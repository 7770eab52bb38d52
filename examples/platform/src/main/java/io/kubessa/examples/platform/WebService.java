package io.kubessa.examples.platform;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.Resource;
import io.fabric8.certmanager.api.model.v1.Certificate;
import io.fabric8.certmanager.api.model.v1.CertificateBuilder;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscalerBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.IngressBuilder;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import io.kubessa.sdk.Refs;
import java.util.List;
import java.util.Map;

/** A service that is reached over HTTPS, scales with its load, and migrates its database before each rollout. */
final class WebService extends ComponentResource {
    private static final int PORT = 80;

    /**
     * What a team says of its service.
     *
     * @param migration the command that runs, in the service's image, before new pods start
     * @param settings environment variables
     * @param secrets environment variables that are kept in a Secret
     */
    record Args(
            String team,
            Output<String> namespace,
            String image,
            List<String> migration,
            String host,
            Replicas replicas,
            Map<String, String> settings,
            Map<String, Output<String>> secrets) {}

    record Replicas(int min, int max) {}

    private final String name;
    private final Args args;
    private final KubeResource<ConfigMap> settings;
    private final KubeResource<Secret> secrets;

    WebService(String name, Args args, AddOns addOns, ComponentResourceOptions options) {
        super("platform:index:WebService", name, options);
        this.name = name;
        this.args = args;

        settings = child(Manifest.build(this::settings));
        secrets = child(Manifest.build(this::secrets));
        var migration = child(Manifest.build(this::migration));
        var deployment = child(Manifest.build(this::deployment).restartOnChange(settings, secrets), migration);
        child(Manifest.build(refs -> autoscaler(refs, deployment)));
        var service = child(Manifest.build(this::service));
        var certificate = child(Manifest.build(refs -> certificate(refs, addOns)));
        // The example's gateway gives an Ingress no address. With a real one, drop skipAwait.
        child(Manifest.build(refs -> ingress(refs, addOns, service)).skipAwait(), certificate);
    }

    String url() {
        return "https://" + args.host();
    }

    private <T extends HasMetadata> KubeResource<T> child(Manifest<T> manifest, Resource... after) {
        return new KubeResource<>(
                name,
                manifest,
                CustomResourceOptions.builder().parent(this).dependsOn(after).build());
    }

    private ObjectMeta metadata(Refs refs) {
        return new ObjectMetaBuilder()
                .withNamespace(refs.of(args.namespace()))
                .withName(name)
                .addToLabels(Platform.TEAM_LABEL, args.team())
                .build();
    }

    private ConfigMap settings(Refs refs) {
        return new ConfigMapBuilder()
                .withMetadata(metadata(refs))
                .withData(args.settings())
                .build();
    }

    private Secret secrets(Refs refs) {
        var secret = new SecretBuilder().withMetadata(metadata(refs));
        args.secrets().forEach((key, value) -> secret.addToStringData(key, refs.of(value)));
        return secret.build();
    }

    private ContainerBuilder container(Refs refs) {
        return new ContainerBuilder()
                .withName(name)
                .withImage(args.image())
                .addNewEnvFrom()
                .withNewConfigMapRef(refs.of(settings.name()), false)
                .endEnvFrom()
                .addNewEnvFrom()
                .withNewSecretRef(refs.of(secrets.name()), false)
                .endEnvFrom()
                .withNewResources()
                .addToRequests("cpu", new Quantity("100m"))
                .endResources();
    }

    /** A Job cannot be changed, so a new image replaces it, and it runs again. */
    private Job migration(Refs refs) {
        return new JobBuilder()
                .withMetadata(metadata(refs))
                .withNewSpec()
                .withNewTemplate()
                .withNewSpec()
                .withRestartPolicy("Never")
                .withContainers(container(refs).withCommand(args.migration()).build())
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    /** It has no replicas, since those are the autoscaler's. */
    private Deployment deployment(Refs refs) {
        return new DeploymentBuilder()
                .withMetadata(metadata(refs))
                .withNewSpec()
                .withNewSelector()
                .withMatchLabels(podLabels())
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(podLabels())
                .endMetadata()
                .withNewSpec()
                .withContainers(container(refs).build())
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    private HorizontalPodAutoscaler autoscaler(Refs refs, KubeResource<Deployment> deployment) {
        return new HorizontalPodAutoscalerBuilder()
                .withMetadata(metadata(refs))
                .withNewSpec()
                .withNewScaleTargetRef("apps/v1", "Deployment", refs.of(deployment.name()))
                .withMinReplicas(args.replicas().min())
                .withMaxReplicas(args.replicas().max())
                .endSpec()
                .build();
    }

    private Service service(Refs refs) {
        return new ServiceBuilder()
                .withMetadata(metadata(refs))
                .withNewSpec()
                .withSelector(podLabels())
                .addNewPort()
                .withPort(PORT)
                .endPort()
                .endSpec()
                .build();
    }

    private Certificate certificate(Refs refs, AddOns addOns) {
        return new CertificateBuilder()
                .withMetadata(metadata(refs))
                .withNewSpec()
                .withDnsNames(args.host())
                .withSecretName(tlsSecret())
                .withNewIssuerRef("cert-manager.io", "ClusterIssuer", refs.of(addOns.issuer()))
                .endSpec()
                .build();
    }

    private Ingress ingress(Refs refs, AddOns addOns, KubeResource<Service> service) {
        return new IngressBuilder()
                .withMetadata(metadata(refs))
                .withNewSpec()
                .withIngressClassName(refs.of(addOns.ingressClass()))
                .addNewTl()
                .withHosts(args.host())
                .withSecretName(tlsSecret())
                .endTl()
                .addNewRule()
                .withHost(args.host())
                .withNewHttp()
                .addNewPath()
                .withPath("/")
                .withPathType("Prefix")
                .withNewBackend()
                .withNewService()
                .withName(refs.of(service.name()))
                .withNewPort()
                .withNumber(PORT)
                .endPort()
                .endService()
                .endBackend()
                .endPath()
                .endHttp()
                .endRule()
                .endSpec()
                .build();
    }

    private Map<String, String> podLabels() {
        return Map.of("app.kubernetes.io/name", name);
    }

    private String tlsSecret() {
        return name + "-tls";
    }
}
