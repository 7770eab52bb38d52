package io.kubessa.common;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json.Obj;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One step of a {@link FieldPath}. Its text is how it reads inside a path. */
public sealed interface Step {
    /** The position that this step picks in a list, or -1. */
    default int indexIn(List<Json> items) {
        return -1;
    }

    default Json in(Json parent) {
        return parent.item(indexIn(parent.items()));
    }

    record Field(String name) implements Step {
        private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][\\w-]*");

        @Override
        public Json in(Json parent) {
            return parent.get(name);
        }

        @Override
        public String toString() {
            return PLAIN.matcher(name).matches() ? "." + name : "[\"" + name.replace("\"", "\\\"") + "\"]";
        }
    }

    record Index(int position) implements Step {
        @Override
        public int indexIn(List<Json> items) {
            return position < items.size() ? position : -1;
        }

        @Override
        public String toString() {
            return "[" + position + "]";
        }
    }

    /** The entry of a list that the server merges by these fields. */
    record Keyed(Obj key) implements Step {
        public static Keyed of(Json item, Collection<String> keyFields) {
            var key = new TreeMap<String, Json>();
            keyFields.stream()
                    .filter(name -> item.get(name).isPresent())
                    .forEach(name -> key.put(name, item.get(name).plain()));
            return new Keyed(new Obj(key));
        }

        @Override
        public int indexIn(List<Json> items) {
            if (items instanceof KeyedItems indexed
                    && !key.fields().isEmpty()
                    && (key.fields().size() == 1 || indexed.positionOf(this) >= 0)) {
                return indexed.positionOf(this);
            }
            int defaulted = -1;
            for (int i = 0; i < items.size(); i++) {
                int given = givenKeyFields(items.get(i));
                if (given == key.fields().size()) {
                    return i;
                }
                defaulted = defaulted < 0 && given > 0 ? i : defaulted;
            }
            return defaulted;
        }

        /** How many key fields the item gives, or -1 if one differs. A program may leave one to its default. */
        private int givenKeyFields(Json item) {
            int given = 0;
            for (var field : key.fields().entrySet()) {
                Json value = item.get(field.getKey()).unwrapped();
                if (value.equals(field.getValue())) {
                    given++;
                } else if (value.isPresent()
                        || (field.getKey().equals("protocol")
                                && !field.getValue().text().equals("TCP"))) {
                    return -1;
                }
            }
            return given;
        }

        @Override
        public String toString() {
            return key.fields().entrySet().stream()
                    .map(field -> field.getKey() + "=" + field.getValue().text())
                    .collect(joining(",", "[", "]"));
        }
    }

    /** One value of a list that the server treats as a set. */
    record Member(Json value) implements Step {
        @Override
        public int indexIn(List<Json> items) {
            return IntStream.range(0, items.size())
                    .filter(i -> items.get(i).plain().equals(value))
                    .findFirst()
                    .orElse(-1);
        }

        @Override
        public String toString() {
            return "[=" + JsonText.print(value) + "]";
        }
    }

    /** Every key or position, in a pattern. */
    record Any() implements Step {
        @Override
        public String toString() {
            return "[*]";
        }
    }
}
