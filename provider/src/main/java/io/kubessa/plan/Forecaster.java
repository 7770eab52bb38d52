package io.kubessa.plan;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.JsonPatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks the server, by dry runs alone, what applying a body to one live object would do. */
final class Forecaster {
    private static final int MOST_REPAIR_TRIES = 24;

    private final ClusterView cluster;
    private final Intent intent;
    private final Obj live;
    private final Handover handover;
    private final Ownership current;
    private final UnaryOperator<Obj> dryApply;

    Forecaster(ClusterView cluster, Intent intent, Obj live, Handover handover, UnaryOperator<Obj> dryApply) {
        this.cluster = cluster;
        this.intent = intent;
        this.live = live;
        this.handover = handover;
        this.dryApply = dryApply;
        current = Ownership.of(live, intent.manager());
    }

    Forecast forecast(Obj body) {
        try {
            return byDryApply(body);
        } catch (ApiError e) {
            return Gap.behind(e)
                    .<Forecast>map(gap -> new Forecast.Blind(gap, e))
                    .orElseGet(() -> new Forecast.Rejected(verdict(e), true));
        }
    }

    /** What the body would leave if the server neither defaulted nor refused anything. */
    Obj guess(Obj body) {
        return LocalApply.apply(live, handover.ownership(), body, shape());
    }

    FieldSet shape() {
        return current.all().union(handover.ownership().ours());
    }

    /** Lets an error through unless it is the server's verdict on the object. */
    static ApiError verdict(ApiError error) {
        if (error.is(
                ApiError.Kind.UNREACHABLE, ApiError.Kind.BUSY, ApiError.Kind.UNAUTHENTICATED, ApiError.Kind.STALE)) {
            throw error;
        }
        return error;
    }

