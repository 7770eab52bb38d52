package io.kubessa.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.kubessa.support.Digest;
import io.kubessa.support.Urn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries what the preview of a {@code pulumi up} showed to the processes that make its update. It holds digests of
 * resources and paths.
 */
public final class PreviewRecord {
    private static final String TOPIC = "shown";

    private final RunFolder folder;
    private boolean started;
    private boolean read;
    private Optional<Map<String, Set<String>>> earlier = Optional.empty();

    public PreviewRecord(RunFolder folder) {
        this.folder = folder;
    }

    public synchronized void noteShown(Urn urn, Stream<String> digests) {
        List<String> lines = digests.map(shown -> digest(urn) + " " + shown).toList();
        try {
            if (!started || !lines.isEmpty()) {
                folder.append(TOPIC, lines);
            }
        } catch (IOException e) {
            // The provider has warned of the folder, and the update then goes as it does without a preview.
        }
        started = true;
    }

    /** Empty if this command has had no preview before this. */
    public synchronized Optional<Set<String>> shownOf(Urn urn) {
        if (!read) {
            read = true;
            earlier = readEarlier();
        }
        return earlier.map(shown -> shown.getOrDefault(digest(urn), Set.of()));
    }

    private Optional<Map<String, Set<String>>> readEarlier() {
        try {
            List<RunFolder.Message> previews = folder.read(TOPIC).stream()
                    .filter(message -> !message.writerIsAlive())
                    .toList();
            return previews.isEmpty()
                    ? Optional.empty()
                    : Optional.of(previews.stream()
                            .flatMap(message -> message.lines().stream())
                            .collect(groupingBy(
                                    line -> line.replaceFirst(" .*", ""),
                                    Collectors.mapping(line -> line.replaceFirst(".* ", ""), toSet()))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static String digest(Urn urn) {
        return Digest.of(urn.text(), 16);
    }
}
