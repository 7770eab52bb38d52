package io.kubessa.common;

import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Bool;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** JSON to and from text. Text that is not JSON throws Jackson's unchecked exception. */
public final class JsonText {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final int LONGEST_PLAIN_INTEGER = 21;

    private JsonText() {}

    public static Json parse(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            return readOnly(parser);
        }
    }

    public static Json parse(byte[] text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            return readOnly(parser);
        }
    }

    /** Reads the value that starts at the parser's current token. */
    public static Json read(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == null) {
            throw new StreamReadException(parser, "The text holds no JSON value");
        }
        return switch (token) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readArray(parser);
            case VALUE_STRING -> new Str(parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Num(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> Json.of(token == JsonToken.VALUE_TRUE);
            default -> Json.NULL;
        };
    }

    /** Compact JSON. Secrets are written in clear, and an unknown as the string {@code [unknown]}. */
    public static String print(Json value) {
        var text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(value, out);
        }
        return text.toString();
    }

    /** The same text for equal values, whatever the order of their keys. */
    public static String canonical(Json value) {
        return print(value.rewrite(part -> part instanceof Obj obj ? new Obj(new TreeMap<>(obj.fields())) : part));
    }

    private static Json readOnly(JsonParser parser) {
        parser.nextToken();
        Json value = read(parser);
        if (parser.nextToken() != null) {
            throw new StreamReadException(parser, "More text follows the JSON value");
        }
        return value;
    }

    private static Json readObject(JsonParser parser) {
        var fields = new LinkedHashMap<String, Json>(4);
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            fields.put(key, read(parser));
        }
        return fields.isEmpty() ? Obj.EMPTY : new Obj(fields);
    }

    private static Json readArray(JsonParser parser) {
        var items = new ArrayList<Json>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(parser));
        }
        return new Arr(items);
    }

    private static void write(Json json, JsonGenerator out) {
        Json value = json.unwrapped();
        if (value instanceof Obj obj) {
            out.writeStartObject();
            obj.fields().forEach((key, field) -> write(field, out.writeName(key)));
            out.writeEndObject();
        } else if (value instanceof Arr arr) {
            out.writeStartArray();
            arr.items().forEach(item -> write(item, out));
            out.writeEndArray();
        } else if (value instanceof Str str) {
            out.writeString(str.value());
        } else if (value instanceof Num num) {
            BigDecimal number = num.value();
            boolean huge = number.precision() - number.scale() > LONGEST_PLAIN_INTEGER;
            out.writeNumber(number.scale() <= 0 && !huge ? number.toPlainString() : number.toString());
        } else if (value instanceof Bool bool) {
            out.writeBoolean(bool.value());
        } else if (value.isUnknown()) {
            out.writeString("[unknown]");
        } else {
            out.writeNull();
        }
    }
}
