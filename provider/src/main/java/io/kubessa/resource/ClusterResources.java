package io.kubessa.resource;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.SecretData;
import io.kubessa.plan.Planner;
import io.kubessa.plan.WrongCluster;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Resources whose objects live in a cluster. */
public final class ClusterResources implements Resources {
    private final Context context;
    private final DiffMemory memory = new DiffMemory();
    private final Previewer previewer;
    private final Deployer deployer;
    private final Reader reader;
    private final Deleter deleter;

    public ClusterResources(Context context) {
        this.context = context;
        var planner = new Planner(context.cluster(), context.settings(), context.declarations()::isSchemaChanging);
        previewer = new Previewer(context, planner, memory);
        deployer = new Deployer(context, new PlanRunner(context, planner), memory);
        reader = new Reader(context, planner);
        deleter = new Deleter(context, planner, memory);
    }

    @Override
    public DiffAnswer diff(Call call) {
        return naming(call, () -> previewer.diff(withIgnoredStringData(call)));
    }

    @Override
    public State create(Call call) {
        return naming(call, () -> call.preview() ? previewer.create(call) : deployer.deploy(call, Optional.empty()));
    }

    @Override
    public State update(Call call) {
        return naming(
                call,
                () -> call.preview()
                        ? previewer.update(call)
                        : deployer.deploy(withIgnoredStringData(call), Optional.of(Checkpoint.read(call))));
    }

    @Override
    public State read(Call call) {
        return naming(call, () -> reader.read(call));
    }

    @Override
    public void delete(Call call) {
        naming(call, () -> {
            deleter.delete(call);
            return State.GONE;
        });
    }

    /** The engine resets an ignored path to the saved inputs, where a Secret's stringData has become data: so it drops it. */
    private static Call withIgnoredStringData(Call call) {
        if (call.ignoreChanges().stream().noneMatch(path -> path.contains("stringData"))) {
            return call;
        }
        Obj saved = Checkpoint.read(call).saved().inputs();
        List<FieldPath> ignored = Intents.ignored(call.ignoreChanges());
        Obj inputs = call.inputs();
        for (String key : saved.get("data").fields().keySet()) {
            FieldPath path = FieldPath.of("data", key);
            inputs = ignored.stream().anyMatch(path::isWithin) ? path.set(inputs, path.in(saved)) : inputs;
        }
        return call.withInputs(SecretData.mark(inputs));
    }

    private <T> T naming(Call call, Supplier<T> action) {
        Token.refuseHelm(call.urn().type());
        try {
            return action.get();
        } catch (UserError e) {
            if (e instanceof WrongCluster wrong) {
                memory.noteWrongCluster(wrong);
            }
            throw Report.about(
                    call.urn(), call.inputs().fields().isEmpty() ? call.outputs() : call.inputs(), context, e);
        }
    }
}
