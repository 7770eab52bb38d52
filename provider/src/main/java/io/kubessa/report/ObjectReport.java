package io.kubessa.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Urn;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a report says of one object. Every text in it is already masked.
 *
 * @param patch the operations of RFC 6902 that turn the live object into what the run leaves
 */
public record ObjectReport(
        @JsonUnwrapped ObjectRef ref,
        Urn urn,
        Action action,
        List<Reason> reasons,
        List<FieldChange> changes,
        List<Json> patch) {

    public boolean has(Reason.Code code) {
        return reasons.stream().anyMatch(reason -> reason.code() == code);
    }

    public boolean hasDrift() {
        return has(Reason.Code.GONE) || changes.stream().anyMatch(FieldChange::isDrift);
    }

    /** Whether there is anything to tell. */
    public boolean isNotable() {
        return action != Action.UNCHANGED || !reasons.isEmpty();
    }

    public static ObjectReport of(Urn urn, ObjectRef ref, Action action, Reason... reasons) {
        return new ObjectReport(ref, urn, action, List.of(reasons), List.of(), List.of());
    }

    /** With the same differences, none of which is put right. */
    public ObjectReport notCarriedOut(Action instead, Reason why) {
        return new ObjectReport(
                ref,
                urn,
                instead,
                List.of(why),
                changes.stream().map(FieldChange::notApplied).toList(),
                List.of());
    }

    public ObjectReport as(Action other) {
        return new ObjectReport(ref, urn, other, reasons, changes, patch);
    }

    public ObjectReport with(List<Reason> more) {
        List<Reason> all = Stream.concat(reasons.stream(), more.stream())
                .distinct()
                .sorted(Comparator.comparing(Reason::code))
                .toList();
        return new ObjectReport(ref, urn, action, all, changes, patch);
    }

    public ObjectReport without(Reason.Code code) {
        return new ObjectReport(
                ref,
                urn,
                action,
                reasons.stream().filter(reason -> reason.code() != code).toList(),
                changes,
                patch);
    }

    /** The whole object, if it is made anew; otherwise absent. */
    Json newObject() {
        return patch.size() == 1 && patch.get(0).text("path").isEmpty()
                ? patch.get(0).get("value")
                : Json.ABSENT;
    }
}
