package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.Services;
import io.kubessa.kinds.Workloads;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Differ;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.FieldPreserver;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import io.kubessa.ssa.StoredForm;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the program changed or dropped since its last run. Whatever of that an apply would not bring about is made to
 * happen, or is named.
 */
final class ProgramEdits {
    private final Settings settings;
    private final DesiredObject desired;
    private final Obj live;
    private final Ownership ownership;
    private final List<Difference> edits;

    ProgramEdits(Settings settings, DesiredObject desired, Obj live, Obj declared, ManagerMigration migration) {
        this.settings = settings;
        this.desired = desired;
        this.live = live;
        ownership = migration.ownership();
        FieldSet shape = ownership.all();
        edits = desired.saved().isEmpty() || !desired.inputsChanged()
                ? List.of()
                : Differ.byEntry(migration.previous(), declared, shape).stream()
                        // Inside a single value, or for a list's order, the apply has no choice.
                        .filter(edit ->
                                FieldPreserver.unitOf(edit.path(), shape).equals(edit.path())
                                        && edit.result().equals(edit.path().in(declared)))
                        .filter(edit ->
                                desired.ignored().stream().noneMatch(edit.path().byPosition(live)::isWithin))
                        .toList();
    }

    /** What must become ours for the apply to remove it: a value that a person shares, and a field's deprecated alias. */
    List<FieldPath> toRemove(Obj declared) {
        if (desired.isPatch()) {
            return List.of();
        }
        Stream<FieldPath> shared = edits.stream()
                .filter(edit -> !edit.result().isPresent()
                        && StoredForm.reflects(edit.path().in(live), edit.live())
                        && !ownersOf(edit.path()).isEmpty())
                .map(Difference::path);
        Stream<FieldPath> aliases = edits.stream()
                .filter(edit -> edit.live().isPresent()
                        && edit.live().equals(edit.path().in(live)))
                .flatMap(edit -> Workloads.aliasOf(desired.ref().groupKind(), edit.path())
                        .filter(alias -> edit.live().equals(alias.in(live))
                                && !alias.in(declared).isPresent())
                        .stream());
        return Stream.concat(shared, aliases).filter(this::mayTake).toList();
    }

    /** The dropped fields that the result still has, and that others own. */
    List<Change> keptByOthers(Obj result) {
        return edits.stream()
                .filter(edit -> !edit.result().isPresent()
                        && edit.path().in(result).isPresent()
                        && !ownersOf(edit.path()).isEmpty())
                .map(edit -> Change.of(edit, Change.Cause.PROGRAM, ownersOf(edit.path())))
                .toList();
    }

    /** The edits that the server passes over. A dropped field that a new object would have too is merely a default. */
    List<FieldPath> keptByServer(Obj result, Supplier<Optional<Obj>> asNewObject) {
        List<Difference> kept = edits.stream()
                .filter(edit -> edit.path().in(result).equals(edit.path().in(live)))
                .filter(edit -> edit.result().isPresent()
                        ? !StoredForm.reflects(edit.path().in(result), edit.result())
                        : !StoredForm.isBlank(edit.path().in(result))
                                && ownersOf(edit.path()).isEmpty())
                .toList();
        Optional<Obj> fresh =
                kept.stream().allMatch(edit -> edit.result().isPresent()) ? Optional.empty() : asNewObject.get();
        return kept.stream()
                .filter(edit -> edit.result().isPresent()
                        || fresh.filter(object -> edit.path()
                                        .in(object)
                                        .equals(edit.path().in(live)))
                                .isEmpty())
                .map(Difference::path)
                .toList();
    }

    /** The dropped fields whose going takes a new object, although the server would keep them without a word. */
    List<Change> needingANewObject() {
        return edits.stream()
                .filter(edit ->
                        !desired.isPatch() && !edit.result().isPresent() && Services.makesItHeadless(live, edit.path()))
                .map(edit -> Change.of(new Difference(edit.path(), edit.live(), Json.UNKNOWN), Change.Cause.DEFAULT))
                .toList();
    }

    private boolean mayTake(FieldPath path) {
        return ownersOf(path).stream().allMatch(owner -> settings.isManual(owner.manager()));
    }

    private List<Owner> ownersOf(FieldPath path) {
        return ownership.othersOwning(path);
    }
}
