package io.kubessa.cli;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.YAMLException;

/** Pulumi.yaml, with changes to its {@code plugins.providers} that leave every other byte as it was. */
record ProjectFile(Path path, Encoding encoding, String text, Json value) {
    private static final List<String> PROVIDERS = List.of("plugins", "providers");

    /** How the file was saved, so that it can be saved alike. */
    record Encoding(Charset charset, boolean hasByteOrderMark) {}

    static ProjectFile read(Path path) {
        byte[] bytes = YamlFile.bytes(path);
        String text = YamlFile.decode(bytes, path.toString());
        Charset charset = YamlFile.encoding(bytes);
        return parse(path, new Encoding(charset, text.getBytes(charset).length < bytes.length), text);
    }

    private static ProjectFile parse(Path path, Encoding encoding, String text) {
        List<Document> documents = YamlText.read(text, path.toString());
        if (documents.size() != 1 || documents.get(0).value().text("name").isEmpty()) {
            int line = documents.isEmpty()
                    ? 1
                    : documents.get(documents.size() - 1).line();
            throw new UserError(path + ":" + line
                    + ": a Pulumi project is one mapping with a name and a runtime, and this is not.");
        }
        Json value = documents.get(0).value();
        if (!isEmptyOr(value.get("plugins"), Obj.class)
                || !isEmptyOr(value.get("plugins", "providers"), Json.Arr.class)) {
            throw new UserError(path + ": plugins must be a mapping, and plugins.providers a list.");
        }
        return new ProjectFile(path, encoding, text, value);
    }

    List<Json> providers() {
        return value.get("plugins", "providers").items();
    }

    ProjectFile withFirst(List<Json> entries) {
        List<Json> wanted =
                Stream.concat(entries.stream(), providers().stream()).toList();
        return edited(wanted, before -> new YamlEditor(before).prepend(PROVIDERS, entries));
    }

    ProjectFile without(Predicate<Json> unwanted) {
        for (int i = 0; i < providers().size(); i++) {
            if (unwanted.test(providers().get(i))) {
                int index = i;
                var wanted = new ArrayList<>(providers());
                wanted.remove(index);
                return edited(wanted, before -> new YamlEditor(before).remove(PROVIDERS, index))
                        .without(unwanted);
            }
        }
        return this;
    }

    void save() {
        try {
            Files.write(path, (encoding.hasByteOrderMark() ? "\uFEFF" + text : text).getBytes(encoding.charset()));
        } catch (IOException e) {
            throw new UserError(path + ": cannot be written. Check its permissions.");
        }
    }

    /** Reads the result back, so that an unusual layout is refused and never damaged. */
    private ProjectFile edited(List<Json> wanted, UnaryOperator<String> edit) {
        try {
            ProjectFile result = parse(path, encoding, edit.apply(text));
            if (result.providers().equals(wanted) && result.allElse().equals(allElse())) {
                return result;
            }
        } catch (UserError | YAMLException e) {
            throw cannotEdit();
        }
        throw cannotEdit();
    }

    private Json allElse() {
        return value.asObj().with("plugins", value.get("plugins").asObj().without("providers"));
    }

    private UserError cannotEdit() {
        return new UserError(
                path + ": its plugins section is laid out in a way that cannot be edited safely, so nothing was"
                        + " changed. Write that section as plain block YAML, without anchors, and try again.");
    }

    private static boolean isEmptyOr(Json value, Class<? extends Json> type) {
        return !value.isPresent() || value.isNull() || type.isInstance(value);
    }
}
