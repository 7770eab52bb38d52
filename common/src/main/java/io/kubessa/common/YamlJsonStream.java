package io.kubessa.common;

import io.kubessa.common.YamlText.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** JSON where YAML is expected. It needs a parser of its own: objects in a row, for one, are not YAML. */
final class YamlJsonStream {
    private static final Pattern START = Pattern.compile("\\s*+\\{\\s*+\"");

    private YamlJsonStream() {}

    static boolean isLikely(String text) {
        return START.matcher(text).lookingAt();
    }

    /** Empty for several documents, which the YAML reader must take. */
    static Optional<List<Document>> read(String text, String source) {
        if (text.contains("\n---")) {
            return Optional.empty();
        }
        var limits = StreamReadConstraints.builder()
                .maxNestingDepth(YamlText.MAX_DEPTH)
                .maxTokenCount(YamlText.MAX_VALUES)
                .maxStringLength(YamlText.MAX_BYTES)
                .build();
        var factory = JsonFactory.builder().streamReadConstraints(limits).build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
            return Optional.of(documents(parser, text, source));
        }
    }

    private static List<Document> documents(JsonParser parser, String text, String source) {
        var documents = new ArrayList<Document>();
        try {
            while (parser.nextToken() != null) {
                int line = parser.currentTokenLocation().getLineNr();
                documents.add(new Document(JsonText.read(parser), line));
            }
            return documents;
        } catch (StreamConstraintsException e) {
            throw new UserError(
                    "%s:%d: the JSON passes the limit of %d levels or of %d tokens, or has an oversized key or number."
                            .formatted(
                                    source,
                                    parser.currentLocation().getLineNr(),
                                    YamlText.MAX_DEPTH,
                                    YamlText.MAX_VALUES));
        } catch (JacksonException | NumberFormatException e) {
            // Jackson's message quotes the token, which may be a secret.
            return asYaml(text, source, parser.currentLocation().getLineNr());
        }
    }

    /** A comment or a trailing comma makes JSON into YAML, and kubectl accepts that. */
    private static List<Document> asYaml(String text, String source, int line) {
        try {
            return YamlReader.read(text, source);
        } catch (UserError e) {
            throw new UserError(
                    "%s:%d: not valid JSON. Look for a missing comma, quote or bracket on or before this line."
                            .formatted(source, line));
        }
    }
}
