package io.kubessa.component;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.manifest.InstallOrder;
import io.kubessa.manifest.Manifest;
import io.kubessa.manifest.RenderedYaml;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.support.PrivateFiles;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;

/** Writes each component's objects, masked, to {@code renderedManifestsDirectory} if that is set. */
record RenderedManifests(ProviderContext context) {
    void write(String type, String name, List<InstallOrder.Entry> entries, boolean complete) {
        if (context.settings().isSet(Setting.RENDERED_MANIFESTS_DIRECTORY)) {
            Path folder = Path.of(context.settings().text(Setting.RENDERED_MANIFESTS_DIRECTORY));
            String file = type.substring(type.lastIndexOf(':') + 1) + "-" + URLEncoder.encode(name, UTF_8) + ".yaml";
            String text = RenderedYaml.masked(entries.stream()
                    .map(entry -> new Manifest(
                            entry.manifest().object(),
                            context.secrets().apply(entry.manifest().origin())))
                    .toList());
            PrivateFiles.makeFolder(folder);
            PrivateFiles.write(
                    folder.resolve(file), (complete ? "" : "# Incomplete: some inputs were not known yet.\n") + text);
        }
    }
}
