package io.kubessa.common;

import java.util.Objects;
import java.util.Optional;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Says what is wrong with a YAML text, in fixed words: the parser's own quote the input, which may be secret. */
record YamlProblems(String text, String source) {
    static final String FALSE_SPACE =
            "a no-break or other special space stands where YAML needs a plain one. Replace it with a space.";

    static final String TAB = "a tab indents this line, which YAML forbids. Indent with spaces.";

    static boolean isFalseSpace(int c) {
        return c != ' ' && (Character.getType(c) == Character.SPACE_SEPARATOR || c == '\u200B');
    }

    UserError at(int line, String cause) {
        return new UserError(source + ":" + line + ": " + cause);
    }

    /** Prefers a cause that the line itself betrays, since that is what the reader has to mend. */
    UserError explained(int line, String cause) {
        return at(line, evidentCause(line).orElse(cause));
    }

    UserError syntax(MarkedYAMLException error) {
        String problem = Objects.toString(error.getProblem(), "");
        int line = error.getProblemMark().getLine() + 1;
        int start =
                error.getContextMark() == null ? line : error.getContextMark().getLine() + 1;
        if (problem.startsWith("could not find expected ':'")) {
            return explained(start, "a key lacks its colon, or the space after it.");
        }
        if (problem.startsWith("found unexpected")) {
            return at(start, "a quote opens here and is never closed.");
        }
        if (problem.startsWith("expected ',' or") && evidentCause(line).isEmpty()) {
            return explained(
                    start, "a bracket or brace opens here and is not closed, or a comma is missing inside it.");
        }
        // Without a plain space after its colon a key reads as text, and the parser stumbles a line later.
        if (line > 1 && line(line - 1).contains(":\u00A0")) {
            return at(line - 1, FALSE_SPACE);
        }
        return explained(line, cause(problem));
    }

    void refuseControlCharacters() {
        int line = 1;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                line++;
            } else if (c == 0) {
                throw at(
                        line,
                        "holds a zero byte, so it is binary, or UTF-16 without a byte order mark. Save it as UTF-8.");
            } else if (Character.isISOControl(c) && c != '\t' && c != '\r' && c != '\u0085') {
                throw at(
                        line,
                        "holds the control character U+%04X. Remove it, or write it as an escape in double quotes."
                                .formatted((int) c));
            }
        }
    }

    private Optional<String> evidentCause(int number) {
        String line = line(number);
        String content = line.stripLeading();
        if (line.substring(0, line.length() - content.length()).contains("\t")) {
            return Optional.of(TAB);
        }
        if (content.startsWith("```")) {
            return Optional.of("this is a Markdown code fence. Remove it, and the one that closes it.");
        }
        if (line.chars().anyMatch(YamlProblems::isFalseSpace)) {
            return Optional.of(FALSE_SPACE);
        }
        if (line.contains("{{") || text.startsWith("{{") || text.contains("\n{{")) {
            return Optional.of(
                    "this looks like a template that was not rendered. Run \"helm template\" or its like first, or quote a value that starts with \"{{\".");
        }
        if (text.contains("\n<<<<<<< ")) {
            return Optional.of("the file has the markers of a merge conflict. Resolve the conflict.");
        }
        if (text.startsWith("//") || content.startsWith("//")) {
            return Optional.of(
                    "this line or the first starts with \"//\", which makes no comment in YAML or JSON. Use \"#\".");
        }
        return Optional.empty();
    }

    private String line(int number) {
        return text.lines().skip(number - 1L).findFirst().orElse("");
    }

    private static String cause(String problem) {
        if (problem.startsWith("mapping values are not allowed")) {
            return "a key stands where none can. Check the indentation, and quote a value that holds \": \".";
        }
        if (problem.startsWith("expected '<document start>'")) {
            return "the document above has ended. Put \"---\" before this line, or correct the indentation.";
        }
        if (problem.contains("escape")) {
            return "a backslash in double quotes starts no known escape. Double it, or use single quotes.";
        }
        if (problem.contains("cannot start any token")) {
            return "a value starts with a character that YAML reserves. Quote the value.";
        }
        return "not valid YAML. Check this line's indentation against the lines above, and its quotes.";
    }
}
