package io.kubessa.kubeconfig;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlText;
import io.kubessa.common.YamlText.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Kubeconfig files merged as kubectl merges them: the first to define a name, or the current context, wins. */
final class Kubeconfig {
    private final List<String> sources = new ArrayList<>();
    private final Map<String, KubeconfigEntry> clusters = new TreeMap<>();
    private final Map<String, KubeconfigEntry> users = new TreeMap<>();
    private final Map<String, KubeconfigEntry> contexts = new TreeMap<>();
    private String currentContext = "";

    void add(String text, String source, Path folder) {
        sources.add(source);
        List<Document> documents = YamlText.read(text, source);
        if (documents.isEmpty()) {
            return;
        }
        Json config = documents.get(0).value();
        if (!(config instanceof Json.Obj) || !List.of("", "Config").contains(config.text("kind"))) {
            throw new UserError("%s:%d: this is not a kubeconfig, which is a mapping with clusters, users and contexts."
                    .formatted(source, documents.get(0).line()));
        }
        addNamed(config, "cluster", clusters, source, folder);
        addNamed(config, "user", users, source, folder);
        addNamed(config, "context", contexts, source, folder);
        currentContext = currentContext.isEmpty() ? config.text("current-context") : currentContext;
    }

    boolean hasCurrentContext() {
        return !currentContext.isEmpty();
    }

    /** The default namespace is for a context that names none. */
    SelectedContext select(KubeconfigChoice choice, String defaultNamespace) {
        String name = choice.context().isEmpty() ? currentContext : choice.context();
        if (name.isEmpty() && choice.cluster().isEmpty()) {
            throw error("no current-context is set. Set the provider's context, or run \"kubectl config use-context\". "
                    + known("context", contexts));
        }
        KubeconfigEntry context = name.isEmpty() ? KubeconfigEntry.NONE : find("context", name, contexts);
        KubeconfigEntry cluster =
                find("cluster", choice.cluster().isEmpty() ? context.text("cluster") : choice.cluster(), clusters);
        // Like kubectl, go on without credentials: contexts for "kubectl proxy" often name a user that does not exist.
        KubeconfigEntry user = users.getOrDefault(context.text("user"), KubeconfigEntry.NONE);
        return new SelectedContext(
                name, context.has("namespace") ? context.text("namespace") : defaultNamespace, cluster, user);
    }

    private static void addNamed(
            Json config, String type, Map<String, KubeconfigEntry> sections, String source, Path folder) {
        Json list = config.get(type + "s");
        if (list.isPresent() && !list.isNull() && !(list instanceof Json.Arr)) {
            throw new UserError(source + ": " + type + "s must be a list, with a \"- \" before each entry.");
        }
        var names = new HashSet<String>();
        for (Json entry : list.items()) {
            String name = entry.text("name");
            var section = new KubeconfigEntry(entry.get(type), source + ": " + type + " \"" + name + "\"", folder);
            if (!names.add(name)) {
                throw section.error("defined twice. Remove or rename one.");
            }
            sections.putIfAbsent(name, section);
        }
    }

    private KubeconfigEntry find(String type, String name, Map<String, KubeconfigEntry> sections) {
        KubeconfigEntry section = sections.get(name);
        if (section == null) {
            throw error("there is no " + type + " \"" + name + "\". " + known(type, sections));
        }
        return section;
    }

    private static String known(String type, Map<String, KubeconfigEntry> sections) {
        return sections.isEmpty()
                ? "It defines no " + type + "s."
                : "Its " + type + "s are: " + String.join(", ", sections.keySet()) + ".";
    }

    private UserError error(String cause) {
        return new UserError(String.join(", ", sources) + ": " + cause);
    }
}
