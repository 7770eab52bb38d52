package io.kubessa.secrets;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Carries secret marks from what the program gave to what the server returned. */
public final class SecretMarks {
    private SecretMarks() {}

    /** Marks the places of the value that are secret in the template. */
    public static Json copy(Json template, Json value) {
        if (template instanceof Secret) {
            return Json.secret(value.plain());
        }
        if (value instanceof Secret || !template.holdsSecret()) {
            return value;
        }
        if (value instanceof Obj obj) {
            var fields = new LinkedHashMap<>(obj.fields());
            fields.replaceAll((name, field) -> copy(template.get(name), field));
            return new Obj(fields);
        }
        return value instanceof Arr list ? copyIntoList(template.items(), list) : value;
    }

    /** Marks each text that reveals a secret, such as a copy that a controller made. */
    public static Json onEchoes(Json value, SecretMask secrets) {
        return value.rewrite(part -> {
            boolean echo = part instanceof Str text
                    ? secrets.isRevealedBy(text.value())
                    : part instanceof Obj obj
                            && obj.fields().keySet().stream()
                                    .anyMatch(key -> isListKey(key)
                                            && !secrets.apply(key).equals(key));
            return echo ? Json.secret(part.plain()) : part;
        });
    }

    /** managedFields spells out the keys of list entries and the members of sets. */
    private static boolean isListKey(String key) {
        return key.startsWith("k:") || key.startsWith("v:");
    }

    /** Entries are paired by name, or by position if the lengths agree. Where that fails, the whole list is secret. */
    private static Json copyIntoList(List<Json> templates, Arr list) {
        var items = new ArrayList<>(list.items());
        for (int i = 0; i < templates.size(); i++) {
            Json template = templates.get(i);
            if (!template.holdsSecret()) {
                continue;
            }
            String name = template.text("name");
            int position = i;
            List<Integer> matches = IntStream.range(0, items.size())
                    .filter(j -> name.isEmpty()
                            ? j == position && items.size() == templates.size()
                            : items.get(j).text("name").equals(name))
                    .boxed()
                    .toList();
            if (matches.isEmpty()) {
                return Json.secret(list.plain());
            }
            matches.forEach(j -> items.set(j, copy(template, items.get(j))));
        }
        return new Arr(items);
    }
}
