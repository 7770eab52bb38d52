package io.kubessa.plugin;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.run.CommandFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The command line and environment of the CLI that started this plugin, for what the protocol does not tell. */
record EngineCommand(List<String> arguments, Map<String, String> environment) {
    static EngineCommand ofParent() {
        return new EngineCommand(
                ProcessHandle.current()
                        .parent()
                        .flatMap(parent -> parent.info().arguments())
                        .map(List::of)
                        .orElse(List.of()),
                System.getenv());
    }

    /** Whether the engine holds this update to a plan: a saved one, or that of its own preview. */
    boolean followsPlan() {
        boolean plansByItself = has("strict")
                || environment.getOrDefault("PULUMI_EXPERIMENTAL", "").matches("(?i)1|true");
        return has("plan") || (plansByItself && !has("skip-preview") && !arguments.contains("-f"));
    }

    boolean skipsByChoice() {
        return has("target")
                || has("exclude")
                || has("target-replace")
                || arguments.stream().anyMatch(argument -> argument.matches("(?s)-t.*|destroy|down|dn"));
    }

    CommandFacts facts() {
        Optional<String> verb = arguments.stream()
                .filter(argument -> argument.matches("up|update|preview|pre|watch|destroy|down|dn"))
                .findFirst();
        return new CommandFacts(
                verb.map(name -> name.startsWith("d")),
                Stream.of("replace", "target-replace").flatMap(this::valuesOf).toList(),
                valuesOf("plan").findFirst().map(EngineCommand::timeOfPlan));
    }

    /** A plan that cannot be read from here counts as older than any drift. */
    private static Instant timeOfPlan(String file) {
        Path cliFolder = Path.of(
                "/proc",
                ProcessHandle.current()
                        .parent()
                        .map(parent -> String.valueOf(parent.pid()))
                        .orElse("self"),
                "cwd");
        try {
            Json plan = JsonText.parse(
                    Files.readAllBytes((Files.exists(cliFolder) ? cliFolder : Path.of("")).resolve(file)));
            return Instant.parse((plan.get("plan").isPresent() ? plan.get("plan") : plan).text("manifest", "time"));
        } catch (IOException | JacksonException | DateTimeParseException e) {
            return Instant.EPOCH;
        }
    }

    private Stream<String> valuesOf(String flag) {
        return IntStream.range(0, arguments.size()).boxed().flatMap(i -> {
            if (arguments.get(i).startsWith("--" + flag + "=")) {
                return Stream.of(arguments.get(i).substring(flag.length() + 3));
            }
            return arguments.get(i).equals("--" + flag)
                    ? arguments.stream().skip(i + 1L).limit(1)
                    : Stream.empty();
        });
    }

    private boolean has(String flag) {
        return environment.containsKey(
                        "PULUMI_OPTION_" + flag.toUpperCase(Locale.ROOT).replace('-', '_'))
                || arguments.stream().anyMatch(argument -> argument.matches("(?s)--" + flag + "(=(?!false$).*)?"));
    }
}
