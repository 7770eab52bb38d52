package io.kubessa.plugin;

import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Bool;
import io.kubessa.common.Json.Num;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.Numbers;
import io.kubessa.common.UserError;
import io.kubessa.support.PulumiSignature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Set;

/** Pulumi's property values to and from {@link Json}. */
final class PropertyValues {
    static final String UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

    private static final String SECRET = "1b47061264138c4ac30d75fd1eb44270";
    private static final String RESOURCE = "5cf8f73096256a8f31e491e813e4eb8e";
    private static final String OUTPUT = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

    /** The engine also has one for each type: boolean, number, array, asset, archive and object. */
    private static final Set<String> UNKNOWNS = Set.of(
            UNKNOWN,
            "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
            "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
            "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
            "030794c1-ac77-496b-92df-f27374a8bd58",
            "e48ece36-62e2-4504-bad9-02848725956a",
            "dd056dcd-154b-4c76-9bd3-c8f88648b5ff");

    private PropertyValues() {}

    static Obj read(Struct struct) {
        // Sorted, since a protobuf map comes in any order.
        var keys = new ArrayList<>(struct.getFieldsMap().keySet());
        Collections.sort(keys);
        var fields = new LinkedHashMap<String, Json>(keys.size() * 2);
        keys.forEach(key -> fields.put(key, read(struct.getFieldsOrThrow(key))));
        return new Obj(fields);
    }

    static Struct write(Obj object) {
        Struct.Builder struct = Struct.newBuilder();
        object.fields().forEach((key, value) -> struct.putFields(key, write(value)));
        return struct.build();
    }

    static Obj reference(String urn, String id) {
        return Obj.EMPTY.with(PulumiSignature.KEY, RESOURCE).with("urn", urn).with("id", id);
    }

    private static Json read(Value value) {
        return switch (value.getKindCase()) {
            case STRING_VALUE ->
                UNKNOWNS.contains(value.getStringValue()) ? Json.UNKNOWN : Json.of(value.getStringValue());
            case NUMBER_VALUE -> number(value.getNumberValue());
            case BOOL_VALUE -> Json.of(value.getBoolValue());
            case LIST_VALUE ->
                Json.array(value.getListValue().getValuesList().stream().map(PropertyValues::read));
            case STRUCT_VALUE -> special(read(value.getStructValue()));
            case NULL_VALUE, KIND_NOT_SET -> Json.NULL;
        };
    }

    private static Json number(double value) {
        if (!Double.isFinite(value)) {
            throw new UserError(
                    "A number is infinite or not a number, which Kubernetes cannot store. Give a finite one.");
        }
        return new Num(Numbers.fromDouble(value));
    }

    private static Json special(Obj object) {
        Json value = object.get("value");
        return switch (object.text(PulumiSignature.KEY)) {
            case "" -> object;
            case SECRET -> Json.secret(value.isPresent() ? value : Json.NULL);
            case OUTPUT -> !value.isPresent() ? Json.UNKNOWN : object.flag("secret") ? Json.secret(value) : value;
            case RESOURCE ->
                object.get("id").isPresent()
                        ? (object.text("id").isEmpty() ? Json.UNKNOWN : object.get("id"))
                        : object.get("urn");
            // Assets and archives stay as they came, for a chart to read or the server to refuse.
            default -> object;
        };
    }

    private static Value write(Json json) {
        Value.Builder value = Value.newBuilder();
        if (json instanceof Str text) {
            value.setStringValue(text.value());
        } else if (json instanceof Obj object) {
            value.setStructValue(write(object));
        } else if (json instanceof Arr list) {
            ListValue.Builder items = ListValue.newBuilder();
            list.items().forEach(item -> items.addValues(write(item)));
            value.setListValue(items);
        } else if (json instanceof Num number) {
            value.setNumberValue(number.value().doubleValue());
        } else if (json instanceof Bool bool) {
            value.setBoolValue(bool.value());
        } else if (json instanceof Secret secret) {
            value.setStructValue(
                    write(Obj.EMPTY.with(PulumiSignature.KEY, SECRET).with("value", secret.value())));
        } else if (json.isUnknown()) {
            value.setStringValue(UNKNOWN);
        } else {
            value.setNullValue(NullValue.NULL_VALUE);
        }
        return value.build();
    }
}
