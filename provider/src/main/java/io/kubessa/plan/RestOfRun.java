package io.kubessa.plan;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.ObjectRef;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the rest of the run, through any provider, has to do with an object whose resource is being deleted.
 *
 * @param declarers the other resources that declare the object
 * @param declaredContents the objects that are declared, and that would go with this one
 * @param successorDoubt why the object that is to replace this one might not be accepted, in its provider's words
 * @param managerInUse whether a Patch applies to the object under the same manager
 * @param isReplaced whether the object's successor is still to be created, so that what is inside has not been declared yet
 * @param isUpdate false in a destroy
 */
public record RestOfRun(
        List<Declarer> declarers,
        Set<ObjectRef.Identity> declaredContents,
        Optional<String> successorDoubt,
        boolean managerInUse,
        boolean isReplaced,
        boolean isUpdate) {
    /** {@code alreadyHolds} says that the stack had the resource with this object before this run. */
    public record Declarer(Urn urn, boolean alreadyHolds) {}

    public RestOfRun and(RestOfRun more) {
        return new RestOfRun(
                Stream.concat(declarers.stream(), more.declarers.stream()).toList(),
                Stream.concat(declaredContents.stream(), more.declaredContents.stream())
                        .collect(toSet()),
                successorDoubt.or(more::successorDoubt),
                managerInUse || more.managerInUse,
                isReplaced || more.isReplaced,
                isUpdate || more.isUpdate);
    }
}
