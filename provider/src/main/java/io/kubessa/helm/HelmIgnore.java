package io.kubessa.helm;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;

/** The files of a chart's folder that are no part of the chart, so that editing them makes no new revision. */
record HelmIgnore(List<Rule> rules) {
    /** {@code wholePath} is false for a pattern that matches a name at any depth. */
    record Rule(PathMatcher matcher, boolean wholePath, boolean foldersOnly) {}

    static HelmIgnore of(Path chart) {
        Path file = chart.resolve(".helmignore");
        return parse(Files.isRegularFile(file) ? YamlFile.text(file) : "");
    }

    static HelmIgnore parse(String text) {
        // What "!" means differs between Helm and Git. With one, every file counts.
        Stream<String> own =
                text.lines().anyMatch(line -> line.strip().startsWith("!")) ? Stream.empty() : text.lines();
        return new HelmIgnore(Stream.concat(Stream.of(".git", ".DS_Store", "templates/.?*"), own)
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(HelmIgnore::rule)
                .toList());
    }

    boolean covers(Path relative, boolean isFolder) {
        return rules.stream()
                .anyMatch(rule -> (isFolder || !rule.foldersOnly())
                        && rule.matcher().matches(rule.wholePath() ? relative : relative.getFileName()));
    }

    private static Rule rule(String line) {
        String pattern = line.replaceFirst("/$", "");
        String glob = pattern.replaceFirst("^/", "").replace("{", "\\{").replace("[^", "[!");
        try {
            return new Rule(
                    FileSystems.getDefault().getPathMatcher("glob:" + glob), pattern.contains("/"), line.endsWith("/"));
        } catch (IllegalArgumentException e) {
            throw new UserError(".helmignore: \"" + line + "\" is not a valid pattern. Correct it.");
        }
    }
}
