package io.kubessa.cli;

import io.kubessa.common.UserError;
import io.kubessa.process.ChildProcess;
import io.kubessa.support.Bundled;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether the programs that Kubessa works with are installed. */
record ProgramChecks(Terminal terminal) {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    private static final Pattern VERSION = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})(\\.\\d{1,6})?");
    private static final int[] TESTED_PULUMI = {3, 277};

    Finding java() {
        return Finding.ok("Kubessa " + Bundled.version() + " runs on Java " + Runtime.version() + ".");
    }

    /** A Java program needs a JDK of its own, even where Kubessa brings a runtime. */
    Finding jdk() {
        String home = terminal.env.getOrDefault("JAVA_HOME", "");
        String remedy =
                " A Java program needs a JDK 17 or later: install one, and put it on the PATH or set JAVA_HOME.";
        return versionOf(home.isEmpty() ? "javac" : home + "/bin/javac", "-version")
                .map(version -> isAtLeast(version, 17, 0)
                        ? Finding.ok("The JDK for the program is " + version.group() + ".")
                        : Finding.failed("The JDK is " + version.group() + "." + remedy))
                .orElseGet(() -> Finding.failed("javac was not found." + remedy));
    }

    Finding pulumi() {
        return versionOf("pulumi", "version")
                .map(version -> isAtLeast(version, TESTED_PULUMI)
                        ? Finding.ok("Pulumi is " + version.group() + ".")
                        : Finding.warning(
                                "Pulumi is %s, and Kubessa is tested with %d.%d. Upgrade it if anything fails."
                                        .formatted(version.group(), TESTED_PULUMI[0], TESTED_PULUMI[1])))
                .orElseGet(
                        () -> Finding.failed(
                                "pulumi is not on the PATH, or does not start. Install it: https://www.pulumi.com/docs/install/"));
    }

    Finding kustomize() {
        return versionOf("kustomize", "version")
                .map(version -> Finding.ok("Kustomize is " + version.group() + "."))
                .or(() -> versionOf("kubectl", "version", "--client")
                        .map(version -> Finding.ok("kubectl " + version.group() + " builds Kustomize directories.")))
                .orElseGet(
                        () -> Finding.warning(
                                "Neither kustomize nor kubectl is on the PATH. Install one of them if the program has Kustomize directories."));
    }

    Finding helm() {
        String remedy = " Install Helm 3.14 or later if the program has charts.";
        return versionOf("helm", "version", "--short")
                .map(version -> isAtLeast(version, 3, 14)
                        ? Finding.ok("Helm is " + version.group() + ".")
                        : Finding.warning("Helm " + version.group() + " is too old." + remedy))
                .orElseGet(() -> Finding.warning("helm is not on the PATH." + remedy));
    }

    private Optional<MatchResult> versionOf(String program, String... arguments) {
        var env = new HashMap<>(terminal.env);
        env.put("PULUMI_SKIP_UPDATE_CHECK", "true");
        try {
            return ChildProcess.find(program, env)
                    .map(path -> new ChildProcess(
                                    program,
                                    Stream.concat(Stream.of(path), Stream.of(arguments))
                                            .toList(),
                                    env)
                            .run(TIME_LIMIT, terminal.cancellation))
                    // A first release of Java has no dot in its version.
                    .map(result -> new String(result.output(), StandardCharsets.UTF_8)
                            .replaceFirst("^javac (\\d+)\\s", "$1.0 "))
                    .flatMap(text -> VERSION.matcher(text).results().findFirst());
        } catch (UserError doesNotStart) {
            return Optional.empty();
        }
    }

    private static boolean isAtLeast(MatchResult version, int... wanted) {
        return Arrays.compare(
                        new int[] {Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2))}, wanted)
                >= 0;
    }
}
