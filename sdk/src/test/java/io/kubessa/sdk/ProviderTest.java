package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.failure;
import static io.kubessa.sdk.Programs.resolved;
import static io.kubessa.sdk.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ProviderResource;
import com.pulumi.resources.ResourceArgs;
import io.fabric8.kubernetes.api.model.Namespace;
import io.grpc.Status;
import io.kubessa.common.SdkContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ProviderTest {
    private static final ConfigGroupArgs NOTHING = ConfigGroupArgs.builder().build();

    private final RecordingMocks engine = new RecordingMocks(new KubessaMocks());

    private static Provider provider(String name) {
        return new Provider(name, ProviderArgs.builder().build());
    }

    @Test
    void sendsOnlyWhatWasSetAndFlagsAsStrings() {
        run(
                engine,
                ctx -> new Provider(
                        "east",
                        ProviderArgs.builder()
                                .context("east")
                                .enablePatchForce(true)
                                .drift(ProviderArgs.Drift.REPORT)
                                .manualManagers("kubectl*", "k9s")
                                .build()));

        assertThat(engine.resource("east").inputs)
                .isEqualTo(Map.of(
                        "context",
                        "east",
                        "enablePatchForce",
                        "true",
                        "drift",
                        "report",
                        "manualManagers",
                        "kubectl*,k9s"));
    }

    @Test
    void groupsOfSettingsTravelAsJsonText() {
        run(
                engine,
                ctx -> new Provider(
                        "east",
                        ProviderArgs.builder()
                                .deleteContentsOf("preview-*", "scratch")
                                .kubeClientSettings(KubeClientSettings.builder()
                                        .qps(2.5)
                                        .timeout(Duration.ofMillis(1500))
                                        .build())
                                .helmReleaseSettings(HelmReleaseSettings.builder()
                                        .driver("configmap")
                                        .build())
                                .build()));

        assertThat(engine.resource("east").inputs)
                .isEqualTo(Map.of(
                        "deleteContentsOf", "preview-*,scratch",
                        "kubeClientSettings", "{\"qps\":2.5,\"timeout\":2}",
                        "helmReleaseSettings", "{\"driver\":\"configmap\"}"));
    }

    @Test
    void theTextOfAKubeconfigIsSecretButItsPathIsNot() {
        assertThat(resolved(ProviderArgs.builder()
                                .kubeconfig("kind: Config\nusers: []")
                                .build()
                                .kubeconfig)
                        .secret())
                .isTrue();
        assertThat(resolved(ProviderArgs.builder()
                                .kubeconfig("users: [{user: {token: t}}]")
                                .build()
                                .kubeconfig)
                        .secret())
                .isTrue();
        assertThat(resolved(ProviderArgs.builder().kubeconfig("/etc/kubeconfig").build().kubeconfig)
                        .secret())
                .isFalse();
    }

    @Test
    void everyWayOfGivingAProviderEndsUpInProviders() {
        var found = new ArrayList<List<ProviderResource>>();
        run(engine, ctx -> {
            var east = provider("east");
            var parent = new ComponentResource(
                    "test:index:App",
                    "app",
                    ComponentResourceOptions.builder().provider(east).build());
            for (var options : List.of(
                    ComponentResourceOptions.builder().provider(east),
                    ComponentResourceOptions.builder().providers(east),
                    ComponentResourceOptions.builder().provider(east).providers(east),
                    ComponentResourceOptions.builder().parent(parent))) {
                found.add(new GroupInputs(SdkContract.CONFIG_GROUP, "group", NOTHING, options.build())
                        .options.getProviders());
            }
        });

        assertThat(found)
                .hasSize(4)
                .allSatisfy(providers -> assertThat(providers)
                        .extracting(ProviderResource::pulumiResourceName)
                        .containsExactly("east"));
    }

    @Test
    void refusesAProviderThatCannotBeMeant() {
        assertThat(failure(
                        engine,
                        ctx -> new ConfigGroup(
                                "app",
                                NOTHING,
                                ComponentResourceOptions.builder()
                                        .provider(new ProviderResource("aws", "cloud", ResourceArgs.Empty, null))
                                        .build())))
                .startsWith("ConfigGroup \"app\": its provider \"cloud\" is not a Kubernetes provider");
        assertThat(failure(
                        engine,
                        ctx -> new ConfigGroup(
                                "app",
                                NOTHING,
                                ComponentResourceOptions.builder()
                                        .provider(provider("east"))
                                        .providers(provider("west"))
                                        .build())))
                .contains("name different providers");
    }

    @Test
    void asksEachPluginOnceWhoItIs() {
        run(engine, ctx -> {
            var east =
                    CustomResourceOptions.builder().provider(provider("east")).build();
            for (var name : List.of("a", "b")) {
                new KubeResource<>(name, new Namespace());
                new KubeResource<>(name + "-east", new Namespace(), east);
            }
        });

        assertThat(engine.invokes)
                .extracting(invoke -> invoke.provider.endsWith("::east"))
                .containsExactlyInAnyOrder(true, false);
    }

    @Test
    void registersNothingOnTheOfficialPlugin() {
        engine.answering(CompletableFuture.failedFuture(Status.UNKNOWN
                .withDescription("invocation of kubernetes:kubessa:info returned an error: unknown Invoke type")
                .asRuntimeException()));

        var error = failure(engine, ctx -> {
            ctx.export("name", new KubeResource<>("shop", new Namespace()).name());
            new ConfigFile(
                    "app", ConfigFileArgs.builder().file(Output.of("app.yaml")).build());
        });

        assertThat(error).contains("official kubernetes plugin", "`kubessa enable`");
        assertThat(engine.resources).isEmpty();
    }
}
