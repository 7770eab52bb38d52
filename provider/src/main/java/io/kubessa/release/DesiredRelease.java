package io.kubessa.release;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.SdkContract;
import io.kubessa.plan.Role;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.Optional;

/**
 * What one resource wants of its release. The records bear the resource's mark. The objects bear one that is made from the
 * release's name, so that they need no write when another resource of the stack takes the release over.
 *
 * @param saved empty for a resource that is being created
 */
record DesiredRelease(Urn urn, ReleaseInputs inputs, Optional<ReleaseState> saved, Mark mark) {
    static DesiredRelease of(Urn urn, ReleaseInputs inputs, Optional<ReleaseState> saved) {
        Mark fresh = saved.isPresent() ? Mark.ofImport(urn, inputs.ref()) : Mark.fresh(urn, inputs.ref());
        return new DesiredRelease(
                urn,
                inputs,
                saved,
                saved.flatMap(ReleaseState::mark).filter(fresh::isOfSameStackAs).orElse(fresh));
    }

    /** What stands for the release wherever the holder of an object is named. */
    Urn holder() {
        return holderIn(urn.stack());
    }

    Role.Holds roleFor(ObjectRef object) {
        Mark own = Mark.ofImport(holder(), object);
        return new Role.Holds(own, own.manager(holder()));
    }

    /** The mark that an earlier run gave the object, perhaps under the stack's former name. */
    Mark savedMarkOf(ObjectRef object) {
        return Mark.ofImport(
                holderIn(saved.map(ReleaseState::stack)
                        .filter(stack -> !stack.isEmpty())
                        .orElse(urn.stack())),
                object);
    }

    /** Whether a record with this mark is this very resource's. */
    boolean isOwn(Mark onRecord) {
        return onRecord.equals(mark) || saved.flatMap(ReleaseState::mark).equals(Optional.of(onRecord));
    }

    private Urn holderIn(String stack) {
        return new Urn(stack + "::" + SdkContract.RELEASE + "::" + inputs.ref().id());
    }
}
