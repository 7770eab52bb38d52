package io.kubessa.common;

import java.util.List;
import java.util.Optional;

/** YAML to and from text, with the meaning that kubectl gives it. Errors name a line and never quote one. */
public final class YamlText {
    /** A document that holds something, and the line on which that starts. */
    public record Document(Json value, int line) {}

    /** The most bytes that one source may have. */
    public static final int MAX_BYTES = 128 << 20;

    /** The most keys and values that one source may have, which bounds the memory that tiny ones take. */
    static final int MAX_VALUES = 5_000_000;

    /** The most mappings and lists that may lie inside one another. */
    public static final int MAX_DEPTH = 200;

    /** Prints as {@code [secret]}. That is a list, so a server refuses it instead of storing it as the value. */
    public static final Json MASK = new Json.Arr(List.of(Json.of("secret")));

    private YamlText() {}

    /** One document in block style. Secrets are written in clear, and an unknown as the string {@code [unknown]}. */
    public static String print(Json value) {
        return YamlPrinter.print(value);
    }

    /** Reads YAML documents, or JSON values in a row. The source is what errors call the text. */
    public static List<Document> read(String text, String source) {
        if (text.length() > MAX_BYTES) {
            throw YamlFile.tooLarge(source);
        }
        String clean = asKubectlSplits(withoutByteOrderMarks(text));
        Optional<List<Document>> json =
                YamlJsonStream.isLikely(clean) ? YamlJsonStream.read(clean, source) : Optional.empty();
        return json.orElseGet(() -> YamlReader.read(clean, source));
    }

    /** kubectl cuts a file into documents line by line. That ends the last line, and lets a comment touch a "---". */
    private static String asKubectlSplits(String text) {
        String spaced = (text.startsWith("---#") ? "--- " + text.substring(3) : text).replace("\n---#", "\n--- #");
        return spaced.endsWith("\n") || spaced.endsWith("\r") ? spaced : spaced + "\n";
    }

    /** YAML allows one before each document, as in files that were joined with {@code cat} or text that a program read. */
    private static String withoutByteOrderMarks(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\n\uFEFF", "\n");
    }
}
