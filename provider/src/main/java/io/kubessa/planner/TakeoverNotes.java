package io.kubessa.planner;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Step;
import io.kubessa.kinds.Storage;
import io.kubessa.kinds.Workloads;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Note;
import io.kubessa.plan.RunFacts;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.ssa.Ownership;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a plan must say when a new resource meets an object that exists. */
record TakeoverNotes(DesiredObject desired, Obj live, Obj declared) {
    List<Note> notes() {
        Holders holders = desired.holdersOf(live);
        return Stream.concat(takeover(holders), leftToEarlierHolder(holders).stream())
                .toList();
    }

    private Stream<Note> takeover(Holders holders) {
        if (holders.includeOwn()) {
            return Stream.empty();
        }
        if (!holders.ofThisResource().isEmpty() || desired.run().replacing() == RunFacts.Replacing.BY_OPTION) {
            return Storage.mayHoldData(live)
                    ? Stream.of(Note.Plain.KEPT_UNLESS_DELETED_FIRST, Note.Plain.DATA_LOST_IF_DELETED_FIRST)
                    : Stream.of(Note.Plain.KEPT_UNLESS_DELETED_FIRST);
        }
        return Stream.of(
                holders.includeThisStack()
                        ? Note.Plain.TAKEN_OVER_FROM_THIS_STACK
                        : new Note.Adopted(Owner.managersOf(live)));
    }

    /** The earlier holder's Delete changes the object, and the engine shows only that it is a delete. */
    private Optional<Note> leftToEarlierHolder(Holders holders) {
        Ownership ownership = Ownership.of(live, desired.manager());
        Obj unmarked = Mark.withoutLabels(live);
        Stream<FieldPath> labels = holders.others().stream()
                .filter(holder -> holder.hasLabel() && holders.isOfThisStack(holder))
                .map(holder -> holder.mark().labelPath());
        Stream<FieldPath> fields = ownership.others().stream()
                .filter(owner -> holders.isOfAnotherHolderInThisStack(owner)
                        || (holders.isEmpty() && Owner.isResource(owner.entry())))
                .flatMap(owner -> owner.fields().leaves().stream())
                .filter(path -> path.in(unmarked).isPresent()
                        && !path.in(declared).isPresent()
                        && ownership.othersOwning(path).size() == 1)
                .map(this::outermostUndeclaredEntry)
                .distinct();
        List<FieldPath> going = Stream.concat(fields, labels).toList();
        return going.isEmpty()
                ? Optional.empty()
                : Optional.of(new Note.LeftToEarlierHolder(going, going.contains(Workloads.REPLICAS)));
    }

    private FieldPath outermostUndeclaredEntry(FieldPath path) {
        return IntStream.rangeClosed(1, path.size())
                .filter(i -> !(path.steps().get(i - 1) instanceof Step.Field))
                .mapToObj(path::prefix)
                .filter(entry -> !entry.in(declared).isPresent())
                .findFirst()
                .orElse(path);
    }
}
