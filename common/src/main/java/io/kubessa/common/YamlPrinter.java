package io.kubessa.common;

import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Writes JSON values through SnakeYAML's emitter, quoting each string that a reader could take for something else. */
final class YamlPrinter {
    /** Dates, times and the two special keys are strings to kubectl, but not to every reader. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[0-9][-+0-9_.: TZ]*+|=|<<");

    private static final ImplicitTuple NO_TAG = new ImplicitTuple(true, true);

    private YamlPrinter() {}

    static String print(Json value) {
        var options = new DumperOptions();
        options.setSplitLines(false);
        var text = new StringWriter();
        var out = new Emitter(text, options);
        try {
            out.emit(new StreamStartEvent(null, null));
            out.emit(new DocumentStartEvent(null, null, false, null, null));
            write(value, out);
            out.emit(new DocumentEndEvent(null, null, false));
            out.emit(new StreamEndEvent(null, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Only double-quoted strings hold this mark. The emitter leaves it bare, and kubectl may then lose its place.
        return text.toString().replace("\uFEFF", "\\uFEFF");
    }

    private static void write(Json json, Emitter out) throws IOException {
        Json value = json.unwrapped();
        if (value instanceof Obj obj) {
            out.emit(new MappingStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (var field : obj.fields().entrySet()) {
                scalar(field.getKey(), style(field.getKey()), out);
                write(field.getValue(), out);
            }
            out.emit(new MappingEndEvent(null, null));
        } else if (value instanceof Arr arr) {
            FlowStyle style = arr.equals(YamlText.MASK) ? FlowStyle.FLOW : FlowStyle.BLOCK;
            out.emit(new SequenceStartEvent(null, null, true, null, null, style));
            for (Json item : arr.items()) {
                write(item, out);
            }
            out.emit(new SequenceEndEvent(null, null));
        } else if (value instanceof Str str) {
            scalar(str.value(), style(str.value()), out);
        } else if (value.isUnknown()) {
            scalar("[unknown]", ScalarStyle.DOUBLE_QUOTED, out);
        } else {
            scalar(JsonText.print(value), ScalarStyle.PLAIN, out);
        }
    }

    private static void scalar(String text, ScalarStyle style, Emitter out) throws IOException {
        out.emit(new ScalarEvent(null, null, NO_TAG, text, null, null, style));
    }

    /** A wish: the emitter quotes whatever the syntax does not allow in this style. */
    private static ScalarStyle style(String text) {
        if (text.chars().anyMatch(YamlPrinter::isInvisible)
                || !(YamlScalars.resolve(text) instanceof Str)
                || AMBIGUOUS.matcher(text).matches()) {
            return ScalarStyle.DOUBLE_QUOTED;
        }
        return text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
    }

    private static boolean isInvisible(int c) {
        return c > '~'
                && (c == '\u0085' || c == '\u2028' || c == '\u2029' || c == '\uFEFF' || YamlProblems.isFalseSpace(c));
    }
}
