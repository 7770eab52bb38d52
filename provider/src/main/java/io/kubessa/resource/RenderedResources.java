package io.kubessa.resource;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.YamlText;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Definitions;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.LocalChanges;
import io.kubessa.planner.Renaming;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.state.ResourceState;
import io.kubessa.support.PrivateFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** With {@code renderYamlToDirectory}, resources are files and no cluster is asked. */
public final class RenderedResources implements Resources {
    private final ProviderContext context;
    private final Set<Path> written = ConcurrentHashMap.newKeySet();

    public RenderedResources(ProviderContext context) {
        this.context = context;
    }

    @Override
    public DiffAnswer diff(Call call) {
        SavedState saved = call.state().saved();
        DesiredObject desired = DesiredObjects.of(call, call.inputs(), Optional.of(saved), context);
        List<Change> changes = LocalChanges.of(desired);
        if (changes.isEmpty() && !context.settings().isOn(Setting.ALWAYS_RENDER)) {
            return DiffAnswer.NONE;
        }
        List<FieldPath> renamed = CallPurpose.ofDiff(call, context.ledger()) == CallPurpose.STEP
                ? Renaming.changedPaths(desired, saved)
                : List.of();
        return DiffAnswer.of(changes, renamed, saved.inputs(), call.inputs(), renamed.isEmpty());
    }

    @Override
    public State create(Call call) {
        Obj inputs = call.inputs();
        if (!call.preview()) {
            if (inputs.holdsSecret()) {
                call.messages()
                        .warn(ObjectRef.of(inputs) + ": Its secret values are written to " + file(inputs)
                                + " in clear, as renderYamlToDirectory asks.");
            }
            PrivateFiles.makeFolder(folder("0-crd"));
            PrivateFiles.makeFolder(folder("1-manifest"));
            PrivateFiles.write(
                    file(inputs), YamlText.print(CrdSchemas.unpack(inputs).plain()));
            written.add(file(inputs).toAbsolutePath());
        }
        var saved = new SavedState(
                inputs,
                inputs,
                DesiredObjects.manager(call.urn(), inputs, Optional.empty(), false),
                Optional.empty(),
                "",
                Optional.empty());
        return new State(
                ObjectRef.of(inputs).id(),
                Outputs.afterWrite(
                        call.urn(), ResourceState.of(saved, inputs.text("apiVersion")), Optional.empty(), context),
                inputs);
    }

    @Override
    public State update(Call call) {
        State state = create(call);
        if (!call.preview()) {
            // A new apiVersion is a new file name.
            delete(call);
        }
        return state;
    }

    @Override
    public State read(Call call) {
        return new State(call.id(), call.outputs(), call.oldInputs());
    }

    /** A file that this run wrote belongs to a resource that was renamed or moved. */
    @Override
    public void delete(Call call) {
        Path file = file(call.state().saved().object());
        if (!written.contains(file.toAbsolutePath())) {
            PrivateFiles.delete(file);
        }
    }

    private Path file(Obj object) {
        ObjectRef ref = ObjectRef.of(object);
        String name = String.join(
                "-",
                ref.apiVersion().replace(':', '_'),
                ref.kind().toLowerCase(Locale.ROOT),
                ref.namespace().isEmpty() ? "default" : ref.namespace(),
                ref.name());
        return folder(Definitions.isDefinition(object) ? "0-crd" : "1-manifest")
                .resolve(name.replaceAll("[/\\\\\\x00]", "_") + ".yaml");
    }

    private Path folder(String name) {
        return Path.of(context.settings().text(Setting.RENDER_YAML_TO_DIRECTORY), name);
    }
}
