package io.kubessa.ssa;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.JsonPatch;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Who holds a live object, as one resource sees it.
 *
 * @param own empty for a resource that has no mark, to which every holder is another
 * @param former the resource's mark from before its stack was renamed
 */
public record Holders(List<Holder> all, Optional<Mark> own, Optional<Mark> former) {
    public static Holders of(Json live) {
        return of(live, Optional.empty(), Optional.empty());
    }

    public static Holders of(Json live, Mark own) {
        return of(live, Optional.of(own), Optional.empty());
    }

    public static Holders of(Json live, Optional<Mark> own, Optional<Mark> former) {
        Ownership ownership = Ownership.of(live, "");
        var holders = new LinkedHashMap<Mark, Holder>();
        Stream.concat(byManagers(ownership), byLabels(live, ownership))
                .filter(holder -> holder.mark().isFor(ObjectRef.of(live)))
                .forEach(holder -> holders.merge(holder.mark(), holder, Holder::and));
        return new Holders(List.copyOf(holders.values()), own, former);
    }

    /** The mark that the object bears for the resource with this URN. */
    public static Optional<Mark> markOf(Urn urn, Json live) {
        return of(live).all().stream()
                .map(Holder::mark)
                .filter(mark -> mark.isOf(urn))
                .findFirst();
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** Whether the object bears this very mark. */
    public boolean includeOwn() {
        return all.stream().anyMatch(holder -> own.equals(Optional.of(holder.mark())));
    }

    /** This resource, as any of its Creates or under its stack's former name. */
    public List<Holder> ofThisResource() {
        return all.stream().filter(this::isThisResource).toList();
    }

    /** The managers that apply for this resource and for no other. */
    public Set<String> managersOfThisResource() {
        return ofThisResource().stream()
                .flatMap(holder -> holder.managers().stream())
                .filter(manager ->
                        others().stream().noneMatch(other -> other.managers().contains(manager)))
                .collect(toSet());
    }

    /** The other resources, of this stack or another. */
    public List<Holder> others() {
        return all.stream().filter(holder -> !isThisResource(holder)).toList();
    }

    public boolean includeThisStack() {
        return all.stream().anyMatch(this::isOfThisStack);
    }

    public boolean isOfThisStack(Holder holder) {
        return own.filter(holder.mark()::isOfSameStackAs).isPresent();
    }

    /** Whether the entry is that of another resource of this stack. */
    public boolean isOfAnotherHolderInThisStack(Owner owner) {
        return others().stream()
                .anyMatch(holder -> isOfThisStack(holder) && holder.managers().contains(owner.manager()));
    }

    /** The holders for which this manager applies. */
    public List<Holder> applyingAs(String manager) {
        return all.stream()
                .filter(holder -> holder.managers().contains(manager))
                .toList();
    }

    /** A JSON patch that removes the other holders' marks, and leaves their fields. */
    public List<Json> patchRemovingOthers(Obj live) {
        List<Mark> marks = others().stream().map(Holder::mark).toList();
        List<Json> entries = Metadata.MANAGED_FIELDS.in(live).items();
        var patch = new ArrayList<Json>();
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (Mark.ofManager(entries.get(i).text("manager"))
                    .filter(marks::contains)
                    .isPresent()) {
                patch.add(JsonPatch.test(
                        "/metadata/managedFields/" + i + "/manager",
                        entries.get(i).get("manager")));
                patch.add(JsonPatch.remove("/metadata/managedFields/" + i));
            }
        }
        others().stream()
                .filter(Holder::hasLabel)
                .forEach(holder ->
                        patch.add(JsonPatch.remove(holder.mark().labelPath().pointerIn(live))));
        return patch;
    }

    private boolean isThisResource(Holder holder) {
        return own.filter(mine -> mine.key().equals(holder.mark().key())).isPresent()
                || former.equals(Optional.of(holder.mark()));
    }

    private static Stream<Holder> byManagers(Ownership ownership) {
        return Stream.concat(ownership.others().stream(), ownership.pins().stream())
                .flatMap(entry -> Mark.ofManager(entry.manager()).stream()
                        .map(mark -> new Holder(
                                mark,
                                Pin.isPin(entry.entry())
                                        ? managers(ownership, owner -> Pin.standsFor(entry, owner.manager()))
                                        : Set.of(entry.manager()),
                                Mark.stackNameIn(entry.manager()),
                                false)));
    }

    private static Stream<Holder> byLabels(Json live, Ownership ownership) {
        return FieldPath.LABELS.in(live).fields().entrySet().stream()
                .flatMap(label -> Mark.ofLabel(label.getKey(), label.getValue().text()).stream())
                .map(mark -> new Holder(
                        mark, managers(ownership, owner -> owner.owns(mark.labelPath())), Optional.empty(), true));
    }

    private static Set<String> managers(Ownership ownership, Predicate<Owner> test) {
        return ownership.others().stream()
                .filter(owner -> owner.isApplyBy(owner.manager()) && test.test(owner))
                .map(Owner::manager)
                .collect(toSet());
    }
}
