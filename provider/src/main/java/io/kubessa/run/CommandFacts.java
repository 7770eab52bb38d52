package io.kubessa.run;

import io.kubessa.support.Urn;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the CLI's command line says and the protocol does not.
 *
 * @param destroys empty if the command line cannot be read
 * @param replaceTargets the URNs, with their wildcards, of {@code --replace}
 */
public record CommandFacts(Optional<Boolean> destroys, List<String> replaceTargets, Optional<Instant> planSavedAt) {
    static final CommandFacts UNKNOWN = new CommandFacts(Optional.empty(), List.of(), Optional.empty());

    boolean replaces(Urn urn) {
        return replaceTargets.stream()
                .anyMatch(target -> urn.text()
                        .matches(Pattern.quote(target)
                                .replace("**", "\\E.{0,}\\Q")
                                .replace("*", "\\E[^:]{0,}\\Q")));
    }
}
