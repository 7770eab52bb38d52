package io.kubessa.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.kubessa.common.UserError;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Refuses a file that Kustomize would read only in part, or expand without end. Kustomize cuts a file's bytes at each
 * {@code ---} line and reads the first document of each piece. It drops the rest in silence, and Pulumi would then
 * delete those objects.
 */
final class KustomizeReading {
    private static final Pattern SEPARATOR = Pattern.compile("\n---[^\n]*+\n");
    private static final Pattern BLOCK_MAPPING =
            Pattern.compile("(?:(?:---)?[ \t]*+(?:#.*+)?(?:\r?\n|\\z))*+(?:[A-Za-z]|\\z)");
    private static final Pattern ANCHOR = Pattern.compile("&([\\w-]++)");
    private static final Pattern ALIAS = Pattern.compile("\\*([\\w-]++)");

    private KustomizeReading() {}

    static void check(String text, Charset encoding, String source) {
        List<String> pieces = encoding.equals(UTF_8) ? List.of(SEPARATOR.split(text, -1)) : List.of(text);
        boolean plain = pieces.stream().allMatch(KustomizeReading::isPlainlyOneDocument);
        // Most files are left unparsed, since parsing them would double our share of the work.
        if (plain && !mayHaveAliases(text)) {
            return;
        }
        List<Document> documents = YamlText.read(text, source);
        if (plain) {
            return;
        }
        int read = 0;
        for (String piece : pieces) {
            List<Document> own = pieces.size() == 1 ? documents : YamlText.read(piece, source);
            boolean firstIsRead = own.isEmpty() || !followsAnEmptyDocument(own.get(0), piece);
            if (own.size() > 1 || !firstIsRead) {
                int line = documents.get(firstIsRead ? read + 1 : read).line();
                throw new UserError(source + ":" + line + ": " + causeAndRemedy(piece, encoding));
            }
            read += own.size();
        }
    }

    static boolean mayHaveAliases(String text) {
        Set<String> anchors = text.indexOf('&') < 0
                ? Set.of()
                : ANCHOR.matcher(text).results().map(anchor -> anchor.group(1)).collect(toSet());
        return !anchors.isEmpty() && ALIAS.matcher(text).results().anyMatch(alias -> anchors.contains(alias.group(1)));
    }

    /** A mapping that starts in the first column ends only at a line that starts with a marker or a directive. */
    private static boolean isPlainlyOneDocument(String piece) {
        var start = BLOCK_MAPPING.matcher(piece);
        if (!start.lookingAt() || markersIn(piece.substring(0, start.end())) > 1) {
            return false;
        }
        for (String marker : List.of("---", "...", "%")) {
            for (int at = piece.indexOf(marker, start.end()); at > 0; at = piece.indexOf(marker, at + 1)) {
                if ("\n\r\u0085\u2028\u2029\uFEFF".indexOf(piece.charAt(at - 1)) >= 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean followsAnEmptyDocument(Document document, String piece) {
        return markersIn(String.join("\n", piece.lines().limit(document.line()).toList())) > 1;
    }

    private static long markersIn(String text) {
        return text.lines().filter(line -> line.startsWith("---")).count();
    }

    private static String causeAndRemedy(String piece, Charset encoding) {
        if (!encoding.equals(UTF_8)) {
            return "the file is " + encoding + ", so Kustomize reads only its first document. Save it as UTF-8.";
        }
        if (piece.contains("\r---")) {
            return "lines end in a bare carriage return, so Kustomize reads only the first document."
                    + " Save the file with LF or CRLF.";
        }
        if (piece.contains("\uFEFF---")) {
            return "a byte order mark stands before the \"---\" above, so Kustomize would drop this document. Remove the mark.";
        }
        return "Kustomize would drop this document. Put a line that holds only \"---\" before it.";
    }
}
