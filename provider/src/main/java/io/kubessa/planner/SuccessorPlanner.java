package io.kubessa.planner;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Refusal;
import io.kubessa.plan.SavedState;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.ssa.Holders;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Plans the new object of a replacement while the old one still exists: in a preview, and before the old one's Delete. */
record SuccessorPlanner(
        ClusterView cluster, DesiredObject desired, SavedState predecessor, Supplier<Plan> ordinaryPlan) {
    Plan plan() {
        if (desired.isPatch()) {
            return ordinaryPlan.get();
        }
        return desired.ref().identity().equals(predecessor.ref().identity()) ? underTheSameName() : underAnotherName();
    }

    private Plan underTheSameName() {
        Optional<Obj> old = goingObject();
        if (old.isEmpty()) {
            return ordinaryPlan.get();
        }
        try {
            return new CreatePlanner(cluster, desired).planAfter(old.get());
        } catch (ApiError e) {
            if (isOverQuota(ServerErrors.message(e)) && hasConsent()) {
                return inTheWay(ServerErrors.message(e));
            }
            throw e;
        }
    }

    private Plan underAnotherName() {
        Plan plan = ordinaryPlan.get();
        if (plan instanceof Plan.Unchecked unchecked
                && isOverQuota(unchecked.reason().serverMessage())
                && hasConsent()) {
            return inTheWay(unchecked.reason().serverMessage());
        }
        if (!(plan instanceof Plan.Refused refused && refused.reason() instanceof Refusal.ByServer refusal)) {
            return plan;
        }
        Optional<Obj> old = goingObject();
        if (old.isEmpty()) {
            return plan;
        }
        if (refusal.fault() != Refusal.Fault.DENIED) {
            // Such as a node port, which the old object gives back.
            return new CreatePlanner(cluster, desired)
                            .objectionInPlaceOf(old.get())
                            .isEmpty()
                    ? inTheWay(refusal.serverMessage())
                    : plan;
        }
        return hasConsent() || namesThePredecessor(refusal.serverMessage())
                ? inTheWay(refusal.serverMessage())
                : new Plan.Refused(List.of(), new Refusal.DeniedBeside(predecessor.ref(), refusal.serverMessage()));
    }

    /** The old object, if its Delete will delete it. */
    private Optional<Obj> goingObject() {
        return cluster.getInAnyVersion(predecessor.ref())
                .filter(predecessor::isSameObjectAs)
                .filter(live -> Holders.of(live, predecessor.mark().or(desired::mark), Optional.empty())
                        .others()
                        .isEmpty());
    }

    /** A bare name counts only if the new object does not hold it too, say as its backend's. */
    private boolean namesThePredecessor(String message) {
        ObjectRef old = predecessor.ref();
        String reason = message.replaceFirst("(?s)^.*?denied (the )?request", "");
        return (!old.namespace().isEmpty() && mentions(reason, old.id()))
                || (mentions(reason, old.name()) && !mentions(JsonText.print(desired.inputs()), old.name()));
    }

    private static boolean mentions(String text, String name) {
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-]|\\.\\w)")
                .matcher(text)
                .find();
    }

    private static boolean isOverQuota(String message) {
        return message.contains("exceeded quota");
    }

    private boolean hasConsent() {
        return Annotation.ALLOW_REPLACE.isTrueOn(desired.inputs());
    }

    private static Plan inTheWay(String serverMessage) {
        return new Plan.Unchecked(
                List.of(),
                true,
                new UncheckedReason(UncheckedReason.Kind.PREDECESSOR_IN_THE_WAY, serverMessage),
                List.of());
    }
}
