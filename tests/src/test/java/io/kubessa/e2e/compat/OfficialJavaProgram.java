package io.kubessa.e2e.compat;

import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import com.pulumi.kubernetes.core.v1.ConfigMap;
import com.pulumi.kubernetes.core.v1.ConfigMapArgs;
import com.pulumi.kubernetes.core.v1.Secret;
import com.pulumi.kubernetes.core.v1.SecretArgs;
import com.pulumi.kubernetes.core.v1.Service;
import com.pulumi.kubernetes.core.v1.ServiceArgs;
import com.pulumi.kubernetes.core.v1.inputs.ServicePortArgs;
import com.pulumi.kubernetes.core.v1.inputs.ServiceSpecArgs;
import java.util.Map;

/** A program that knows only the official Java SDK. */
public final class OfficialJavaProgram {
    private OfficialJavaProgram() {}

    public static void main(String[] arguments) {
        Pulumi.run(context -> {
            var service = new Service(
                    "front",
                    ServiceArgs.builder()
                            .spec(ServiceSpecArgs.builder()
                                    .ports(ServicePortArgs.builder().port(80).build())
                                    .build())
                            .build());
            Output<String> address =
                    service.spec().applyValue(spec -> spec.clusterIP().orElseThrow());
            new ConfigMap(
                    "address",
                    ConfigMapArgs.builder()
                            .data(address.applyValue(ip -> Map.of("ip", ip)))
                            .build());
            new Secret(
                    "login",
                    SecretArgs.builder()
                            .stringData(Map.of("password", System.getenv("PASSWORD")))
                            .build());
            context.export(
                    "name",
                    service.metadata().applyValue(metadata -> metadata.name().orElseThrow()));
        });
    }
}
