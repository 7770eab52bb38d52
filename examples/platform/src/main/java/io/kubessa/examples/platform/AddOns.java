package io.kubessa.examples.platform;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import io.fabric8.certmanager.api.model.v1.ClusterIssuer;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.IngressClass;
import io.kubessa.sdk.Chart;
import io.kubessa.sdk.ChartArgs;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import io.kubessa.sdk.RenderedObject;

/** What every service relies on: certificates from a Kustomize directory, and a gateway from a Helm chart. */
final class AddOns extends ComponentResource {
    private record GatewayValues(int replicas, ResourceRequirements resources) {}

    private final Output<String> issuer;
    private final Output<String> ingressClass;

    AddOns(String name, Output<String> namespace, int gatewayReplicas) {
        super("platform:index:AddOns", name);
        var asChild = ComponentResourceOptions.builder().parent(this).build();

        var certificates = new Directory(
                "certificates",
                DirectoryArgs.builder()
                        .directory("addons/certificates")
                        .transform(AddOns::label)
                        .build(),
                asChild);

        var resources = new ResourceRequirementsBuilder()
                .addToRequests("cpu", new Quantity("100m"))
                .build();
        var gateway = new Chart(
                "gateway",
                ChartArgs.builder()
                        .chart("./addons/gateway")
                        .namespace(namespace)
                        .values(new GatewayValues(gatewayReplicas, resources))
                        .transform(AddOns::label)
                        .transformPodSpecs(pod -> pod.setPriorityClassName("system-cluster-critical"))
                        .build(),
                asChild);

        issuer = certificates.get(ClusterIssuer.class, "internal").name();
        ingressClass = gateway.get(IngressClass.class, "gateway").name();
    }

    /** Whatever uses this name waits for the issuer, and so for the kinds that come with it. */
    Output<String> issuer() {
        return issuer;
    }

    Output<String> ingressClass() {
        return ingressClass;
    }

    private static void label(RenderedObject object) {
        object.label(Platform.TEAM_LABEL, "platform");
    }
}
