package io.kubessa.resource;

import io.kubessa.await.Verdict;
import io.kubessa.await.Waiter;
import io.kubessa.common.Annotation;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.CrdSchemas;
import io.kubessa.plan.Intent;
import io.kubessa.plan.Saved;
import io.kubessa.plan.Settled;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A real Create or Update: write, wait until ready, and say what the stack should remember. */
record Deployer(Context context, PlanRunner runner, DiffMemory memory) {
    private static final Duration PATIENCE_WITH_PODS = Duration.ofSeconds(2);

    /** Programs read an address from the outputs, so its wait gives way only as a last resort. */
    private static final Duration PATIENCE_WITH_ADDRESSES = Duration.ofSeconds(30);

    Resources.State deploy(Resources.Call call, Optional<Checkpoint> before) {
        memory.requireRightCluster();
        boolean onlyWaitsAgain = memory.take(call.urn()).isEmpty() && before.isPresent();
        context.declarations().noteChanging(call.inputs());
        PlanRunner.Done done = runner.run(intents(call, before), call.timeout(), call.messages());
        Intent intent = done.intent();
        memory.noteWritten(call.urn(), intent);
        if (done.object().isEmpty()) {
            return new Resources.State(call.id(), call.outputs(), call.inputs());
        }
        Obj written = done.object().get();
        Waiter.Outcome outcome = onlyWaitsAgain || !keepsItsEndpoints(written, before)
                ? await(call, written)
                : new Waiter.Outcome(written, Verdict.READY);
        Obj object = outcome.object();
        boolean settled = done.complete()
                && (Settled.between(written, object, intent.manager()) || Settled.differOnlyInStatus(written, object));
        var saved = new Saved(
                object,
                call.inputs(),
                intent.manager(),
                intent.mark()
                        .flatMap(mark -> mark.counterpartOn(written))
                        .or(() -> intent.saved().flatMap(Saved::mark)),
                context.cluster().id().isEmpty()
                        ? intent.saved().map(Saved::cluster).orElse("")
                        : context.cluster().id(),
                settled ? Optional.of(Settled.under(intent.ignored())) : Optional.empty());
        var checkpoint = new Checkpoint(
                saved,
                before.map(Checkpoint::initialApiVersion).orElse(intent.ref().apiVersion()),
                CrdSchemas.digest(call.inputs()),
                outcome.verdict() instanceof Verdict.Waiting);
        var state = new Resources.State(
                ObjectRef.of(object).id(),
                checkpoint.toOutputs(OutputSecrets.afterWrite(call.urn(), context, intent.saved())),
                call.inputs());
        if (outcome.verdict() instanceof Verdict.Failed failed) {
            throw new Resources.NotReady(state, notReady(call, failed));
        }
        return state;
    }

    /** Keeps one mark through all tries, so that a write whose reply was lost is known again as this one. */
    private Supplier<Intent> intents(Resources.Call call, Optional<Checkpoint> before) {
        var last = new AtomicReference<>(Intents.of(call, call.inputs(), before.map(Checkpoint::saved), context));
        return () -> last.updateAndGet(intent -> {
            boolean sameObject =
                    before.isPresent() || Intents.refOf(call.inputs(), context).equals(intent.ref());
            return sameObject ? intent : Intents.of(call, call.inputs(), Optional.empty(), context);
        });
    }

    /** Whatever mends the pods behind a Service may be waiting for the Service's update to end. */
    private static boolean keepsItsEndpoints(Obj written, Optional<Checkpoint> before) {
        return GroupKind.of(written).equals(GroupKind.SERVICE)
                && Annotation.WAIT_FOR.on(written).isEmpty()
                && before.map(checkpoint -> checkpoint.saved().object())
                        .filter(old -> Stream.of("selector", "type", "clusterIP")
                                .allMatch(key -> old.get("spec", key).plain().equals(written.get("spec", key))))
                        .filter(old -> !old.text("spec", "type").equals("LoadBalancer")
                                || written.get("status", "loadBalancer", "ingress")
                                        .isPresent())
                        .isPresent();
    }

    /** A component's child hands its wait over to the component when it would keep its siblings from starting. */
    private Waiter.Outcome await(Resources.Call call, Obj written) {
        var waiter = new Waiter(context.cluster(), context.settings(), call.messages());
        Optional<Consumer<Runnable>> later =
                context.declarations().child(call.urn()).flatMap(Declarations.Child::laterWaits);
        boolean forAddress = written.text("kind").equals("Ingress")
                || written.text("spec", "type").equals("LoadBalancer");
        Duration patience = forAddress ? PATIENCE_WITH_ADDRESSES : PATIENCE_WITH_PODS;
        Waiter.Outcome outcome = context.workers()
                .occupyWhile(() -> waiter.untilReady(
                        written,
                        call.inputs(),
                        call.timeout(),
                        waited -> later.isPresent()
                                && waited.compareTo(patience) >= 0
                                && context.workers().areStarving()));
        if (outcome.verdict() instanceof Verdict.Waiting) {
            later.orElseThrow().accept(() -> {
                if (waiter.untilReady(outcome.object(), call.inputs(), call.timeout(), waited -> false)
                                .verdict()
                        instanceof Verdict.Failed failed) {
                    throw new UserError(notReady(call, failed));
                }
            });
        }
        return outcome;
    }

    private String notReady(Resources.Call call, Verdict.Failed failed) {
        return Report.subject(call.urn(), call.inputs(), context) + " was written, but "
                + failed.reason().replaceFirst("\\.$", "")
                + ". It stays in the stack, and the next `pulumi up` waits for it again.";
    }
}
