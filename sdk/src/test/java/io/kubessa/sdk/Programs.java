package io.kubessa.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Context;
import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestOptions;
import com.pulumi.test.TestResult;
import java.util.function.Consumer;
import java.util.logging.Logger;
import tools.jackson.databind.JsonNode;

/** Runs programs under Pulumi's mocks. */
final class Programs {
    // Pulumi logs every error that a test provokes. Held here because a logger with no reference loses its settings.
    private static final Logger PULUMI_LOG = Logger.getLogger("com.pulumi");

    static {
        PULUMI_LOG.setUseParentHandlers(false);
    }

    private Programs() {}

    static TestResult run(Mocks mocks, Consumer<Context> program) {
        return attempt(mocks, false, program).throwOnError();
    }

    static TestResult preview(Mocks mocks, Consumer<Context> program) {
        return attempt(mocks, true, program).throwOnError();
    }

    /** What the user is told, which must not be a stack trace. */
    static String failure(Mocks mocks, Consumer<Context> program) {
        var result = attempt(mocks, false, program);
        assertThat(result.exceptions()).last().isInstanceOf(RunException.class);
        assertThat(result.errors()).hasSize(1);
        return result.errors().get(0);
    }

    static <T> PulumiInternals.Resolved<T> resolved(Output<T> output) {
        return PulumiTest.extractValue(PulumiInternals.resolve(output));
    }

    static Object value(TestResult result, String export) {
        return PulumiTest.extractValue(result.outputs().get(export));
    }

    static JsonNode yaml(String text) {
        return JsonTrees.readYaml(text).get(0);
    }

    private static TestResult attempt(Mocks mocks, boolean preview, Consumer<Context> program) {
        try {
            return PulumiTest.withMocks(mocks)
                    .withOptions(TestOptions.builder().preview(preview).build())
                    .runTest(program);
        } finally {
            PulumiTest.cleanup();
        }
    }

    static ObjectInputs inputsOf(Manifest<?> manifest) {
        var site = CallSite.here("test");
        return new ObjectInputs(manifest, manifest.object(site), site);
    }
}