    private Forecast byDryApply(Obj body) {
        try {
            Obj reply = dryApply.apply(body);
            if (!emptiedMaps(body).isEmpty()) {
                return rebuilt(body, handover.ownership(), List.of());
            }
            if (handover.isNeeded()) {
                // The dry apply knew nothing of the hand-over, so it kept what the real one will remove.
                Obj pruned = LocalApply.prune(reply, handover.ownership(), body);
                return prepared(
                        pruned.equals(reply) ? reply : overwrite(pruned), body, handover.ownership(), List.of());
            }
            Ownership after = Ownership.of(reply, intent.manager());
            boolean untracked = current.all().isEmpty();
            return new Forecast.InPlace(
                    reply,
                    List.of(),
                    List.of(),
                    untracked || !after.theirs().containsAll(current.theirs()),
                    !after.ours().equals(current.ours()));
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.BROKEN_ENTRY)) {
                return rebuilt(
                        body,
                        handover.ownership()
                                .mapOthers(owner -> owner.inVersion(intent.ref().apiVersion())),
                        List.of());
            }
            if (!e.is(ApiError.Kind.INVALID)) {
                throw e;
            }
            return afterRefusal(body, e);
        }
    }

    /** The server words an invalid value, an immutable field and a merge that went wrong alike. Trying tells them apart. */
    private Forecast afterRefusal(Obj body, ApiError refusal) {
        if (handover.isNeeded() || !emptiedMaps(body).isEmpty()) {
            Forecast merged = tryRebuilt(body, handover.ownership(), List.of());
            if (merged instanceof Forecast.InPlace) {
                return merged;
            }
        }
        if (intent.isPatch()) {
            return new Forecast.Rejected(refusal, true);
        }
        Optional<ApiError> asNew = NewObjectProbe.objection(cluster, intent, live);
        if (asNew.filter(error -> Gap.behind(error).isEmpty()).isPresent()) {
            return new Forecast.Rejected(asNew.get(), true);
        }
        if (!isRefusedWithoutMerging(body, refusal)) {
            return repaired(body).orElse(new Forecast.Rejected(refusal, false));
        }
        return asNew.isEmpty() ? new Forecast.Immutable(refusal) : new Forecast.Rejected(refusal, false);
    }

    private boolean isRefusedWithoutMerging(Obj body, ApiError refusal) {
        try {
            overwrite(Write.VERSION.set(body, Write.VERSION.in(live)));
            return false;
        } catch (ApiError e) {
            return verdict(e).causes().stream()
                    .anyMatch(cause -> refusal.causes().stream()
                            .anyMatch(first -> first.field().equals(cause.field())));
        }
    }

    /** Looks near each complaint for an undeclared field whose removal the server likes better. */
    private Optional<Forecast> repaired(Obj body) {
        var obstacles = new ArrayList<FieldPath>();
        var tried = new HashSet<FieldPath>();
        Ownership ownership = handover.ownership();
        Forecast best = tryRebuilt(body, ownership, obstacles);
        while (best instanceof Forecast.Rejected rejected && tried.size() < MOST_REPAIR_TRIES) {
            Obj merged = LocalApply.apply(live, ownership, body, shape());
            Optional<FieldPath> suspect = rejected.error().causes().stream()
                    .flatMap(cause -> suspects(cause, merged))
                    .filter(path -> path.in(live).isPresent() && !path.in(body).isPresent() && !tried.contains(path))
                    .findFirst();
            if (suspect.isEmpty()) {
                break;
            }
            tried.add(suspect.get());
            Forecast attempt = tryRebuilt(
                    body,
                    ownership.taking(suspect.get()),
                    Stream.concat(obstacles.stream(), suspect.stream()).toList());
            if (!(attempt instanceof Forecast.Rejected still)
                    || still.error().causes().size() < rejected.error().causes().size()) {
                best = attempt;
                ownership = ownership.taking(suspect.get());
                obstacles.add(suspect.get());
            }
        }
        return Optional.of(best).filter(Forecast.InPlace.class::isInstance);
    }

    /** The field itself, the other entries of the list that it is in, and the fields beside it. */
    private Stream<FieldPath> suspects(ApiError.Cause cause, Obj merged) {
        return FieldPath.parse(cause.field()).stream()
                .filter(field -> field.size() > 1)
                .flatMap(field -> {
                    FieldPath parent = field.parent();
                    FieldPath list = parent.last() instanceof Step.Index ? parent.parent() : parent;
                    Stream<FieldPath> entries = IntStream.range(
                                    0, list.in(merged).items().size())
                            .mapToObj(i -> list.child(new Step.Index(i)));
                    Stream<FieldPath> beside =
                            parent.in(merged).fields().keySet().stream().map(parent::child);
                    return Stream.of(Stream.of(field), entries, beside)
                            .flatMap(paths -> paths)
                            .map(path -> LocalApply.byKey(path, merged, shape()));
                });
    }

    private Forecast tryRebuilt(Obj body, Ownership ownership, List<FieldPath> obstacles) {
        try {
            return rebuilt(body, ownership, obstacles);
        } catch (ApiError e) {
            return new Forecast.Rejected(verdict(e), false);
        }
    }

    /** Merges locally and has the server default and validate the outcome. */
    private Forecast rebuilt(Obj body, Ownership ownership, List<FieldPath> obstacles) {
        Obj merged = LocalApply.apply(live, ownership, body, shape());
        for (FieldPath map : emptiedMaps(body)) {
            merged = map.set(merged, Obj.EMPTY);
        }
        return prepared(overwrite(merged), body, ownership, obstacles);
    }

    private Forecast prepared(Obj result, Obj body, Ownership ownership, List<FieldPath> obstacles) {
        var preparation = new ArrayList<Json>();
        preparation.add(JsonPatch.add(
                "/metadata/managedFields", ownership.toJson(intent.ref().apiVersion())));
        if (handover.isNeeded() && Annotation.LAST_APPLIED.path().in(live).isPresent() && !intent.isPatch()) {
            // Pruning it by the apply would take the whole map along, with what webhooks put there.
            preparation.add(JsonPatch.remove(Annotation.LAST_APPLIED.path().pointerIn(live)));
        }
        emptiedMaps(body).forEach(map -> preparation.add(JsonPatch.replace(map.pointerIn(live), Obj.EMPTY)));
        return new Forecast.InPlace(result, preparation, List.copyOf(obstacles), true, true);
    }

    private List<FieldPath> emptiedMaps(Obj body) {
        return BuiltInKinds.contains(intent.ref().groupKind())
                ? List.of()
                : LocalApply.emptiedMaps(live, handover.ownership(), body);
    }

    private Obj overwrite(Obj object) {
        return cluster.dryOverwrite(
                FieldPath.of("metadata", "managedFields").set(object, Json.ABSENT), intent.manager());
    }
}
