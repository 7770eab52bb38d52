package io.kubessa.resource;

import io.kubessa.common.FieldPath;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.YamlText;
import io.kubessa.plan.Change;
import io.kubessa.plan.CrdSchemas;
import io.kubessa.plan.Intent;
import io.kubessa.plan.LocalChanges;
import io.kubessa.plan.Renaming;
import io.kubessa.plan.Saved;
import io.kubessa.settings.Setting;
import io.kubessa.support.PrivateFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** With {@code renderYamlToDirectory}, resources are files and no cluster is asked. */
public final class RenderedResources implements Resources {
    private final Context context;
    private final Set<Path> written = ConcurrentHashMap.newKeySet();

    public RenderedResources(Context context) {
        this.context = context;
    }

    @Override
    public DiffAnswer diff(Call call) {
        Saved saved = Checkpoint.read(call).saved();
        Intent intent = Intents.of(call, call.inputs(), Optional.of(saved), context);
        List<Change> changes = LocalChanges.of(intent);
        if (changes.isEmpty() && !context.settings().isOn(Setting.ALWAYS_RENDER)) {
            return DiffAnswer.NONE;
        }
        List<FieldPath> renamed =
                context.declarations().wasChecked(call.urn()) ? Renaming.changedPaths(intent, saved) : List.of();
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
        var saved = new Saved(
                inputs,
                inputs,
                Intents.manager(call.urn(), inputs, Optional.empty(), false),
                Optional.empty(),
                "",
                Optional.empty());
        return new State(
                ObjectRef.of(inputs).id(),
                new Checkpoint(saved, inputs.text("apiVersion"), CrdSchemas.digest(inputs), false)
                        .toOutputs(OutputSecrets.afterWrite(call.urn(), context, Optional.empty())),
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
        Path file = file(Checkpoint.read(call).saved().object());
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
        return folder(ref.groupKind().equals(GroupKind.CRD) ? "0-crd" : "1-manifest")
                .resolve(name.replaceAll("[/\\\\\\x00]", "_") + ".yaml");
    }

    private Path folder(String name) {
        return Path.of(context.settings().text(Setting.RENDER_YAML_TO_DIRECTORY), name);
    }
}
