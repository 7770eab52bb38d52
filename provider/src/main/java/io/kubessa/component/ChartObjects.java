package io.kubessa.component;

import io.kubessa.common.Json.Obj;
import io.kubessa.manifest.Assets;
import io.kubessa.manifest.ChartReader;
import io.kubessa.manifest.Manifest;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;

/** Renders a Chart for this provider: against its cluster, and with its namespace as the default. */
record ChartObjects(ProviderContext context, Messages messages) {
    List<Manifest> read(Obj inputs) {
        boolean keepsHooks = inputs.flag("includeHooks") && context.rendersOnly();
        var reader = new ChartReader(
                context.helm(),
                new Assets(context.settings().env(), context.cancellation()),
                context.secrets(),
                context.cancellation(),
                messages);
        ChartReader.Chart chart = reader.read(
                inputs,
                inputs.text("namespace").isEmpty() ? context.defaultNamespace() : inputs.text("namespace"),
                context.rendersOnly() ? Optional.empty() : Optional.of(context.cluster()),
                keepsHooks);
        for (int i = 0; i < chart.manifests().size(); i++) {
            Manifest manifest = chart.manifests().get(i);
            context.secrets().learn(manifest.object());
            context.ledger()
                    .generatedValues()
                    .noteRendered(
                            chart.digest(),
                            manifest.origin(),
                            manifest.object(),
                            chart.repeated().get(i),
                            chart.generated().get(i));
            if (chart.generated().get(i).contains(Metadata.NAME)) {
                messages.warn(
                        manifest.origin()
                                + " generates an object's name, so every run makes a new object. Give it a fixed name, or use a Release.");
            }
        }
        if (chart.manifests().isEmpty()) {
            messages.warn("The chart renders no objects. Any that it held before will be deleted.");
        }
        if (inputs.flag("includeHooks") && !keepsHooks) {
            messages.warn("includeHooks has no effect without the provider setting renderYamlToDirectory.");
        }
        chart.warning()
                .filter(any -> !context.settings().isOn(Setting.SUPPRESS_HELM_HOOK_WARNINGS))
                .ifPresent(
                        text -> messages.warn(text + " The provider setting suppressHelmHookWarnings silences this."));
        return chart.manifests();
    }
}
