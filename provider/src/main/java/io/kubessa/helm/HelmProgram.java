package io.kubessa.helm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.process.ChildProcess;
import io.kubessa.settings.HelmSettings;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The helm program on the PATH. It is looked for, and asked its version, when it is first needed. */
public final class HelmProgram {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,4})\\.(\\d{1,4})");
    private static final String ADVICE =
            "Install Helm 3.14 or later, and put it on the PATH: https://helm.sh/docs/intro/install/";

    /** These would send helm to another cluster than the provider's, or have it print values. */
    private static final Pattern NOT_INHERITED = Pattern.compile("HELM_(KUBE.*|NAMESPACE|DRIVER.*|DEBUG)");

    private record Found(String path, int major) {}

    private final Map<String, String> env;
    private final Cancellation cancellation;
    private @Nullable Found found;

    public HelmProgram(Settings settings, Cancellation cancellation) {
        this.cancellation = cancellation;
        env = new HashMap<>(settings.env());
        env.keySet().removeIf(NOT_INHERITED.asMatchPredicate());
        env.putAll(HelmSettings.of(settings).variables());
    }

    int majorVersion() {
        return found().major();
    }

    /** What helm printed. The arguments must hold no secret, since other users can read them. */
    byte[] run(List<String> arguments, Map<String, String> moreEnv, String input) {
        var variables = new HashMap<>(env);
        variables.putAll(moreEnv);
        List<String> command =
                Stream.concat(Stream.of(found().path()), arguments.stream()).toList();
        ChildProcess.Result result = new ChildProcess("helm", command, variables).run(input, TIME_LIMIT, cancellation);
        if (result.exitCode() != 0) {
            throw new UserError("helm says: " + complaint(result));
        }
        return result.output();
    }

    String text(String... arguments) {
        return new String(run(List.of(arguments), Map.of(), ""), UTF_8).strip();
    }

    /** Runs a post-renderer. Helm 4 would take one only as a plugin, so it gets helm's output from here. */
    public String postRender(List<String> command, String manifest) {
        String subject = "The post-renderer " + command.get(0);
        String program = ChildProcess.find(command.get(0), env)
                .orElseThrow(() -> new UserError(
                        subject + " was not found, or is not executable. Give a program on the PATH, or its path."));
        List<String> line =
                Stream.concat(Stream.of(program), command.stream().skip(1)).toList();
        ChildProcess.Result result = new ChildProcess(subject, line, env).run(manifest, TIME_LIMIT, cancellation);
        if (result.exitCode() != 0) {
            throw new UserError(subject + " failed with exit code " + result.exitCode() + ": "
                    + result.errors().strip());
        }
        String output = YamlFile.decode(result.output(), subject + "'s output");
        if (output.isBlank() && !manifest.isBlank()) {
            throw new UserError(subject + " printed nothing. It must print the objects that it reads, changed or not.");
        }
        return output;
    }

    /** Lint and "repo update" report on stdout. The rest advises flags of helm that a program has no way to give. */
    private static String complaint(ChildProcess.Result result) {
        Stream<String> findings = new String(result.output(), UTF_8)
                .lines()
                .filter(line -> line.startsWith("[ERROR]") || line.startsWith("\tfailed") || line.startsWith("\tGet "))
                .map(String::strip);
        return Stream.concat(findings, result.errors().lines())
                .filter(line ->
                        !line.matches("\\s*|(level=|Use --debug flag|WARNING: Kubernetes configuration file).*"))
                .map(line -> line.replaceFirst("^Error: ((INSTALLATION|UPGRADE) FAILED: )?", ""))
                .collect(joining("\n"));
    }

    private synchronized Found found() {
        if (found == null) {
            String path = ChildProcess.find("helm", env)
                    .orElseThrow(
                            () -> new UserError("A chart needs the helm program, which is not on the PATH. " + ADVICE));
            ChildProcess.Result result =
                    new ChildProcess("helm", List.of(path, "version", "--short"), env).run(TIME_LIMIT, cancellation);
            Matcher version = VERSION.matcher(new String(result.output(), UTF_8));
            if (!version.find()) {
                throw new UserError(path + " does not say which version of Helm it is. " + ADVICE);
            }
            int major = Integer.parseInt(version.group(1));
            if (major < 3 || (major == 3 && Integer.parseInt(version.group(2)) < 14)) {
                throw new UserError(path + " is Helm " + version.group() + ", which is too old. " + ADVICE);
            }
            found = new Found(path, major);
        }
        return found;
    }
}
