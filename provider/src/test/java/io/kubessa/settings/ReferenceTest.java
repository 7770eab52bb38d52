package io.kubessa.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.JsonText;
import io.kubessa.support.Bundled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds docs/reference.md, and the schema, to the code. */
class ReferenceTest {
    private static final Path REFERENCE = Path.of("../docs/reference.md");

    @Test
    void itListsExactlyTheSettings() throws IOException {
        List<String> listed = matches(Files.readString(REFERENCE), "(?m)^\\| `([a-z]\\w+)` \\| (?:`(\\w+)` )?\\|")
                .map(row -> row.group(1) + " " + Objects.toString(row.group(2), ""))
                .toList();

        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(Stream.of(Setting.values())
                        .map(setting -> setting.key() + " " + setting.variable())
                        .toList());
        assertThat(JsonText.parse(Bundled.text("schema.json"))
                        .get("provider", "inputProperties")
                        .fields())
                .containsOnlyKeys(Stream.of(Setting.values()).map(Setting::key).toList());
    }

    @Test
    void itListsExactlyTheVariablesAndAnnotationsThatTheCodeNames() throws IOException {
        String source;
        try (Stream<Path> files =
                Stream.concat(Files.walk(Path.of("src")), Files.walk(Path.of("../common/src/main")))) {
            source = files.filter(file ->
                            !file.startsWith("src/test") && file.toString().matches(".*\\.(java|sh)"))
                    .map(ReferenceTest::read)
                    .collect(joining());
        }
        String names =
                "\\b(KUBESSA|PULUMI_K8S|PULUMI_KUBERNETES)_[A-Z_]+|(?<![.\\w])(pulumi\\.com|kubessa\\.io)/[a-z]\\w+(?=[\"`])";

        assertThat(matches(Files.readString(REFERENCE), names)
                        .map(MatchResult::group)
                        .collect(Collectors.toSet()))
                .isEqualTo(matches(source, names).map(MatchResult::group).collect(Collectors.toSet()));
    }

    private static Stream<MatchResult> matches(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
