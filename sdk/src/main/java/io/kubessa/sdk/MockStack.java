package io.kubessa.sdk;

import com.google.common.collect.Iterables;
import com.pulumi.Context;
import com.pulumi.exceptions.RunException;
import com.pulumi.test.Mocks;
import com.pulumi.test.TestOptions;
import com.pulumi.test.TestResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A stack of a unit test, from {@link KubessaMocks#stack}. Its configuration starts as that of {@code Pulumi.yaml} and
 * {@code Pulumi.NAME.yaml} in the working directory, if they exist, without the encrypted values.
 */
public final class MockStack {
    private final Mocks mocks;
    private final String name;
    private final String project;
    private final Map<String, String> config = new HashMap<>();
    private final Set<String> secretKeys = new HashSet<>();

    MockStack(Mocks mocks, String name) {
        this(mocks, name, Path.of(""));
    }

    MockStack(Mocks mocks, String name, Path folder) {
        this.mocks = mocks;
        this.name = name;
        var projectFile = read(folder, "Pulumi");
        project = projectFile.path("name").asString(TestOptions.Empty.projectName());
        projectFile.path("config").properties().forEach(setting -> {
            var declared = setting.getValue();
            take(
                    setting.getKey(),
                    declared.isObject() ? declared.path(declared.has("value") ? "value" : "default") : declared);
        });
        read(folder, "Pulumi." + name)
                .path("config")
                .properties()
                .forEach(setting -> take(setting.getKey(), setting.getValue()));
    }

    /** Sets a key, as {@code pulumi config set} would. A key with no colon is the project's. */
    public MockStack config(String key, String value) {
        config.put(qualified(key), value);
        secretKeys.remove(qualified(key));
        return this;
    }

    /** Sets a key, as {@code pulumi config set --secret} would. */
    public MockStack secret(String key, String value) {
        config(key, value);
        secretKeys.add(qualified(key));
        return this;
    }

    /**
     * Runs a program to its end, and throws a {@code RunException} with its errors if it fails. There is no need for
     * {@code PulumiTest.cleanup}.
     */
    public TestResult run(Consumer<Context> program) {
        var options = TestOptions.builder().projectName(project).stackName(name).build();
        var result = PulumiInternals.runTest(mocks, options, config, secretKeys, program);
        if (result.exitCode() != 0) {
            throw new RunException(String.join("\n", result.errors()), Iterables.getLast(result.exceptions(), null));
        }
        return result;
    }

    private void take(String key, JsonNode value) {
        if (!value.isMissingNode() && !value.isNull() && value.findValue("secure") == null) {
            config(key, value.isString() ? value.stringValue() : JsonTrees.text(value));
        }
    }

    private String qualified(String key) {
        return key.contains(":") ? key : project + ":" + key;
    }

    private static JsonNode read(Path folder, String stem) {
        return Stream.of(".yaml", ".yml")
                .map(extension -> folder.resolve(stem + extension))
                .filter(Files::exists)
                .flatMap(file -> JsonTrees.readYamlFile(file).stream())
                .findFirst()
                .orElseGet(JsonTrees.NODES::objectNode);
    }
}
