package io.kubessa.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.schema.SchemaGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaTest {
    /** With KUBESSA_UPDATE_SCHEMA set, as "make schema" does, this writes the files first. */
    @Test
    void theCommittedSchemaIsWhatTheGeneratorMakes() throws IOException {
        assumeTrue(ControlPlane.minorVersion() == 34, "The schema comes from Kubernetes 1.34");
        try (var cluster =
                new ControlPlane("--runtime-config=api/all=true", "--feature-gates=AllAlpha=true,AllBeta=true")) {
            String openApi = await().atMost(Duration.ofMinutes(1))
                    .until(
                            () -> cluster.send(cluster.request("/openapi/v2")).body(),
                            text -> text.contains("customresourcedefinitions") && text.contains("/deployments"));

            SchemaGenerator.generate(openApi).forEach((name, text) -> {
                Path committed = Toolchain.ROOT.resolve("schema/generated").resolve(name);
                if (System.getenv("KUBESSA_UPDATE_SCHEMA") != null) {
                    Scratch.write(committed, text);
                }
                assertThat(committed).as("Run 'make schema'").hasContent(text);
            });
        }
    }

    /** As it will be for each kind of a newer Kubernetes. The plugin reads its table from the class path. */
    @Test
    void builtInKindsThatTheTableLacksStillWork() {
        Path older = Scratch.folder("older");
        Scratch.write(
                older.resolve("io/kubessa/kinds.tsv"),
                Scratch.read(Toolchain.ROOT.resolve("schema/generated/kinds.tsv"))
                        .replaceAll("(?m)^(LimitRange|Role|PriorityClass)\t.*\n", ""));
        try (var stack = new Stack()) {
            stack.env("KUBESSA_JAVA_OPTS", "-Xbootclasspath/a:" + older);
            String priority = "priorityclass/" + stack.namespace();
            Declared role = stack.declare(
                    "role",
                    "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}, rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]}");
            stack.group(
                    "app",
                    "{apiVersion: v1, kind: LimitRange, metadata: {name: limits, labels: {a: b}}}",
                    "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: 1}"
                            .formatted(stack.namespace()));

            Run first = stack.upWithoutPreview().succeeded();
            assertThat(first.requests())
                    .extracting(ApiProxy.Request::path)
                    .contains("/api/v1", "/apis/rbac.authorization.k8s.io/v1", "/apis/scheduling.k8s.io/v1");
            assertThat(first.changes())
                    .contains("create app:" + stack.namespace(), "create app:" + stack.namespace() + "/limits");

            role.set("rules[0].verbs", "[list]");
            stack.patchAs("kubectl-edit", "limitrange/limits", "{metadata: {labels: {a: c}}}");
            assertThat(stack.up().changes())
                    .containsExactly("update app:" + stack.namespace() + "/limits", "update role");

            stack.destroy();
            assertThat(List.of("role/reader", "limitrange/limits", priority))
                    .noneMatch(object -> stack.live(object).isPresent());
        }
    }
}
