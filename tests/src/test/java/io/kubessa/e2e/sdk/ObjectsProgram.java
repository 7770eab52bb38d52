package io.kubessa.e2e.sdk;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Alias;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kubessa.sdk.ConfigGroup;
import io.kubessa.sdk.ConfigGroupArgs;
import io.kubessa.sdk.KubePatch;
import io.kubessa.sdk.KubeResource;
import io.kubessa.sdk.Manifest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Single objects of every sort. The setting {@code step} takes it through its revisions. */
public final class ObjectsProgram {
    static final String PASSWORD = "correct-horse-battery";

    private ObjectsProgram() {}

    public static void main(String[] args) {
        Pulumi.run(ctx -> {
            int step = ctx.config().getInteger("step").orElse(1);
            values(ctx, step);
            customResources(ctx, step);
            references(ctx, step);
            renames(ctx, step);
            othersObjects(ctx);
            options(ctx, step);
        });
    }

    private static void values(Context ctx, int step) {
        var service = new KubeResource<>(
                "web",
                named(
                                "web",
                                new ServiceBuilder()
                                        .withNewSpec()
                                        .addNewPort()
                                        .withName("a")
                                        .withPort(80)
                                        .withTargetPort(new IntOrString(8080))
                                        .endPort()
                                        .addNewPort()
                                        .withName("b")
                                        .withPort(81)
                                        .withTargetPort(new IntOrString("admin"))
                                        .endPort()
                                        .endSpec()
                                        .build())
                        .skipAwait());
        var address = service.live().applyValue(live -> live.getSpec().getClusterIP());
        ctx.export("address", address);
        ctx.export(
                "targetPort",
                service.live()
                        .applyValue(live ->
                                live.getSpec().getPorts().get(0).getTargetPort().getIntVal()));

        new KubeResource<>(
                "mixed",
                named("mixed", new ConfigMap())
                        .set("data.plain", "in-the-clear")
                        .set("data.service", service.name())
                        .set("data.address", address)
                        .set("data.password", Output.ofSecret(PASSWORD)));

        var secret = new KubeResource<>("db", Manifest.of(new Secret()).set("stringData.password", PASSWORD));
        ctx.export("secretName", secret.name());
        ctx.export("secretData", secret.live().applyValue(Secret::getData));

        new KubeResource<>(
                "ignoring",
                named("ignoring", new ServiceAccount()).set("metadata.labels.step", "step-" + step),
                CustomResourceOptions.builder()
                        .ignoreChanges("metadata.labels.step")
                        .build());
    }

    private static void customResources(Context ctx, int step) {
        var group = ctx.config().require("group");
        var crd = new KubeResource<>("gadgets", Manifest.yaml(DeepCrd.yaml(group)));
        var gadget = new KubeResource<>(
                "gadget",
                Manifest.of(Map.of(
                                "apiVersion",
                                group + "/v1",
                                "kind",
                                "Gadget",
                                "wiring",
                                Map.of("volts", step == 1 ? 230 : 110)))
                        .set("metadata", Map.of("name", "gadget"))
                        .set("spec.nothing", null)
                        .set("spec.none", List.of())
                        .set("spec.bytes", 1L << 53),
                CustomResourceOptions.builder()
                        .dependsOn(crd)
                        .ignoreChanges("wiring.volts")
                        .build());
        ctx.export("gadgetBytes", gadget.live().applyValue(live -> String.valueOf(live.<Object>get("spec", "bytes"))));
        ctx.export("crdKind", crd.live().applyValue(live -> live.<String>get("spec", "names", "kind")));
    }

