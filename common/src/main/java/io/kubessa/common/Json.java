package io.kubessa.common;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An immutable JSON value that may hold Pulumi's secrets and unknowns at any depth.
 *
 * <p>Reading never fails: a missing key gives {@link #ABSENT}, and the readers look through secrets.
 */
@SuppressWarnings("ClassInitializationDeadlock") // Special is reached only through this interface, which is first.
public sealed interface Json {
    Json NULL = Special.NULL;

    /** A value that is known only once the run is real. */
    Json UNKNOWN = Special.UNKNOWN;

    /** No value at all. It is never stored: putting it somewhere removes what was there. */
    Json ABSENT = Special.ABSENT;

    enum Special implements Json {
        NULL,
        UNKNOWN,
        ABSENT
    }

    record Str(String value) implements Json {}

    record Bool(boolean value) implements Json {}

    record Num(BigDecimal value) implements Json {
        public Num {
            value = value.stripTrailingZeros();
        }
    }

    record Secret(Json value) implements Json {
        @Override
        public String toString() {
            return "[secret]";
        }
    }

    record Arr(List<Json> items) implements Json {
        public Arr {
            items = KeyedItems.copyOf(items);
        }
    }

    /** Keeps its keys in order. It takes the map over, so the caller must not change that afterwards. */
    record Obj(Map<String, Json> fields) implements Json {
        public static final Obj EMPTY = new Obj(Map.of());

        public Obj {
            fields = Collections.unmodifiableMap(fields);
        }

        public Obj with(String key, Json value) {
            if (!value.isPresent() && !fields.containsKey(key)) {
                return this;
            }
            var copy = new LinkedHashMap<>(fields);
            if (value.isPresent()) {
                copy.put(key, value);
            } else {
                copy.remove(key);
            }
            return new Obj(copy);
        }

        public Obj with(String key, String value) {
            return with(key, new Str(value));
        }

        public Obj without(String... keys) {
            Obj result = this;
            for (String key : keys) {
                result = result.with(key, ABSENT);
            }
            return result;
        }
    }

    static Json of(String value) {
        return new Str(value);
    }

    static Json of(long value) {
        return new Num(BigDecimal.valueOf(value));
    }

    static Json of(boolean value) {
        return new Bool(value);
    }

    static Arr array(Stream<? extends Json> items) {
        return new Arr(items.<Json>map(item -> item).filter(Json::isPresent).toList());
    }

    static Json secret(Json value) {
        return value instanceof Secret || !value.isPresent() ? value : new Secret(value);
    }

    default boolean isPresent() {
        return this != Special.ABSENT;
    }

    default boolean isNull() {
        return unwrapped() == Special.NULL;
    }

    default boolean isUnknown() {
        return unwrapped() == Special.UNKNOWN;
    }

    default boolean isContainer() {
        return unwrapped() instanceof Obj || unwrapped() instanceof Arr;
    }

    /** This value without its own secret mark. Marks further down stay. */
    default Json unwrapped() {
        return this instanceof Secret secret ? secret.value().unwrapped() : this;
    }

    default Map<String, Json> fields() {
        return unwrapped() instanceof Obj obj ? obj.fields() : Map.of();
    }

    default List<Json> items() {
        return unwrapped() instanceof Arr arr ? arr.items() : List.of();
    }

    /** This value as an object; anything else reads as the empty one. */
    default Obj asObj() {
        return unwrapped() instanceof Obj obj ? obj : Obj.EMPTY;
    }

    default Json get(String... keys) {
        Json value = this;
        for (String key : keys) {
            value = value.fields().getOrDefault(key, ABSENT);
        }
        return value;
    }

    default Json item(int index) {
        return index >= 0 && index < items().size() ? items().get(index) : ABSENT;
    }

    /** The scalar under these keys as text, or "" where there is none. */
    default String text(String... keys) {
        Json value = get(keys).unwrapped();
        if (value instanceof Str str) {
            return str.value();
        }
        if (value instanceof Num num) {
            return JsonText.print(num);
        }
        return value instanceof Bool bool ? String.valueOf(bool.value()) : "";
    }

    default long numberOr(long fallback) {
        return unwrapped() instanceof Num num ? num.value().longValue() : fallback;
    }

    /** Whether the value under these keys is {@code true} or {@code "true"}. */
    default boolean flag(String... keys) {
        return text(keys).equals("true");
    }

    /** Whether this value or any inside it passes the test. */
    default boolean holds(Predicate<Json> test) {
        if (test.test(this)) {
            return true;
        }
        if (this instanceof Secret secret) {
            return secret.value().holds(test);
        }
        for (Json child : this instanceof Obj obj ? obj.fields().values() : items()) {
            if (child.holds(test)) {
                return true;
            }
        }
        return false;
    }

    default boolean holdsUnknown() {
        return holds(Json::isUnknown);
    }

    default boolean holdsSecret() {
        return holds(value -> value instanceof Secret);
    }

    /** Replaces each value, innermost first. Whatever does not change is shared with this value, not copied. */
    default Json rewrite(UnaryOperator<Json> change) {
        Json rebuilt = this;
        if (this instanceof Secret secret) {
            rebuilt = secret(secret.value().rewrite(change));
        } else if (this instanceof Obj obj) {
            rebuilt = rewriteFields(obj, change);
        } else if (this instanceof Arr arr) {
            rebuilt = rewriteItems(arr, change);
        }
        return change.apply(rebuilt);
    }

    /** This value without any secret mark. */
    default Json plain() {
        return rewrite(Json::unwrapped);
    }

    @SuppressWarnings("ReferenceEquality") // Identity tells "untouched" without comparing whole trees.
    private static Json rewriteFields(Obj obj, UnaryOperator<Json> change) {
        Map<String, Json> copy = null;
        for (var field : obj.fields().entrySet()) {
            Json value = field.getValue().rewrite(change);
            if (value != field.getValue()) {
                copy = copy == null ? new LinkedHashMap<>(obj.fields()) : copy;
                copy.compute(field.getKey(), (key, old) -> value.isPresent() ? value : null);
            }
        }
        return copy == null ? obj : new Obj(copy);
    }

    @SuppressWarnings("ReferenceEquality")
    private static Json rewriteItems(Arr arr, UnaryOperator<Json> change) {
        var items = new ArrayList<Json>(arr.items().size());
        boolean changed = false;
        for (Json item : arr.items()) {
            Json value = item.rewrite(change);
            changed |= value != item;
            items.add(value);
        }
        return changed ? array(items.stream()) : arr;
    }
}
