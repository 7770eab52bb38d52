package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.kinds.Rollouts;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Difference;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** The fields that a person has set on an object, and that no program declares. No apply would touch them. */
public final class Additions {
    private Additions() {}

    public static List<Change> of(DesiredObject desired, Obj live, Settings settings) {
        if (desired.isPatch()
                || desired.saved().filter(saved -> saved.isSameObjectAs(live)).isEmpty()) {
            return List.of();
        }
        Obj declared = ApplyBody.of(desired.inputs());
        // As it is after a hand-over: whoever installed an imported object owns the server's defaults too.
        Ownership ownership = ManagerMigration.of(desired, live, declared).ownership();
        var found = new LinkedHashMap<FieldPath, List<Owner>>();
        for (Owner person : ownership.others()) {
            if (settings.isManual(person.manager())) {
                person.fields().asStored().leaves().stream()
                        .filter(path -> isAddition(path, desired, live, declared))
                        .filter(path -> ownership.othersOwning(path).stream()
                                .noneMatch(owner -> Owner.isResource(owner.entry())))
                        .map(path -> outermostEntryOf(person, path, declared))
                        .distinct()
                        .forEach(path -> found.computeIfAbsent(path, any -> new ArrayList<>())
                                .add(person));
            }
        }
        return found.entrySet().stream()
                .map(added -> Change.of(
                        new Difference(added.getKey(), added.getKey().in(live), Json.ABSENT),
                        Change.Cause.DRIFT,
                        added.getValue()))
                .toList();
    }

    private static boolean isAddition(FieldPath path, DesiredObject desired, Obj live, Obj declared) {
        return path.in(live).isPresent()
                && !path.in(live).equals(Obj.EMPTY)
                && !path.in(declared).isPresent()
                && !path.isWithin(FieldPath.of("status"))
                && !path.equals(Annotation.LAST_APPLIED.path())
                && !Rollouts.RECORDS.contains(path)
                && desired.ignored().stream().noneMatch(path.byPosition(live)::isWithin);
    }

    /** A new container or variable is one addition, with all that is in it. */
    private static FieldPath outermostEntryOf(Owner person, FieldPath path, Obj declared) {
        return IntStream.rangeClosed(1, path.size())
                .mapToObj(path::prefix)
                .filter(entry -> entry.last() instanceof Step.Keyed
                        && person.owns(entry)
                        && !entry.in(declared).isPresent())
                .findFirst()
                .orElse(path);
    }
}
