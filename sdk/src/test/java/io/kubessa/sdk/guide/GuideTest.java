package io.kubessa.sdk.guide;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Context;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestResult;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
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
    void runsThreeReplicasAndExportsTheAddress() {
        var mocks = new KubessaMocks()
                .source("manifests/app", """
                    {apiVersion: apps/v1, kind: Deployment, metadata: {namespace: web, name: frontend}, spec: {}}
                    ---
                    {apiVersion: v1, kind: Service, metadata: {namespace: web, name: frontend}, spec: {}}
                    """)
                .onDeploy(Service.class, service -> service.getSpec().setClusterIP("10.0.0.7"));

        var result = PulumiTest.withMocks(mocks).runTest(Shop::stack).throwOnError();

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
            assertThat(secret.getStringData()).containsEntry("password", "hunter2");
        });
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
