package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the CLI asks of a plugin beyond the life of resources. */
class PluginProtocolTest {
    private static final String PLUGIN =
            Toolchain.PLUGIN.resolve("pulumi-resource-kubernetes").toString();

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void objectsAreListedUnderTheIdsThatImportTakes() {
        for (String name : List.of("one", "two", "three")) {
            stack.create("{apiVersion: v1, kind: Secret, metadata: {name: %s, labels: {listed: '%s'}}}"
                    .formatted(name, !name.equals("three")));
        }

        Run run = stack.pulumi(
                "do",
                "--package",
                PLUGIN,
                "kubernetes:core/v1:Secret",
                "list",
                "--all",
                "--namespace",
                stack.namespace(),
                "--label-selector",
                "listed=true");

        assertThat(run.succeeded().output())
                .contains(stack.namespace() + "/one", stack.namespace() + "/two")
                .doesNotContain("three");
    }

    @Test
    void anEngineAttachesToARunningPluginWithEachProviderKeptApart() {
        Command.Running plugin = Command.start(stack.process(List.of(PLUGIN)), "");
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> plugin.output().matches("(?s)\\d+\n.*"));
            stack.set("plugins.providers", "[]");
            stack.env(
                    "PULUMI_DEBUG_PROVIDERS",
                    "kubernetes:" + plugin.output().lines().findFirst().orElseThrow());
            stack.create("{apiVersion: v1, kind: Namespace, metadata: {name: %s-other}}".formatted(stack.namespace()));
            stack.declare("first", configMap("first", "{}"));
            stack.declare("other", "pulumi:providers:kubernetes", "{namespace: %s-other}".formatted(stack.namespace()))
                    .option("dependsOn", "['${first}']");
            stack.declare("elsewhere", configMap("elsewhere", "{}")).option("provider", "'${other}'");
            stack.declare("last", configMap("last", "{}")).option("dependsOn", "['${elsewhere}']");
            stack.pulumi("up", "--yes").succeeded();
            stack.patchAs("kubectl-edit", "configmap/last", "{data: {a: b}}");
            stack.declare("last", configMap("last", "{a: c}")).option("dependsOn", "['${elsewhere}']");

            assertThat(stack.preview().output()).contains("kubectl-edit");
            assertThat(Stream.of("elsewhere", "last")
                            .map(name -> stack.state(name).text("id")))
                    .containsExactly(stack.namespace() + "-other/elsewhere", stack.namespace() + "/last");
        } finally {
            plugin.process().destroy();
        }
    }

    @Test
    void theResourcesOfAnSdkThatWasGeneratedFromACrdAreServed() {
        stack.create(widgetDefinition(stack.apiGroup()));
        stack.runJava(ExtensionProgram.class);
        stack.env("GROUP", stack.apiGroup());

        stack.given();
        assertThat(stack.state("one").text("type")).startsWith("widgets:");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec.size"))
                .isEqualTo("1");

        stack.destroy();
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one").isPresent())
                .isFalse();
    }

    @Test
    void generatingPackagesAndConvertingFromTerraformAreRefusedByName() {
        assertThat(stack.pulumi("package", "get-schema", PLUGIN, "crd-manifest=widgets.yaml")
                        .failed()
                        .output())
                .contains("Kubessa does not generate packages from CRDs");
        assertThat(stack.pulumi("package", "get-mapping", "terraform", PLUGIN)
                        .failed()
                        .output())
                .contains("Kubessa has no mapping from Terraform");
    }
}
