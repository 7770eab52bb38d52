package io.kubessa.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.schema.SchemaGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
}
