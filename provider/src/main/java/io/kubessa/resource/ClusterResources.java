package io.kubessa.resource;

import io.kubessa.model.UserError;
import io.kubessa.plan.Planner;
import io.kubessa.plan.WrongCluster;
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
        deleter = new Deleter(context, memory);
    }

    @Override
    public DiffAnswer diff(Call call) {
        return naming(call, () -> previewer.diff(call));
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
                        : deployer.deploy(call, Optional.of(Checkpoint.read(call))));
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