    private static void references(Context ctx, int step) {
        var code = new KubeResource<>("code", named("code", new ConfigMap()).set("data.__init__", "pass"));
        ctx.export("init", code.live().applyValue(live -> live.getData().get("__init__")));
        var login = new KubeResource<>(
                "login",
                named("login", new Secret()).set("stringData.password", Output.ofSecret(PASSWORD + Math.min(step, 2))));
        var account = new KubeResource<>("account", new ServiceAccount());
        var labels = Map.of("app", "api");
        new KubeResource<>(
                "api",
                Manifest.build(refs -> new DeploymentBuilder()
                                .withNewMetadata()
                                .withName("api")
                                .endMetadata()
                                .withNewSpec()
                                .withReplicas(0)
                                .withNewSelector()
                                .withMatchLabels(labels)
                                .endSelector()
                                .withNewTemplate()
                                .withNewMetadata()
                                .withLabels(labels)
                                .endMetadata()
                                .withNewSpec()
                                .addNewContainer()
                                .withName("api")
                                .withImage("api:1")
                                .addNewEnv()
                                .withName("LOGIN")
                                .withValue(refs.of(login.name()))
                                .endEnv()
                                .addNewEnv()
                                .withName("ACCOUNT")
                                .withValue(refs.of(account.name()).substring(2).toUpperCase(Locale.ROOT))
                                .endEnv()
                                .addNewEnv()
                                .withName("URL")
                                .withValue("db://shop:" + refs.of(Output.ofSecret(PASSWORD)))
                                .endEnv()
                                .endContainer()
                                .endSpec()
                                .endTemplate()
                                .endSpec()
                                .build())
                        .restartOnChange(code, login));
        ctx.export("account", account.name());
    }

    private static void renames(Context ctx, int step) {
        String now = step == 1 ? "old" : "new";
        var aliased = new KubeResource<>(
                now + "-aliased",
                new ServiceAccount(),
                CustomResourceOptions.builder()
                        .aliases(Alias.builder().name("old-aliased").build())
                        .build());
        new KubeResource<>(now + "-named", named("renamed", new ServiceAccount()));
        var generated = new KubeResource<>(now + "-generated", new ServiceAccount());
        new ConfigGroup(
                now + "-group",
                ConfigGroupArgs.builder()
                        .objs(named("grouped", new ServiceAccount()))
                        .build(),
                ComponentResourceOptions.builder()
                        .aliases(Alias.builder().name("old-group").build())
                        .build());
        ctx.export("aliased", aliased.name());
        ctx.export("generated", generated.name());
    }

    private static void othersObjects(Context ctx) {
        new KubePatch<>(
                "theirs",
                named("theirs", new ConfigMap()).set("data.contested", "ours").force());
        new KubeResource<>(
                "orphan",
                named("orphan", new ServiceAccount())
                        .set("metadata.labels.adopted", "yes")
                        .adopt());

        var read = KubeResource.get("read", ConfigMap.class, ctx.config().require("namespace") + "/theirs");
        ctx.export("read", read.live().applyValue(live -> live.getData().get("kept")));
        var generated = new KubeResource<>("generated", new ServiceAccount());
        var later = KubeResource.get("later", "v1", "ServiceAccount", generated.id(), null);
        ctx.export(
                "readLater", later.live().applyValue(live -> live.getMetadata().getName()));
    }

    private static void options(Context ctx, int step) {
        var container = new ContainerBuilder()
                .withName("main")
                .withImage("app:1")
                .withNewResources()
                .addToRequests("cpu", new Quantity("0.5"))
                .endResources()
                .build();
        var pod = new KubeResource<>(
                "pod",
                named("pod", new Pod())
                        .set("spec.containers[0]", container)
                        .set("spec.activeDeadlineSeconds", 100_000L)
                        .waitForCondition("Ready")
                        .waitForValue("status.phase", "Running"));
        ctx.export("phase", pod.live().applyValue(live -> live.getStatus().getPhase()));

        // Nothing here provisions volumes, so the claim never becomes ready.
        new KubeResource<>(
                "claim",
                named("claim", new PersistentVolumeClaim())
                        .set("spec.accessModes", List.of(step == 1 ? "ReadWriteOnce" : "ReadWriteMany"))
                        .set("spec.resources.requests.storage", new Quantity("1Gi"))
                        .skipAwait()
                        .allowReplace());

        if (step == 3) {
            new KubeResource<>(
                    "late",
                    named("late", new ConfigMap()).waitForCondition("Blessed").timeout(Duration.ofSeconds(1)));
        }
    }

    private static <T extends HasMetadata> Manifest<T> named(String name, T object) {
        return Manifest.of(object).set("metadata.name", name);
    }
}
