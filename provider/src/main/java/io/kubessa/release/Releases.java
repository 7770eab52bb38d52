package io.kubessa.release;

import io.kubessa.cluster.Cluster;
import io.kubessa.common.UserError;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.planner.WrongCluster;
import io.kubessa.resource.Departures;
import io.kubessa.resource.DiffAnswer;
import io.kubessa.resource.Resources;
import io.kubessa.run.ProviderContext;
import java.util.Optional;
import java.util.function.Supplier;
import okhttp3.Call;

/** What the engine asks about a {@code kubernetes:helm.sh/v3:Release}. */
public final class Releases implements Resources {
    /** The official plugin needs the inputs under this key of the outputs, as one secret, whatever they hold. */
    public static final String INPUTS_COPY = "__inputs";

    private final ProviderContext context;
    private final Cluster cluster;
    private final ReleasePreviewer previewer;
    private final ReleaseReader reader;
    private final ReleaseDeleter deleter;

    public Releases(ProviderContext context, Cluster cluster, Departures departures) {
        this.context = context;
        this.cluster = cluster;
        previewer = new ReleasePreviewer(context, departures);
        reader = new ReleaseReader(context);
        deleter = new ReleaseDeleter(context, cluster, departures);
    }

    @Override
    public DiffAnswer diff(Call call) {
        return naming(call, () -> previewer.diff(call));
    }

    @Override
    public State create(Call call) {
        return naming(
                call,
                () -> call.preview() ? previewer.preview(call, Optional.empty()) : deploy(call, Optional.empty()));
    }

    @Override
    public State update(Call call) {
        return naming(call, () -> {
            Optional<ReleaseState> saved = Optional.of(ReleaseState.read(call.outputs(), call.oldInputs()));
            return call.preview() ? previewer.preview(call, saved) : deploy(call, saved);
        });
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

    private State deploy(Call call, Optional<ReleaseState> saved) {
        ReleasePreviewer.Planned planned = previewer.planFor(call, saved);
        ReleasePlan plan = planned.plan();
        DesiredRelease release = planned.planner().release();
        new PreviewedRelease(context.ledger(), call.urn()).require(plan);
        ReleaseWriter.requireNoObstacle(plan);
        ReleaseMessages.show(plan, release, call.messages());
        if (plan.revision().isEmpty() && plan.history().latest().isEmpty()) {
            return new State(call.id(), call.outputs(), call.inputs());
        }
        var writer = new ReleaseWriter(context, cluster, planned.planner(), call.timeout(), call.messages());
        if (plan.revision().isEmpty()) {
            writer.restore(plan);
        }
        ReleaseWriter.Outcome outcome = plan.revision().isEmpty()
                ? new ReleaseWriter.Outcome(plan.history().latest().orElseThrow(), Optional.empty())
                : writer.deploy(plan);
        context.ledger().noteCreated(call.urn());
        var state = new State(
                release.inputs().ref().id(),
                reader.outputs(stateAfter(plan, release, outcome.record()), outcome.record(), call.messages()),
                call.inputs());
        if (outcome.failure().isPresent()) {
            throw new NotReady(
                    state,
                    release.inputs().ref() + ": " + outcome.failure().get() + " Its revision "
                            + outcome.record().revision() + " has failed, and the next `pulumi up` makes another.");
        }
        return state;
    }

    private ReleaseState stateAfter(ReleasePlan plan, DesiredRelease release, ReleaseRecord record) {
        Optional<ReleaseState> standing =
                release.saved().filter(any -> plan.revision().isEmpty());
        // What a person did and the drift setting leaves must still be told from what the program asks for.
        long revision = standing.filter(any -> plan.cause() != RevisionPolicy.Cause.NONE)
                .map(ReleaseState::revision)
                .orElse(record.revision());
        boolean marksAreCurrent = plan.revision().isPresent() || !plan.objects().isEmpty();
        return new ReleaseState(
                release.inputs(),
                Optional.of(release.mark()),
                standing.filter(any -> !marksAreCurrent)
                        .map(ReleaseState::stack)
                        .orElse(release.urn().stack()),
                cluster.id(),
                revision,
                Optional.of(plan.digest()),
                standing.map(ReleaseState::definitions)
                        .orElseGet(() -> plan.definitions().stream()
                                .map(object -> object.desired().ref())
                                .toList()));
    }

    private static <T> T naming(Call call, Supplier<T> action) {
        try {
            return action.get();
        } catch (NotReady | WrongCluster e) {
            throw e;
        } catch (UserError e) {
            var named = new ReleaseInputs(call.inputs().fields().isEmpty() ? call.outputs() : call.inputs());
            throw new UserError(
                    (named.name().isEmpty()
                                    ? "Release \"" + call.urn().name() + "\""
                                    : named.ref().toString()) + ": " + e.getMessage());
        }
    }
}
