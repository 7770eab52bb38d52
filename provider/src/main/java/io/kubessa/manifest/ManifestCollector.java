package io.kubessa.manifest;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.Numbers;
import io.kubessa.kinds.Definitions;
import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the objects in a component's documents, and what is wrong with those that are none. */
final class ManifestCollector {
    private final List<Manifest> manifests = new ArrayList<>();
    private final Problems problems = new Problems();
    private final Messages messages;

    ManifestCollector(Messages messages) {
        this.messages = messages;
    }

    /** Objects and problems so far. */
    int count() {
        return manifests.size() + problems.count();
    }

    /** The objects, or an error if there was any problem. */
    List<Manifest> manifests() {
        problems.throwIfAny();
        return List.copyOf(manifests);
    }

    void attempt(Runnable reading) {
        problems.attempt(reading);
    }

    void add(Json document, String origin) {
        add(document, origin, origin);
    }

    void addAsItIs(Json document, String origin) {
        if (document.text("kind").isEmpty() || document.text("apiVersion").isEmpty()) {
            messages.warn(origin + ": skipped, because the document has no kind or no apiVersion.");
        } else {
            checkNumbers(document, origin);
            manifests.add(new Manifest(document.asObj(), origin));
        }
    }

    private void add(Json document, String origin, String place) {
        if (hasUnknownIdentity(document)) {
            messages.warn(place + ": left out of the preview, because its name or kind is not known yet.");
        } else if (!(document.unwrapped() instanceof Obj object)) {
            problems.add(place + ": " + describeNonObject(document.unwrapped()));
        } else if (isList(object)) {
            addItems(document, origin, place);
        } else if (isIdentified(object, place)) {
            checkNumbers(document, place);
            Obj marked = document instanceof Json.Secret ? SecretLeaves.allButIdentity(object) : object;
            boolean longCoreName = object.text("apiVersion").equals("core/v1");
            manifests.add(new Manifest(longCoreName ? marked.with("apiVersion", "v1") : marked, origin));
        }
    }

    private void addItems(Json list, String origin, String place) {
        boolean secret = list instanceof Json.Secret || list.get("items") instanceof Json.Secret;
        List<Json> items = list.get("items").items();
        for (int i = 0; i < items.size(); i++) {
            Json item = withKindOfList(items.get(i), list);
            add(secret ? Json.secret(item) : item, origin, place + ", items[" + i + "]");
        }
    }

    /** The API server leaves the kind out of the items of a typed list, such as a ConfigMapList. */
    private static Json withKindOfList(Json item, Json list) {
        String kind = list.text("kind");
        if (item instanceof Obj object
                && kind.endsWith("List")
                && !item.get("kind").isPresent()
                && !item.get("apiVersion").isPresent()) {
            return object.with("apiVersion", list.get("apiVersion"))
                    .with("kind", kind.substring(0, kind.length() - "List".length()));
        }
        return item;
    }

    private static boolean isList(Obj object) {
        Json items = object.get("items");
        return items.unwrapped() instanceof Arr
                || (items.isNull() && object.text("kind").endsWith("List"));
    }

    private static boolean hasUnknownIdentity(Json object) {
        Json metadata = object.get("metadata");
        return Stream.of(
                        object,
                        object.get("apiVersion"),
                        object.get("kind"),
                        object.get("items"),
                        metadata,
                        metadata.get("name"),
                        metadata.get("namespace"))
                .anyMatch(Json::isUnknown);
    }

    private boolean isIdentified(Obj object, String place) {
        if (object.text("apiVersion").startsWith("kustomize.config.k8s.io/")
                && !object.get("metadata", "name").isPresent()) {
            problems.add(place + ": this is a kustomization, not an object. Give its folder to a Directory instead.");
            return false;
        }
        int before = problems.count();
        var missing = new ArrayList<String>();
        for (String field : List.of("apiVersion", "kind", "metadata.name", "metadata.namespace")) {
            Json value = object.get(field.split("\\.", -1)).unwrapped();
            if (!value.isPresent() || value.isNull() || value.equals(Json.of(""))) {
                missing.add(field);
            } else if (!(value instanceof Str)) {
                problems.add(place + ": " + field + " is not a string. Put it in quotes.");
            }
        }
        missing.remove("metadata.namespace");
        if (!missing.isEmpty()) {
            problems.add(place + ": the object has no " + String.join(" and no ", missing)
                    + ". Each one needs apiVersion, kind and metadata.name; check their spelling and indentation.");
        }
        return problems.count() == before;
    }

    /** A CRD's bounds are doubles on the server too, and generated ones often hold the largest 64-bit integer. */
    private void checkNumbers(Json document, String place) {
        if (Definitions.isDefinition(document)) {
            return;
        }
        for (FieldPath path : Numbers.inexactIn(document)) {
            problems.add(place + ": " + (path.size() == 0 ? "a secret value" : path) + " " + Numbers.INEXACT);
        }
    }

    private static String describeNonObject(Json value) {
        if (value instanceof Arr) {
            return "a list stands where an object is needed. Separate objects with \"---\", or put them under the items of a List.";
        }
        if (value.text().startsWith("version https://git-lfs")) {
            return "this is a Git LFS pointer, not a manifest. Run \"git lfs pull\".";
        }
        return "this is not a Kubernetes object, which is a mapping with apiVersion, kind and metadata.name.";
    }
}
