package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProviderSettingsTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void onlyAnotherServerReplacesAProvidersResources() {
        String kubeconfig = Scratch.read(stack.kubeconfig());
        Declared provider = stack.declare("cluster", "pulumi:providers:kubernetes", "{enableServerSideApply: false}")
                .set("kubeconfig", Json.of(kubeconfig));
        stack.group("app", configMap("settings", "{}")).option("provider", "'${cluster}'");
        assertThat(stack.upWithoutPreview().succeeded().output())
                .containsOnlyOnce("enableServerSideApply: false has no effect");
        assertThat(stack.state("app:" + stack.namespace() + "/settings").text("provider"))
                .contains("::cluster::");

        provider.set(
                "kubeconfig",
                Json.of(kubeconfig.replaceFirst("certificate-authority: \".*?\"", "insecure-skip-tls-verify: true")));
        assertThat(stack.preview().changes()).isEmpty();

        // The same cluster behind another address: the old provider's Delete runs in a process of its own.
        String uid = stack.live("configmap/settings", "metadata.uid");
        provider.set(
                "kubeconfig",
                Json.of(stack.cluster().kubeconfigFor(stack.cluster().server(), stack.namespace())));
        assertThat(stack.upWithoutPreview().succeeded().changes())
                .containsExactly("replace app:" + stack.namespace() + "/settings");
        assertThat(stack.live("configmap/settings", "metadata.uid")).isEqualTo(uid);
    }

    @Test
    void anAliasAcrossApiVersionsIsAnUpdate() {
        String scaler =
                "{apiVersion: autoscaling/%s, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: %d, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}";
        stack.declare("scaler", scaler.formatted("v1", 3));
        stack.given();

        stack.declare("scaler", scaler.formatted("v2", 4));

        assertThat(stack.up().changes()).containsExactly("update scaler");
        assertThat(Yaml.at(stack.state("scaler"), "outputs.__initialApiVersion"))
                .isEqualTo("autoscaling/v1");
    }

    @Test
    void anUnreachableClusterIsAnErrorUnlessASettingExcusesIt() {
        Declared settings = stack.declare("settings", configMap("settings", "{a: b}"));
        stack.given();
        String dead = "127.0.0.1:" + Scratch.freePort();
        Scratch.write(stack.kubeconfig(), stack.cluster().kubeconfigFor("https://" + dead, stack.namespace()));
        assertThat(stack.pulumi("refresh", "--yes", "--skip-preview").failed().output())
                .contains("cannot reach the API server at https://" + dead, "Failed to connect");

        settings.set("data.a", "c");
        stack.env("PULUMI_K8S_SKIP_UPDATE_UNREACHABLE", "true");
        assertThat(stack.upWithoutPreview().succeeded().changes()).isEmpty();

        stack.env("PULUMI_K8S_DELETE_UNREACHABLE", "true");
        assertThat(stack.destroy().output()).contains("only dropped from the stack");
        assertThat(stack.live("configmap/settings", "data.a")).isEqualTo("b");
    }

    @Test
    void renderingToADirectoryNeedsNoCluster() {
        Scratch.write(stack.kubeconfig(), "");
        stack.configure("renderYamlToDirectory", "out");
        Declared web = stack.declare("web", deployment("web"));
        stack.group("app", widgetDefinition("example.com"), widget("example.com", "one", "{}"));
        stack.given();
        Path file = stack.folder().resolve("out/1-manifest/apps_v1-deployment-default-web.yaml");
        assertThat(
                        Scratch.read(
                                stack.folder()
                                        .resolve(
                                                "out/0-crd/apiextensions.k8s.io_v1-customresourcedefinition-default-widgets.example.com.yaml")))
                .contains("x-kubernetes-preserve-unknown-fields: true");
        assertThat(stack.preview().changes()).isEmpty();

        web.set("spec.replicas", "3");
        stack.rename("web", "shop");
        stack.given();
        assertThat(Yaml.at(Yaml.parse(Scratch.read(file)), "spec.replicas")).isEqualTo("3");

        stack.destroy();
        assertThat(file.getParent()).isEmptyDirectory();

        stack.declare("one", configMap("api-config", "{}")).set("metadata.namespace", "shop");
        stack.declare("two", configMap("config", "{}")).set("metadata.namespace", "shop-api");
        assertThat(stack.tryPreview().failed().output())
                .contains("would both be written to out/1-manifest/v1-configmap-shop-api-config.yaml");
    }

    @Test
    void theStacksStrictModeBindsExplicitProviders() {
        stack.configure("strictMode", "true");
        stack.declare("cluster", "pulumi:providers:kubernetes", "{}")
                .set("kubeconfig", Json.of(stack.kubeconfig().toString()));

        assertThat(stack.tryPreview().failed().output()).contains("strictMode needs the provider setting context");
    }

    @Test
    void aCustomResourceWhoseDefinitionArrivesLateGetsItsDirectorysNamespace() {
        String fresh = stack.namespace() + "-fresh";
        stack.kubectl("create", "namespace", fresh);
        stack.write("app/kustomization.yaml", "resources: [one.yaml]\n");
        stack.write("app/one.yaml", "---\n" + widget(stack.apiGroup(), "one", "{}"));
        stack.directory("app", "app").set("namespace", fresh);

        Command.Running up = stack.start("up", "--yes", "--skip-preview", "--diff");
        // The plugin's next request waits for the definition, so that a slow machine cannot use up its patience.
        var defined = new AtomicBoolean();
        stack.proxy().misbehave(request -> {
            if (up.output().contains("Retrying: the cluster serves no kind Widget") && !defined.getAndSet(true)) {
                stack.kubectlWith(widgetDefinition(stack.apiGroup()), "create", "-f", "-");
                stack.kubectl("wait", "--for=condition=Established", "crd/widgets." + stack.apiGroup());
            }
            return new ApiProxy.Pass();
        });
        stack.finish(up).succeeded();

        assertThat(stack.kubectl(
                        "get",
                        "widgets." + stack.apiGroup(),
                        "--all-namespaces",
                        "--output=jsonpath={.items[*].metadata.namespace}"))
                .isEqualTo(fresh);
    }

    @Test
    void deletionPolicyUnfinishedJobsAndTheRequestLogWorkAsDocumented() {
        stack.configure("requestLog", "requests.log");
        stack.declare("web", deployment("web")).annotate("pulumi.com/deletionPropagationPolicy", "Orphan");
        stack.declare("task", job("task")).set("spec.suspend", "true").annotate("pulumi.com/replaceUnready", "true");
        stack.given();

        assertThat(stack.upWithoutPreview().succeeded().changes()).containsExactly("replace task");
        stack.destroy();

        assertThat(stack.kubectl("get", "replicasets", "--output=name")).contains("web-");
        assertThat(Scratch.read(stack.folder().resolve("requests.log")))
                .containsPattern("DELETE /apis/apps/v1/namespaces/.*/deployments/web 200 \\d+ms");
    }
}
