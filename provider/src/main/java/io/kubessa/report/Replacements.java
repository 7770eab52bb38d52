package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.support.JsonPatch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tells the engine's replacement of a resource as one thing that happens to an object. */
public final class Replacements {
    static final Reason BY_OPTION = Reason.of(
                    Reason.Code.REPLACE,
                    "Pulumi replaces it, for a resource option, --replace, a new provider, or a dependency that is replaced.")
            .detailed("option");

    private Replacements() {}

    /** {@code plans} are that of the Diff, if there was one, and that of the Create. */
    static ObjectReport of(EngineEvents.State old, List<PlanSink.Entry> plans, boolean deletesFirst) {
        PlanSink.Entry created = plans.get(plans.size() - 1);
        ObjectReport first = plans.get(0).report();
        ObjectReport last = created.report();
        if (last.action() == Action.REFUSED) {
            return last;
        }
        if (created.purpose() == PlanSink.Purpose.PATCH) {
            return (first.action().isChange() ? first : last).as(Action.UPDATED);
        }
        boolean findsTheOldObject = created.purpose() == PlanSink.Purpose.TAKE
                && !created.uid().isEmpty()
                && created.uid().equals(old.uid());
        if (findsTheOldObject && (!deletesFirst || old.retained()) && last.action() != Action.REPLACED) {
            return last.as(Action.UPDATED);
        }

        var reasons = new ArrayList<Reason>();
        Stream.concat(first.reasons().stream(), last.reasons().stream())
                .filter(reason ->
                        reason.code() != Reason.Code.RESTART && !reason.code().isRemark())
                .forEach(reasons::add);
        if (!first.has(Reason.Code.REPLACE) && !last.has(Reason.Code.REPLACE)) {
            reasons.add(BY_OPTION);
        }
        if (!old.ref().identity().equals(last.ref().identity())) {
            reasons.add(Reason.of(
                            Reason.Code.REPLACE,
                            old.retained()
                                    ? "It takes the place of this object, which stays:"
                                    : "It takes the place of this object, which is deleted:")
                    .detailed("predecessor")
                    .about(List.of(old.ref())));
        }
        Restarts.ofReplacing(last.ref()).ifPresent(reasons::add);
        List<Json> patch = Stream.of(last.newObject(), first.newObject())
                .filter(Json::isPresent)
                .limit(1)
                .map(object -> JsonPatch.replace("", object))
                .toList();
        return new ObjectReport(last.ref(), last.urn(), Action.REPLACED, List.of(), first.changes(), patch)
                .with(reasons);
    }

    /** An object of a release that is uninstalled and then installed again. {@code successor} was planned on the old one. */
    public static ObjectReport ofReinstalling(ObjectReport deleted, ObjectReport successor) {
        if (successor.action() == Action.REFUSED) {
            return successor;
        }
        return new ObjectReport(
                        successor.ref(),
                        successor.urn(),
                        Action.REPLACED,
                        deleted.reasons(),
                        successor.changes(),
                        List.of())
                .without(Reason.Code.DELETE)
                .with(Stream.concat(Stream.of(BY_OPTION), Restarts.ofReplacing(successor.ref()).stream())
                        .toList());
    }
}
