package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.manifest.KustomizeInputs.Kustomization;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words in a directory's files that hold no secret, going by where they stand: paths, and names of objects and fields. */
final class KustomizeNames {
    private static final Pattern PATH_OR_ADDRESS = Pattern.compile("(?!.*: )[^\\n{}]++");
    private static final Pattern FILE_NAME = Pattern.compile("[\\w./-]*\\.[a-z]{2,10}");
    private static final Pattern FIELD = Pattern.compile("[A-Za-z][\\w./-]*+");

    /** The keys of a kustomization under which only names stand. */
    private static final Set<String> NAMING = Set.of(
            "apiVersion",
            "group",
            "version",
            "kind",
            "name",
            "namespace",
            "behavior",
            "fieldPath",
            "fieldPaths",
            "labelSelector",
            "crds",
            "valuesFile",
            "additionalValuesFiles");

    /** The keys under which anything may stand. */
    private static final Set<String> FREE_FORM = Set.of("literals", "valuesInline", "patch");

    private final Set<String> names = new HashSet<>();

    private KustomizeNames() {}

    static Set<String> of(String directory, KustomizeInputs inputs) {
        var found = new KustomizeNames();
        found.addPathOrAddress(directory, new File(directory));
        inputs.kustomizations().forEach(found::addKustomization);
        inputs.files().forEach(file -> found.addIdentities(() -> YamlFile.text(file)));
        found.names.remove("");
        return found.names;
    }

    private void addKustomization(Kustomization kustomization) {
        Json value = kustomization.value();
        addNames(value, false);
        for (String entry : kustomization.entries()) {
            if (PATH_OR_ADDRESS.matcher(entry).matches()) {
                addPathOrAddress(entry, kustomization.resolve(entry));
            } else {
                addIdentities(() -> entry);
            }
        }
        for (String list : List.of("configMapGenerator", "secretGenerator")) {
            for (Json generator : value.get(list).items()) {
                Stream.of("files", "envs")
                        .flatMap(key -> generator.get(key).items().stream())
                        .forEach(source -> {
                            String path = source.text().substring(source.text().indexOf('=') + 1);
                            // What names no file may be a literal that was put in the wrong list.
                            if (list.equals("configMapGenerator")
                                    || kustomization.resolve(path).isFile()
                                    || FILE_NAME.matcher(source.text()).matches()) {
                                names.add(source.text());
                                addPathOrAddress(path, kustomization.resolve(path));
                            }
                        });
            }
        }
    }

    private void addNames(Json value, boolean naming) {
        if (naming) {
            names.add(value.text());
        }
        value.items().forEach(item -> addNames(item, naming));
        value.fields().forEach((key, field) -> {
            if (FIELD.matcher(key).matches() && !field.isNull()) {
                names.add(key);
            }
            if (!FREE_FORM.contains(key)) {
                addNames(field, NAMING.contains(key));
            }
        });
    }

    private void addPathOrAddress(String entry, File local) {
        String shown = Addresses.shown(entry);
        names.add(shown);
        if (Addresses.isRemote(entry)) {
            // Git is given the repository and the ref apart.
            names.addAll(List.of(shown.split("(?<!:)//|[?&](ref|version)=|[?&]")));
        }
        try {
            for (File path :
                    List.of(local.getCanonicalFile(), new File(local.toURI().normalize()))) {
                for (File above = path; above != null; above = above.getParentFile()) {
                    names.add(Addresses.shown(above.getPath()));
                }
            }
        } catch (IOException e) {
            // It has no other spelling, then.
        }
    }

    /** Of objects, and of the operations of a JSON patch. */
    private void addIdentities(Supplier<String> yaml) {
        try {
            for (var document : YamlText.read(yaml.get(), "")) {
                Json object = document.value();
                names.addAll(List.of(object.text("apiVersion"), object.text("kind")));
                names.addAll(List.of(object.text("metadata", "name"), object.text("metadata", "namespace")));
                object.items().stream()
                        .filter(operation -> operation.get("op").isPresent())
                        .forEach(operation -> names.addAll(List.of(operation.text("path"), operation.text("from"))));
            }
        } catch (UserError e) {
            // Nothing in it is known to be a name.
        }
    }
}
