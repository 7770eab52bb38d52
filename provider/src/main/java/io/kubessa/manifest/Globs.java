package io.kubessa.manifest;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Expands {@code *}, {@code ?} and {@code [a-z]} one folder at a time, as the official plugin does. */
final class Globs {
    private Globs() {}

    static boolean isPattern(String text) {
        return text.contains("*") || text.contains("?") || text.contains("[");
    }

    /** The files that match, sorted. */
    static List<String> expand(String pattern) {
        return matches(YamlFile.path(pattern), pattern).stream()
                .filter(path -> !Files.isDirectory(path))
                .map(Path::toString)
                .toList();
    }

    /** Whether there is a folder in which the pattern's last part is looked for. */
    static boolean hasFolder(String pattern) {
        Path folder = YamlFile.path(pattern).getParent();
        return folder == null || matches(folder, pattern).stream().anyMatch(Files::isDirectory);
    }

    private static List<Path> matches(Path whole, String pattern) {
        List<Path> matches = List.of(Path.of(whole.isAbsolute() ? "/" : ""));
        for (Path segment : whole) {
            var next = new ArrayList<Path>();
            for (Path folder : matches) {
                next.addAll(matchesIn(folder, segment.toString(), pattern));
            }
            matches = next;
        }
        return matches;
    }

    private static List<Path> matchesIn(Path folder, String segment, String pattern) {
        if (!isPattern(segment)) {
            return Files.exists(folder.resolve(segment)) ? List.of(folder.resolve(segment)) : List.of();
        }
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        PathMatcher matcher = matcher(segment, pattern);
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> matcher.matches(entry.getFileName()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UserError(
                    pattern + ": cannot list " + folder.toAbsolutePath() + ". Let this user read the folder.");
        }
    }

    private static PathMatcher matcher(String segment, String pattern) {
        // Braces are plain text in these patterns, and a class is negated by a caret.
        String glob = segment.replace("{", "\\{").replace("}", "\\}").replace("[^", "[!");
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + glob);
        } catch (PatternSyntaxException e) {
            throw new UserError(
                    pattern + ": not a valid pattern (" + e.getDescription() + "). Write \\[ for a plain bracket.");
        }
    }
}
