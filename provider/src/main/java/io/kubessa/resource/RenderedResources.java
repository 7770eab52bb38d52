package io.kubessa.resource;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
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
import io.kubessa.support.Metadata;
import io.kubessa.support.PrivateFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** With {@code renderYamlToDirectory}, resources are files and no cluster is asked. */
public final class RenderedResources implements Resources {
    private final ProviderContext context;
    private final Map<Path, ObjectRef> claimed = new ConcurrentHashMap<>();

    public RenderedResources(ProviderContext context) {
        this.context = context;
    }

    @Override
    public DiffAnswer diff(Call call) {
        SavedState saved = call.state().saved();
        DesiredObject desired = DesiredObjects.of(call, call.inputs(), Optional.of(saved), context);
        List<Change> changes = LocalChanges.of(desired);
        boolean isStep = CallPurpose.ofDiff(call, context.ledger()) == CallPurpose.STEP;
        if (isStep) {
            claim(desired.inputs());
        }
        if (changes.isEmpty()
                && !holdsAnotherObject(desired.inputs())
                && !context.settings().isOn(Setting.ALWAYS_RENDER)) {
            return DiffAnswer.NONE;
        }
        List<FieldPath> renamed = isStep ? Renaming.changedPaths(desired, saved) : List.of();
        return DiffAnswer.of(changes, renamed, saved.inputs(), call.inputs(), renamed.isEmpty());
    }

    @Override
    public State create(Call call) {
        Obj inputs = call.inputs();
        claim(inputs);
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
        }
        var saved = SavedState.unwritten(
                inputs, inputs, DesiredObjects.managerOfImport(call.urn(), ObjectRef.of(inputs)), Optional.empty(), "");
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

    /** A file that this run claims belongs to a resource that was renamed or moved, or that shares the object. */
    @Override
    public void delete(Call call) {
        Path file = file(call.state().saved().object());
        if (!claimed.containsKey(file)) {
            PrivateFiles.delete(file);
        }
    }

    /** The official plugin's file names join the namespace and the name by a dash, which either may hold too. */
    private void claim(Obj inputs) {
        ObjectRef ref = ObjectRef.of(inputs);
        ObjectRef other = ref.name().isEmpty() || Metadata.NAMESPACE.in(inputs).isUnknown()
                ? null
                : claimed.putIfAbsent(file(inputs), ref);
        if (other != null && !other.equals(ref)) {
            throw new UserError(ref + " and " + other + " would both be written to " + file(inputs)
                    + ". Rename one, or give it a provider with another renderYamlToDirectory.");
        }
    }

    private boolean holdsAnotherObject(Obj inputs) {
        Path file = file(inputs);
        return Files.isRegularFile(file)
                && YamlText.read(YamlFile.text(file), file.toString()).stream()
                        .anyMatch(document -> !ObjectRef.of(document.value())
                                .name()
                                .equals(ObjectRef.of(inputs).name()));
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
