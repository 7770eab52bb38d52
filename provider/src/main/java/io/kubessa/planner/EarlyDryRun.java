package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.SavedState;
import io.kubessa.support.Metadata;
import io.kubessa.support.Tasks;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The dry apply of one plan. The engine asks for diffs one at a time, so the likely one is sent beside the read. */
final class EarlyDryRun {
    private record Early(Obj body, CompletableFuture<Obj> reply) {}

    private final ClusterView cluster;
    private final DesiredObject desired;
    private Optional<Early> early = Optional.empty();

    EarlyDryRun(ClusterView cluster, DesiredObject desired) {
        this.cluster = cluster;
        this.desired = desired;
    }

    void startEarly(SavedState saved) {
        Json uid = Metadata.UID.in(saved.object()).plain();
        if (uid.isPresent() && !desired.inputs().holdsUnknown()) {
            Obj body = Metadata.UID.set(
                    new Marking(desired, saved.object().plain().asObj(), true).onBody(ApplyBody.of(desired.inputs())),
                    uid);
            early = Optional.of(new Early(body, cluster.startDryApply(body, desired.manager())));
        }
    }

    UnaryOperator<Obj> on(Obj live, boolean insistOnOneVersion) {
        return body -> {
            Obj reply = early.filter(sent -> sent.body().equals(body))
                    .map(sent -> Tasks.join(sent.reply()))
                    .orElseGet(() -> cluster.dryApply(body, desired.manager()));
            if (insistOnOneVersion && !Metadata.VERSION.in(reply).equals(Metadata.VERSION.in(live))) {
                throw new ObjectChangedMeanwhile();
            }
            return reply;
        };
    }
}
