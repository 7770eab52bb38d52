package io.kubessa.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.fixture.Yaml;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The examples that are about their builds. */
class BuiltExamplesTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void generatedClassesOwnOnlyWhatWasSetAndAClassGetsItsCrd() {
        BuiltExample.withMaven("generated-classes", stack);

        stack.given();

        String probe = "probes.monitoring.kubessa.io/shop";
        assertThat(stack.outputs().text("interval")).isEqualTo("30s");
        assertThat(stack.live(probe, "spec.targets[0].scheme")).isEqualTo("https");
        assertThat(stack.live(probe, "metadata.managedFields"))
                .contains("f:port")
                .doesNotContain("f:interval", "f:scheme");
        assertThat(stack.live("queues.messaging.kubessa.io/orders", "spec.partitions"))
                .isEqualTo("12");
        assertThat(stack.live("crd/queues.messaging.kubessa.io", "spec.versions[0].schema"))
                .contains("\"minimum\":1");
    }

    @Test
    void thePlatformPassesItsUnitTestsDeploysAndRollsOutANewVersion() {
        BuiltExample.withMaven("platform", stack);
        for (String file : List.of("Pulumi.staging.yaml", "Pulumi.production.yaml")) {
            // The project of a test is named "app".
            stack.write(file, Scratch.read(stack.folder().resolve(file)).replace("platform:", "app:"));
        }
        stack.env("PATH", Toolchain.PLUGIN + File.pathSeparator + Toolchain.path());
        assertThat(Command.run(stack.process(List.of("./mvnw", "--batch-mode", "test")), "")
                        .succeeded()
                        .output())
                .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0");

        stack.write(
                "Pulumi." + stack.stackName() + ".yaml",
                Scratch.read(stack.folder().resolve("Pulumi.staging.yaml")));
        stack.pulumi("config", "set", "--secret", "databasePassword", stack.plant("first-password"))
                .succeeded();
        stack.upAsPreviewed();
        String checksum = shop("deployment", "spec.template.metadata.annotations");
        String migration = shop("job", "metadata.uid");

        assertThat(stack.outputs().text("shopUrl")).isEqualTo("https://shop.staging.example.com");
        assertThat(shop("certificates.cert-manager.io", "spec.issuerRef.name")).isEqualTo("internal");
        assertThat(shop("ingress", "spec.ingressClassName")).isEqualTo("gateway");
        assertThat(shop("deployment", "status.readyReplicas")).isEqualTo("1");

        stack.pulumi("config", "set", "--secret", "databasePassword", stack.plant("second-password"))
                .succeeded();
        stack.pulumi("config", "set", "image", "nginx:1.29").succeeded();
        Run rollout = stack.upWithoutPreview().succeeded();

        assertThat(rollout.changes()).containsExactly("replace shop", "update shop", "update shop");
        assertThat(shop("job", "metadata.uid")).isNotEmpty().isNotEqualTo(migration);
        assertThat(shop("deployment", "spec.template.metadata.annotations")).isNotEqualTo(checksum);
    }

    @Tag("slow")
    @Test
    void gradleBuildsAndRunsAProgram() {
        BuiltExample.withGradle("gradle", stack);

        try {
            stack.given();
        } finally {
            Command.run(stack.process(List.of("./gradlew", "--stop")), "");
        }

        String namespace = stack.outputs().text("namespace");
        assertThat(stack.cluster().live(namespace, "configmap/greeting").text("data", "text"))
                .isEqualTo("Hello from " + namespace);
    }

    private String shop(String kind, String path) {
        return Yaml.at(stack.cluster().live("storefront", kind + "/shop"), path);
    }
}
