package io.kubessa.ssa;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;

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

    public static Holders of(Json live, Optional<Mark> own, Optional<Mark> former) {
        List<Owner> owners = Ownership.of(live, "").others();
        List<Holder> all = Mark.allOn(live).stream()
                .map(mark -> new Holder(
                        mark,
                        owners.stream()
                                .filter(owner -> owner.owns(mark.path()))
                                .map(Owner::manager)
                                .collect(toSet())))
                .toList();
        return new Holders(all, own, former);
    }

    /** The mark that the object bears for the resource with this URN. */
    public static Optional<Mark> markOf(Urn urn, Json live) {
        return of(live, Optional.of(Mark.fresh(urn, ObjectRef.of(live))), Optional.empty())
                .ofThisResource();
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** Whether the object bears this very mark. */
    public boolean includeOwn() {
        return all.stream().anyMatch(holder -> own.equals(Optional.of(holder.mark())));
    }

    /** The mark that the object bears for this resource, whichever Create left it. */
    public Optional<Mark> ofThisResource() {
        return all.stream().map(Holder::mark).filter(this::isOfThisResource).findFirst();
    }

    /** The other resources, of this stack or another. */
    public List<Holder> others() {
        return all.stream()
                .filter(holder -> !isOfThisResource(holder.mark()) && !former.equals(Optional.of(holder.mark())))
                .toList();
    }

    /** The other resources of this stack. */
    public List<Holder> siblings() {
        return others().stream().filter(this::isOfThisStack).toList();
    }

    public boolean includeThisStack() {
        return all.stream().anyMatch(this::isOfThisStack);
    }

    public boolean isOfThisStack(Holder holder) {
        return own.filter(holder.mark()::isOfSameStackAs).isPresent();
    }

    public boolean isSiblings(Owner owner) {
        return siblings().stream().anyMatch(holder -> holder.managers().contains(owner.manager()));
    }

    /** The holders for which this manager applies. */
    public List<Holder> applyingAs(String manager) {
        return all.stream()
                .filter(holder -> holder.managers().contains(manager))
                .toList();
    }

    private boolean isOfThisResource(Mark mark) {
        return own.filter(mine -> mine.key().equals(mark.key())).isPresent();
    }
}
