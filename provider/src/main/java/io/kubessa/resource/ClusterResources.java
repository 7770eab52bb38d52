package io.kubessa.resource;

import io.kubessa.apply.ObjectDeleter;
import io.kubessa.apply.ObjectWriter;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.SecretData;
import io.kubessa.planner.Planner;
import io.kubessa.report.PlanSink;
import io.kubessa.run.ProviderContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Resources whose objects live in a cluster. */
public final class ClusterResources implements Resources {
    private final ProviderContext context;

    private final Previewer previewer;
    private final Deployer deployer;
    private final Reader reader;

    private final Deleter deleter;

    /** Only the parts for a real run get the cluster itself. */
    public ClusterResources(ProviderContext context, Cluster cluster, Departures departures) {
        this.context = context;
        var planner = new Planner(context.cluster(), context.settings(), context.ledger());
        var strays = new StrayObjects(context);
        previewer = new Previewer(
                context, planner, strays, new PlanSink(context.settings().env(), context.secrets()));
        reader = new Reader(context, planner);

        deployer = new Deployer(context, new ObjectWriter(cluster, context, planner), strays);
        deleter = new Deleter(context, departures, new ObjectDeleter(cluster, context));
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
                        : deployer.deploy(withIgnoredStringData(call), Optional.of(call.state())));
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
        Obj saved = call.state().saved().inputs();
        List<FieldPath> ignored = DesiredObjects.ignored(call.ignoreChanges());
        Obj inputs = call.inputs();
        for (String key : saved.get("data").fields().keySet()) {
            FieldPath path = FieldPath.of("data", key);
            inputs = ignored.stream().anyMatch(path::isWithin) ? path.set(inputs, path.in(saved)) : inputs;
        }
        return call.withInputs(SecretData.mark(inputs));
    }

    private <T> T naming(Call call, Supplier<T> action) {

        try {
            return action.get();
        } catch (UserError e) {

            throw Subjects.about(
                    call.urn(), call.inputs().fields().isEmpty() ? call.outputs() : call.inputs(), context.ledger(), e);
        }
    }
}
