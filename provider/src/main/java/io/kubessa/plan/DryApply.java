package io.kubessa.plan;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.support.Tasks;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The dry apply of one plan. The engine asks for diffs one at a time, so the likely one is sent beside the read. */
final class DryApply {
    private record Early(Obj body, CompletableFuture<Obj> reply) {}

    private final ClusterView cluster;
    private final Intent intent;
    private Optional<Early> early = Optional.empty();

    DryApply(ClusterView cluster, Intent intent) {
        this.cluster = cluster;
        this.intent = intent;
    }

    void startEarly(Saved saved) {
        Json uid = Write.UID.in(saved.object()).plain();
        if (uid.isPresent() && !intent.inputs().holdsUnknown()) {
            Obj body = Write.UID.set(intent.marked(Body.of(intent.inputs())), uid);
            early = Optional.of(new Early(body, cluster.startDryApply(body, intent.manager())));
        }
    }

    UnaryOperator<Obj> on(Obj live, boolean insistOnOneVersion) {
        return body -> {
            Obj reply = early.filter(sent -> sent.body().equals(body))
                    .map(sent -> Tasks.join(sent.reply()))
                    .orElseGet(() -> cluster.dryApply(body, intent.manager()));
            if (insistOnOneVersion && !Write.VERSION.in(reply).equals(Write.VERSION.in(live))) {
                throw new ObjectMoved();
            }
            return reply;
        };
    }
}
