package io.kubessa.sdk.guide;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Context;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestResult;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kubessa.sdk.KubessaMocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GuideTest {
    private static final Path SOURCES = Path.of("src/test/java/io/kubessa/sdk/guide");

    private final KubessaMocks cluster = new KubessaMocks().source("manifests/app", """
            {apiVersion: v1, kind: Namespace, metadata: {name: web}}
            ---
            {apiVersion: v1, kind: Service, metadata: {namespace: web, name: frontend}}
            """);

    @AfterEach
    void endTheDeployment() {
        PulumiTest.cleanup();
    }

    @Test
    void everyObjectHasATeamAndTheFrontendHasThreeReplicas() {
        var mocks = new KubessaMocks()
                .source("manifests/app", """
                    {apiVersion: apps/v1, kind: Deployment, metadata: {namespace: web, name: frontend}, spec: {}}
                    ---
                    {apiVersion: v1, kind: Service, metadata: {namespace: web, name: frontend}, spec: {}}
                    """)
                .onDeploy(Service.class, service -> service.getSpec().setClusterIP("10.0.0.7"));

        var result = mocks.stack("production").secret("password", "test").run(Shop::stack);

        assertThat(mocks.deployed())
                .allMatch(object -> object.getMetadata().getLabels().containsKey("team"));
        assertThat(mocks.deployed(Deployment.class).get(0).getSpec().getReplicas())
                .isEqualTo(3);
        assertThat(PulumiTest.extractValue(result.output("address"))).isEqualTo("10.0.0.7");
    }

    @Test
    void everyJavaBlockOfTheGuideIsCompiledHere() throws IOException {
        var compiled = squeeze(
                Files.readString(SOURCES.resolve("Shop.java")) + Files.readString(SOURCES.resolve("GuideTest.java")));

        var blocks = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(Path.of("../docs/java-sdk.md")))
                .results()
                .map(block -> block.group(1));

        assertThat(blocks).isNotEmpty().allMatch(block -> compiled.contains(squeeze(block)), "is in Shop or GuideTest");
    }

    @Test
    void declaresPatchesAndReadsObjects() {
        cluster.onDeploy(ConfigMap.class, map -> map.getMetadata().setUid("1234"))
                .existing(new ServiceBuilder()
                        .withNewMetadata()
                        .withNamespace("kube-system")
                        .withName("kube-dns")
                        .endMetadata()
                        .withNewSpec()
                        .withClusterIP("10.0.0.10")
                        .endSpec()
                        .build());

        var result = run(Shop::objects);

        assertThat(PulumiTest.extractValue(result.output("uid"))).isEqualTo("1234");
        assertThat(PulumiTest.extractValue(result.output("dns"))).isEqualTo("10.0.0.10");
        assertThat(cluster.deployed(Secret.class)).singleElement().satisfies(secret -> {
            assertThat(secret.getMetadata().getNamespace()).isEqualTo("shop");
            assertThat(secret.getStringData()).containsEntry("url", "postgres://shop:hunter2@db");
        });
    }

    @Test
    void editsRestartsAndRenamesWorkloads() {
        var deployment = new DeploymentBuilder()
                .withNewSpec()
                .withNewTemplate()
                .withNewSpec()
                .addNewContainer()
                .withName("app")
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();

        run(ctx -> Shop.workloads(deployment));

        var deployed = cluster.deployed(Deployment.class);
        assertThat(deployed)
                .extracting(it -> it.getMetadata().getName())
                .containsExactly("edited", "storefront", "web");
        assertThat(deployed.get(0).getMetadata().getAnnotations()).containsEntry("example.com/database", "db");
        assertThat(deployed.get(2).getSpec().getTemplate().getMetadata().getAnnotations())
                .containsKey("kubessa.io/checksum");
    }

    @Test
    void deploysAClassWithItsCrd() {
        run(ctx -> Shop.queues());

        assertThat(cluster.deployed())
                .extracting(HasMetadata::getKind)
                .containsExactly("Queue", "CustomResourceDefinition");
    }

    @Test
    void deploysAReleaseAndAChart() {
        cluster.source(
                "./charts/wiki",
                "{apiVersion: v1, kind: Service, metadata: {name: wiki}, spec: {clusterIP: 10.0.0.8}}");

        var result = run(Shop::helm);

        assertThat(PulumiTest.extractValue(result.output("revision"))).isEqualTo(1);
        assertThat(PulumiTest.extractValue(result.output("address"))).isEqualTo("10.0.0.8");
    }

    @Test
    void deploysACopyForEachTenant() {
        run(ctx -> Shop.tenants());

        assertThat(cluster.deployed(Namespace.class))
                .extracting(it -> it.getMetadata().getName())
                .containsExactly("blue", "red");
        assertThat(cluster.deployed(Service.class))
                .extracting(it -> it.getMetadata().getNamespace())
                .containsExactly("blue", "red");
    }

    @Test
    void deploysACopyToEachCluster() {
        run(ctx -> Shop.clusters());

        assertThat(cluster.deployed(Service.class)).hasSize(2);
    }

    private TestResult run(Consumer<Context> program) {
        return PulumiTest.withMocks(cluster).runTest(program).throwOnError();
    }

    /** The formatter breaks lines where the guide does not. */
    private static String squeeze(String code) {
        return code.replaceAll("\\s", "");
    }
}
