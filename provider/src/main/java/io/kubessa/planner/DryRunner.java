package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.plan.DesiredObject;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.StoredForm;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Metadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks the server, by dry runs alone, what applying a body to one live object would do. */
final class DryRunner {
    private static final int MOST_REPAIR_TRIES = 24;

    private final ClusterView cluster;
    private final DesiredObject desired;
    private final Obj live;
    private final ManagerMigration migration;
    private final Ownership current;
    private final List<Owner> pins;
    private final UnaryOperator<Obj> dryApply;

    /** {@code pins} are those that the write is to leave on the object. */
    DryRunner(
            ClusterView cluster,
            DesiredObject desired,
            Obj live,
            ManagerMigration migration,
            List<Owner> pins,
            UnaryOperator<Obj> dryApply) {
        this.pins = pins;
        this.cluster = cluster;
        this.desired = desired;
        this.live = live;
        this.migration = migration;
        this.dryApply = dryApply;
        current = Ownership.of(live, desired.manager());
    }

    DryRunResult run(Obj body) {
        try {
            return byDryApply(body);
        } catch (ApiError e) {
            return ServerErrors.unchecked(e)
                    .<DryRunResult>map(reason -> new DryRunResult.Unanswered(reason, e))
                    .orElseGet(() -> new DryRunResult.Rejected(ServerErrors.rethrowUnlessAboutTheObject(e), true));
        }
    }

    /** What the body would leave if the server neither defaulted nor refused anything. */
    Obj guess(Obj body) {
        return LocalApply.apply(live, migration.ownership(), body, shape());
    }

    /** For a server that takes no dry run. */
    DryRunResult.InPlace assumed(Obj body) {
        return prepared(guess(body), body, migration.ownership(), List.of());
    }

    FieldSet shape() {
        return current.all().union(migration.ownership().ours());
    }

    private DryRunResult byDryApply(Obj body) {
        try {
            Obj reply = dryApply.apply(body);
            if (!emptiedMaps(body).isEmpty()) {
                return rebuilt(body, migration.ownership(), List.of());
            }
            if (migration.isNeeded()) {
                // The dry apply knew nothing of the hand-over, so it kept what the real one will remove.
                Obj pruned = LocalApply.prune(reply, migration.ownership(), body);
                return prepared(
                        pruned.equals(reply)
                                ? reply
                                : overwrite(LocalApply.apply(reply, migration.ownership(), body, shape())),
                        body,
                        migration.ownership(),
                        List.of());
            }
            Ownership after = Ownership.of(reply, desired.manager());
            boolean untracked = current.all().isEmpty();
            boolean pinsChange = !pins.equals(current.pins());
            // The server prunes in the version of our entry, and the way there and back can reorder or lose values.
            Obj asked = changesVersion() ? LocalApply.apply(reply, after, body, after.all()) : reply;
            boolean twice = changesVersion() && !StoredForm.reflects(reply, asked);
            return new DryRunResult.InPlace(
                    twice ? overwrite(asked) : reply,
                    pinsChange
                            ? List.of(
                                    current.withPins(pins).asPatch(desired.ref().apiVersion()))
                            : List.of(),
                    List.of(),
                    untracked || !after.theirs().containsAll(current.theirs()),
                    pinsChange || !after.ours().equals(current.ours()),
                    twice);
        } catch (ApiError e) {
            if (e.is(ApiError.Kind.BROKEN_ENTRY)) {
                return rebuilt(
                        body,
                        migration
                                .ownership()
                                .mapOthers(
                                        owner -> owner.inVersion(desired.ref().apiVersion())),
                        List.of());
            }
            if (ServerErrors.isDenial(e)
                    && !desired.isPatch()
                    && new CreatePlanner(cluster, desired)
                            .objectionInPlaceOf(live)
                            .isEmpty()) {
                return new DryRunResult.Immutable(e);
            }
            if (!e.is(ApiError.Kind.INVALID)) {
                throw e;
            }
            return afterRefusal(body, e);
        }
    }

    /** The server words an invalid value, an immutable field and a merge that went wrong alike. Trying tells them apart. */
    private DryRunResult afterRefusal(Obj body, ApiError refusal) {
        if (migration.isNeeded() || !emptiedMaps(body).isEmpty()) {
            DryRunResult merged = tryRebuilt(body, migration.ownership(), List.of());
            if (merged instanceof DryRunResult.InPlace) {
                return merged;
            }
        }
        if (desired.isPatch()) {
            return new DryRunResult.Rejected(refusal, true);
        }
        Optional<ApiError> asNew = new CreatePlanner(cluster, desired).objectionInPlaceOf(live);
        if (asNew.filter(error -> ServerErrors.unchecked(error).isEmpty()).isPresent()) {
            return new DryRunResult.Rejected(asNew.get(), true);
        }
        if (!isRefusedWithoutMerging(body, refusal)) {
            return repaired(body).orElse(new DryRunResult.Rejected(refusal, false));
        }
        return asNew.isEmpty() ? new DryRunResult.Immutable(refusal) : new DryRunResult.Rejected(refusal, false);
    }

