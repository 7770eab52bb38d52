package io.kubessa.e2e.sdk;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import com.pulumi.kubernetes.core.v1.ServiceAccountArgs;
import com.pulumi.kubernetes.meta.v1.inputs.ObjectMetaArgs;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.kubessa.sdk.ConfigFile;
import io.kubessa.sdk.ConfigFileArgs;
import io.kubessa.sdk.ConfigGroup;
import io.kubessa.sdk.ConfigGroupArgs;
import io.kubessa.sdk.Directory;
import io.kubessa.sdk.DirectoryArgs;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import io.kubessa.sdk.Provider;
import io.kubessa.sdk.ProviderArgs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sends objects to a second cluster in every way that Pulumi offers, with the official SDK in the same program. */
public final class ProvidersProgram {
    static final String PASSWORD = "secret-behind-an-unknown-provider";

    private ProvidersProgram() {}

    public static void main(String[] args) throws IOException {
        var kubeconfig = Files.readString(Path.of("other.kubeconfig"));
        Pulumi.run(ctx -> {
            var other = new Provider(
                    "other", ProviderArgs.builder().kubeconfig(kubeconfig).build());
            everyWayToGiveAProvider(other);
            copiesOfOneDirectory(ctx, other);
            besideTheOfficialSdk(other);
            unknownConfiguration(ctx);
        });
    }

    private static void everyWayToGiveAProvider(Provider other) {
        var parent = new ComponentResource(
                "test:index:Parent",
                "parent",
                ComponentResourceOptions.builder().provider(other).build());
        new ConfigGroup(
                "provider",
                account("by-provider"),
                ComponentResourceOptions.builder().provider(other).build());
        new ConfigGroup(
                "providers",
                account("by-providers"),
                ComponentResourceOptions.builder().providers(other).build());
        new ConfigGroup(
                "inherited",
                account("by-parent"),
                ComponentResourceOptions.builder().parent(parent).build());
        new KubeResource<>(
                "single",
                named("single-by-parent"),
                CustomResourceOptions.builder().parent(parent).build());
    }

    private static void copiesOfOneDirectory(Context ctx, Provider other) {
        new Directory("here", DirectoryArgs.builder().directory("app").build());
        new Directory(
                "there",
                DirectoryArgs.builder().directory("app").build(),
                ComponentResourceOptions.builder().provider(other).build());
        new Directory(
                "moved",
                DirectoryArgs.builder()
                        .directory("app")
                        .transform(object -> object.set("metadata.namespace", "kube-public"))
                        .build(),
                ComponentResourceOptions.builder().provider(other).build());
        var crd = new ConfigFile(
                "crd",
                ConfigFileArgs.builder().file("crd.yaml").build(),
                ComponentResourceOptions.builder().provider(other).build());
        ctx.export(
                "crd",
                crd.get("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "gadgets.example.com")
                        .name());
    }

    private static void besideTheOfficialSdk(Provider other) {
        new com.pulumi.kubernetes.core.v1.ServiceAccount(
                "official",
                ServiceAccountArgs.builder()
                        .metadata(ObjectMetaArgs.builder()
                                .name("official-on-ours")
                                .build())
                        .build(),
                CustomResourceOptions.builder().provider(other).build());
        var official = new com.pulumi.kubernetes.Provider(
                "official-provider",
                com.pulumi.kubernetes.ProviderArgs.builder()
                        .kubeconfig("other.kubeconfig")
                        .build());
        new KubeResource<>(
                "ours",
                named("ours-on-official"),
                CustomResourceOptions.builder().provider(official).build());
        new ConfigGroup(
                "group",
                account("group-on-official"),
                ComponentResourceOptions.builder().provider(official).build());
    }

    /** In the first preview, this provider's namespace does not exist and has no name. */
    private static void unknownConfiguration(Context ctx) {
        Output<String> namespace = new KubeResource<>("generated", new Namespace()).name();
        var late =
                new Provider("late", ProviderArgs.builder().namespace(namespace).build());
        var options = ComponentResourceOptions.builder().provider(late).build();
        var secret = Manifest.of(new Secret()).set("stringData.password", PASSWORD);
        var single = new KubeResource<>(
                "late-single",
                secret,
                CustomResourceOptions.builder().provider(late).build());
        new ConfigGroup(
                "late-objs",
                ConfigGroupArgs.builder()
                        .objs(secret.set("metadata.name", "plain"))
                        .build(),
                options);
        var group = new ConfigGroup(
                "late-lambda",
                ConfigGroupArgs.builder()
                        .objs(secret.set("metadata.name", "transformed"))
                        .transform(object -> object.set("metadata.labels.seen", "yes"))
                        .build(),
                options);
        var app = new Directory(
                "late-app",
                DirectoryArgs.builder()
                        .directory("app")
                        .transform(object -> object.set("metadata.labels.seen", "yes"))
                        .build(),
                options);
        var child = group.get(Secret.class, "transformed");
        new KubeResource<>(
                "after-late",
                new ServiceAccount(),
                CustomResourceOptions.builder().dependsOn(child, app).build());
        ctx.export("lateNamespace", child.namespace());
        ctx.export("lateType", single.live().applyValue(Secret::getType));
    }

    private static ConfigGroupArgs account(String name) {
        return ConfigGroupArgs.builder().objs(named(name)).build();
    }

    private static Manifest<ServiceAccount> named(String name) {
        return Manifest.of(new ServiceAccount()).set("metadata.name", name);
    }
}
