package io.kubessa.component;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.JsonText;
import io.kubessa.common.SdkContract;
import io.kubessa.common.UserError;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.manifest.Manifest;
import io.kubessa.manifest.ManifestReader;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.support.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the objects that a component's inputs name. What is not known yet is left out, and noted. */
final class Sources {
    /** One object, with the options that a transformation chose for it. */
    record Item(Manifest manifest, Json options) {}

    private final ManifestReader reader;
    private final ChartObjects charts;
    private final List<String> unknown = new ArrayList<>();

    Sources(ProviderContext context, Messages messages) {
        reader = reader(context, messages);
        charts = new ChartObjects(context, messages);
    }

    static ManifestReader reader(ProviderContext context, Messages messages) {
        return new ManifestReader(
                context.settings().isOn(Setting.ENABLE_KUSTOMIZE_PLUGINS),
                context.settings().env(),
                messages,
                context.cancellation());
    }

    /** For a component, whose type and name give a chart its defaults. */
    List<Item> read(String type, String name, Obj inputs) {
        if (!type.equals(SdkContract.CHART)) {
            return read(inputs);
        }
        boolean isNamed = inputs.get("name").isUnknown() || !inputs.text("name").isEmpty();
        return read(isNamed ? inputs : inputs.with("name", name)).stream()
                .map(Sources::retainedIfKept)
                .toList();
    }

    List<Item> read(Obj inputs) {
        if (inputs.get("rendered").isPresent()) {
            return knownItems(inputs, "rendered").stream()
                    .flatMap(this::transformed)
                    .toList();
        }
        var manifests = new ArrayList<Manifest>();
        if (inputs.get("chart").isPresent()) {
            inputs.fields().keySet().stream()
                    .filter(key -> inputs.get(key).holdsUnknown())
                    .forEach(unknown::add);
            manifests.addAll(unknown.isEmpty() ? charts.read(inputs) : List.of());
        }
        if (isKnown(inputs, "directory")) {
            manifests.addAll(reader.directory(inputs.text("directory")));
        }
        if (isKnown(inputs, "file")) {
            manifests.addAll(reader.file(inputs.text("file")));
        }
        List<String> files =
                knownItems(inputs, "files").stream().map(Json::text).toList();
        List<Json> objs = knownItems(inputs, "objs").stream()
                .filter(object -> hasKnownIdentity(object, "objs"))
                .toList();
        manifests.addAll(reader.group(files, isKnown(inputs, "yaml") ? inputs.get("yaml") : Json.ABSENT, objs));
        return manifests.stream()
                .map(manifest -> new Item(manifest, Json.ABSENT))
                .toList();
    }

    /** The inputs that held something unknown. */
    List<String> unknownInputs() {
        return unknown.stream().distinct().toList();
    }

    boolean isKnown(Obj inputs, String key) {
        if (inputs.get(key).isUnknown()) {
            unknown.add(key);
        }
        return inputs.get(key).isPresent()
                && !inputs.get(key).isUnknown()
                && !inputs.get(key).isNull();
    }

    private List<Json> knownItems(Obj inputs, String key) {
        Json list = isKnown(inputs, key) ? inputs.get(key) : new Arr(List.of());
        if (!(list.unwrapped() instanceof Arr)) {
            throw new UserError("The input " + key + " is not a list. Put its value in one.");
        }
        if (list.items().stream().anyMatch(Json::isUnknown)) {
            unknown.add(key);
        }
        return list.items().stream()
                .filter(item -> !item.isUnknown())
                .map(item -> list instanceof Secret ? Json.secret(item) : item)
                .toList();
    }

    /** A child is named after its object, so it cannot be registered without knowing which that is. */
    private boolean hasKnownIdentity(Json object, String input) {
        boolean known = Stream.of(
                                object.get("apiVersion"),
                                object.get("kind"),
                                object.get("metadata"),
                                object.get("metadata", "name"),
                                object.get("metadata", "namespace"),
                                object.get("items"))
                        .noneMatch(Json::isUnknown)
                && object.get("items").items().stream()
                        .allMatch(item -> !item.isUnknown() && hasKnownIdentity(item, input));
        if (!known) {
            unknown.add(input);
        }
        return known;
    }

    /** The SDK sends an object that it transformed as text, with the Outputs that were put in it alongside. */
    private Stream<Item> transformed(Json entry) {
        if (!isKnown(entry.asObj(), "json")) {
            return Stream.empty();
        }
        Obj object = JsonText.parse(entry.text("json")).asObj();
        for (Json placed : entry.get("values").items()) {
            object = SdkContract.readPath(placed.get("path"))
                    .set(object, placed.get("value").isPresent() ? placed.get("value") : Json.NULL);
        }
        Json whole = entry instanceof Secret || entry.get("json") instanceof Secret ? Json.secret(object) : object;
        if (!hasKnownIdentity(whole, "rendered")) {
            return Stream.empty();
        }
        try {
            return reader.group(List.of(), Json.ABSENT, List.of(whole)).stream()
                    .map(read -> new Item(new Manifest(read.object(), entry.text("origin")), entry.get("options")));
        } catch (UserError e) {
            throw new UserError(Objects.toString(e.getMessage()).replace("objs[0]", entry.text("origin")));
        }
    }

    private static Item retainedIfKept(Item item) {
        return HelmOutput.isKept(item.manifest().object())
                        && !item.options().get("retainOnDelete").isPresent()
                ? new Item(item.manifest(), item.options().asObj().with("retainOnDelete", Json.of(true)))
                : item;
    }
}