    private boolean isRefusedWithoutMerging(Obj body, ApiError refusal) {
        try {
            overwrite(Metadata.VERSION.set(body, Metadata.VERSION.in(live)));
            return false;
        } catch (ApiError e) {
            return ServerErrors.rethrowUnlessAboutTheObject(e).causes().stream()
                    .anyMatch(cause -> refusal.causes().stream()
                            .anyMatch(first -> first.field().equals(cause.field())));
        }
    }

    /** Looks near each complaint for an undeclared field whose removal the server likes better. */
    private Optional<DryRunResult> repaired(Obj body) {
        var obstacles = new ArrayList<FieldPath>();
        var tried = new HashSet<FieldPath>();
        Ownership ownership = migration.ownership();
        DryRunResult best = tryRebuilt(body, ownership, obstacles);
        while (best instanceof DryRunResult.Rejected rejected && tried.size() < MOST_REPAIR_TRIES) {
            Obj merged = LocalApply.apply(live, ownership, body, shape());
            Optional<FieldPath> suspect = rejected.error().causes().stream()
                    .flatMap(cause -> suspects(cause, merged))
                    .filter(path -> path.in(live).isPresent() && !path.in(body).isPresent() && !tried.contains(path))
                    .findFirst();
            if (suspect.isEmpty()) {
                break;
            }
            tried.add(suspect.get());
            DryRunResult attempt = tryRebuilt(
                    body,
                    ownership.taking(suspect.get()),
                    Stream.concat(obstacles.stream(), suspect.stream()).toList());
            if (!(attempt instanceof DryRunResult.Rejected still)
                    || still.error().causes().size() < rejected.error().causes().size()) {
                best = attempt;
                ownership = ownership.taking(suspect.get());
                obstacles.add(suspect.get());
            }
        }
        return Optional.of(best).filter(DryRunResult.InPlace.class::isInstance);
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

    private DryRunResult tryRebuilt(Obj body, Ownership ownership, List<FieldPath> obstacles) {
        try {
            return rebuilt(body, ownership, obstacles);
        } catch (ApiError e) {
            return new DryRunResult.Rejected(ServerErrors.rethrowUnlessAboutTheObject(e), false);
        }
    }

    /** Merges locally and has the server default and validate the outcome. */
    private DryRunResult rebuilt(Obj body, Ownership ownership, List<FieldPath> obstacles) {
        Obj merged = LocalApply.apply(live, ownership, body, shape());
        for (FieldPath map : emptiedMaps(body)) {
            merged = map.set(merged, Obj.EMPTY);
        }
        return prepared(overwrite(merged), body, ownership, obstacles);
    }

    private DryRunResult.InPlace prepared(Obj result, Obj body, Ownership ownership, List<FieldPath> obstacles) {
        var preparation = new ArrayList<Json>();
        preparation.add(ownership.withPins(pins).asPatch(desired.ref().apiVersion()));
        if (!migration.from().isEmpty()
                && Annotation.LAST_APPLIED.path().in(live).isPresent()
                && !desired.isPatch()) {
            // Pruning it by the apply would take the whole map along, with what webhooks put there.
            preparation.add(JsonPatch.remove(Annotation.LAST_APPLIED.path().pointerIn(live)));
        }
        emptiedMaps(body).forEach(map -> preparation.add(JsonPatch.replace(map.pointerIn(live), Obj.EMPTY)));
        return new DryRunResult.InPlace(result, preparation, List.copyOf(obstacles), true, true, false);
    }

    private List<FieldPath> emptiedMaps(Obj body) {
        return BuiltInKinds.contains(desired.ref().groupKind())
                ? List.of()
                : LocalApply.emptiedMaps(live, migration.ownership(), body);
    }

    private Obj overwrite(Obj object) {
        return cluster.dryOverwrite(Metadata.MANAGED_FIELDS.set(object, Json.ABSENT), desired.manager());
    }

    private boolean changesVersion() {
        String version = Owner.applyEntry(live, desired.manager()).text("apiVersion");
        return !version.isEmpty() && !version.equals(desired.ref().apiVersion());
    }
}
