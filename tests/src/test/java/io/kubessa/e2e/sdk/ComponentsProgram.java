package io.kubessa.e2e.sdk;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.sdk.ConfigFile;
import io.kubessa.sdk.ConfigFileArgs;
import io.kubessa.sdk.ConfigGroup;
import io.kubessa.sdk.ConfigGroupArgs;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import io.kubessa.sdk.ObjectGroupArgs;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** The three components. The setting {@code lambdas} is none, idle (they change nothing), busy, or rescaled. */
public final class ComponentsProgram {
    static final String IN_OBJS = "secret-in-objs";
    static final String IN_YAML = "secret-in-yaml";
    static final String FROM_LAMBDA = "secret-from-lambda";

    private ComponentsProgram() {}

    public static void main(String[] args) {
        Pulumi.run(ComponentsProgram::stack);
    }

    private static void stack(Context ctx) {
        var lambdas = ctx.config().require("lambdas");
        var appArgs =
                DirectoryArgs.builder().directory(ctx.config().get("directory").orElse("app"));
        var crdArgs = ConfigFileArgs.builder().file("crd.yaml");
        var groupArgs = ConfigGroupArgs.builder()
                .files("extra/*.yaml")
                .yaml(Output.ofSecret("{apiVersion: v1, kind: ConfigMap, metadata: {name: hidden}, data: {key: %s}}"
                        .formatted(IN_YAML)));
        if (!lambdas.equals("none")) {
            addIdle(appArgs);
            addIdle(crdArgs);
            addIdle(groupArgs);
        }
        if (lambdas.equals("busy") || lambdas.equals("rescaled")) {
            addBusy(appArgs, lambdas.equals("rescaled"));
        }

        var app = new Directory("app", appArgs.build());
        var web = app.get(Service.class, ctx.config().require("namespace"), "web");
        var address = web.live().applyValue(live -> live.getSpec().getClusterIP());
        ctx.export("address", address);
        ctx.export("secret", app.get(Secret.class, "db").live().applyValue(Secret::getData));

        var crd = new ConfigFile("crd", crdArgs.build())
                .get(CustomResourceDefinition.class, "gadgets." + ctx.config().require("group"));
        ctx.export(
                "crdKind",
                crd.live().applyValue(live -> live.getSpec().getNames().getKind()));

        new ConfigGroup(
                "group",
                groupArgs
                        .objs(Manifest.of(new ConfigMap())
                                .set("metadata.name", "mixed")
                                .set(
                                        "data",
                                        Map.of(
                                                "plain",
                                                "in-the-clear",
                                                "address",
                                                address,
                                                "key",
                                                Output.ofSecret(IN_OBJS))))
                        .build());

        new KubeResource<>(
                "after-child",
                new ServiceAccount(),
                CustomResourceOptions.builder().dependsOn(web).build());
        new KubeResource<>(
                "after-all",
                Manifest.of(new ServiceAccount()).set("metadata.name", "after-all"),
                CustomResourceOptions.builder().dependsOn(app).build());
    }

    private static void addIdle(ObjectGroupArgs.Builder<?> args) {
        args.transform(object -> {});
        args.transform(Deployment.class, deployment -> {});
        args.transform(Secret.class, secret -> {});
        args.transform(ConfigMap.class, map -> {});
        args.transform(CustomResourceDefinition.class, crd -> {});
    }

    private static void addBusy(DirectoryArgs.Builder args, boolean rescaled) {
        var password = new AtomicReference<String>();
        // Kustomize puts Secrets before Deployments.
        args.transform(
                Secret.class, secret -> password.set(secret.getStringData().get("password")));
        args.transform(Deployment.class, (deployment, object) -> {
                    deployment
                            .getSpec()
                            .getTemplate()
                            .getSpec()
                            .getContainers()
                            .get(0)
                            .setImage("web:2");
                    deployment.getSpec().setReplicas(rescaled ? 4 : 1);
                    object.set(
                                    "spec.template.spec.containers[0].env[0]",
                                    Map.of("name", "KEY", "value", Output.ofSecret(FROM_LAMBDA)))
                            .set(
                                    "spec.template.spec.containers[0].env[1]",
                                    Map.of("name", "URL", "value", "db://me:" + password.get()))
                            .ignoreChanges("spec.replicas");
                })
                .transform(Pod.class, (pod, object) -> object.drop())
                .transform(Secret.class, (secret, object) -> object.retainOnDelete(true))
                .transform(Service.class, (service, object) -> object.protect(true));
    }
}
