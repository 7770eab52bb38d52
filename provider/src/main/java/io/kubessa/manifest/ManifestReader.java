package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/**
 * Reads a component's sources. It is thread-safe, and each call throws one error that lists all that is wrong.
 *
 * <p>No source passes in silence as "no objects", because the engine would then delete what it held before.
 */
public final class ManifestReader {
    private static final String NO_OBJECTS = ": holds no objects. To delete what it held, remove it from the program.";

    private final Kustomize kustomize;
    private final Downloads downloads;
    private final Messages messages;

    public ManifestReader(
            boolean kustomizeExecPlugins, Map<String, String> env, Messages messages, Cancellation cancellation) {
        this.kustomize = new Kustomize(kustomizeExecPlugins, env, messages, cancellation);
        this.downloads = new Downloads(env, cancellation);
        this.messages = messages;
    }

    public List<Manifest> directory(String pathOrAddress) {
        String origin = Addresses.shown(pathOrAddress);
        var found = new ManifestCollector(messages);
        kustomize.build(pathOrAddress).forEach(document -> found.add(document.value(), origin));
        return atLeastOne(found.manifests(), origin);
    }

    public List<Manifest> file(String pathOrUrl) {
        var found = new ManifestCollector(messages);
        addFile(pathOrUrl, found);
        return atLeastOne(found.manifests(), Addresses.shown(pathOrUrl));
    }

    /** The YAML is a string, a secret string or absent. Secrets and unknowns in the objects stay what they are. */
    public List<Manifest> group(List<String> filesGlobsUrls, Json yaml, List<Json> objs) {
        var found = new ManifestCollector(messages);
        for (String source : filesGlobsUrls) {
            found.attempt(() -> filesOf(source).forEach(file -> found.attempt(() -> addGroupFile(file, found))));
        }
        if (yaml.isPresent() && !yaml.isNull()) {
            found.attempt(() -> addInline(yaml, found));
        }
        for (int i = 0; i < objs.size(); i++) {
            found.add(objs.get(i), "objs[" + i + "]");
        }
        return found.manifests();
    }

    /** For the v1 components: lists stay whole, and documents without a kind are left out, as they expect. */
    public List<Obj> decode(String text) {
        return asTheyAre(YamlText.read(text, "yaml"), "yaml");
    }

    /** For the v1 Directory, which keeps Kustomize's load restrictions. */
    public List<Obj> legacyDirectory(String path) {
        String origin = Addresses.shown(path);
        return atLeastOne(asTheyAre(kustomize.buildRestricted(path), origin), origin);
    }

    /** Whether a file, a folder or a pattern's folder is on this machine. If so it is read, whatever its name looks like. */
    public static boolean existsLocally(String source) {
        return new File(source).exists()
                || (!Addresses.isUrl(source) && Globs.isPattern(source) && Globs.hasFolder(source));
    }

    /** Marks each value as secret, but for the four that name the object. */
    public static Obj allSecret(Obj object) {
        return SecretLeaves.allButIdentity(object);
    }

    private List<String> filesOf(String source) {
        if (Addresses.isUrl(source) || !Globs.isPattern(source) || Files.exists(YamlFile.path(source))) {
            return List.of(source);
        }
        List<String> files = Globs.expand(source);
        if (files.isEmpty() && !Globs.hasFolder(source)) {
            throw new UserError(source + ": no such directory" + YamlFile.lookedIn(YamlFile.path(source))
                    + ". Check the path. To delete what the pattern matched, remove it from the program.");
        }
        if (files.isEmpty()) {
            messages.warn(source + ": matches no file" + YamlFile.lookedIn(YamlFile.path(source))
                    + ". Objects that it matched before will be deleted.");
        }
        return files;
    }

    private void addGroupFile(String file, ManifestCollector found) {
        int before = found.count();
        addFile(file, found);
        if (found.count() == before && Addresses.isUrl(file)) {
            throw new UserError(Addresses.shown(file) + NO_OBJECTS);
        }
        warnIfEmpty(found.count() - before, file);
    }

    private void addFile(String pathOrUrl, ManifestCollector found) {
        if (pathOrUrl.isBlank()) {
            throw new UserError("The path of a manifest is empty. Give a file or a URL.");
        }
        String source = Addresses.shown(pathOrUrl);
        String text = Addresses.isUrl(pathOrUrl) && !existsLocally(pathOrUrl)
                ? downloads.text(pathOrUrl)
                : YamlFile.text(YamlFile.path(pathOrUrl));
        for (Document document : YamlText.read(text, source)) {
            found.add(document.value(), source + ":" + document.line());
        }
    }

    private void addInline(Json yaml, ManifestCollector found) {
        int before = found.count();
        for (Document document : YamlText.read(yaml.text(), "yaml")) {
            Json value = yaml instanceof Json.Secret ? Json.secret(document.value()) : document.value();
            found.add(value, "yaml:" + document.line());
        }
        warnIfEmpty(found.count() - before, "yaml");
    }

    private void warnIfEmpty(int count, String source) {
        if (count == 0) {
            messages.warn(source + ": holds no objects. Any that it held before will be deleted.");
        }
    }

    private List<Obj> asTheyAre(List<Document> documents, String source) {
        var found = new ManifestCollector(messages);
        for (Document document : documents) {
            found.addAsItIs(document.value(), source + ":" + document.line());
        }
        return found.manifests().stream().map(Manifest::object).toList();
    }

    private static <T> List<T> atLeastOne(List<T> objects, String source) {
        if (objects.isEmpty()) {
            throw new UserError(source + NO_OBJECTS);
        }
        return objects;
    }
}
