package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.secrets.SecretMask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report in the order in which people read it, with what many objects have in common said once. */
final class Outline {
    /** From this many objects on, what they share is one entry. */
    private static final int MANY = 3;

    enum Topic {
        RISKS("Risks"),
        DRIFT("Drift"),
        CHANGES("Changes"),
        WARNINGS("Warnings"),
        UNCHECKED("Not checked"),
        OTHERS("Other resources");

        final String title;

        Topic(String title) {
            this.title = title;
        }
    }

    /** One of the objects that an entry is about. */
    record Member(String name, List<String> items) {}

    /**
     * One object, or several of which the same is true.
     *
     * @param actions those of its objects, the riskiest first
     * @param title the object; "" if there are members
     * @param manifest absent unless the object is new
     */
    record Entry(
            List<Action> actions,
            String title,
            List<Member> members,
            List<Reason> reasons,
            List<FieldChange> changes,
            Json manifest) {
        /** Empty where the objects' actions differ. */
        Optional<Action> action() {
            return actions.size() == 1 ? Optional.of(actions.get(0)) : Optional.empty();
        }
    }

    record Section(Topic topic, List<Entry> entries) {}

    private Outline() {}

    static List<Section> of(Report report) {
        List<ObjectReport> objects =
                report.objects().stream().filter(ObjectReport::isNotable).toList();
        Map<Boolean, List<Report.OtherResource>> lost = report.otherResources().stream()
                .collect(Collectors.partitioningBy(
                        other -> other.loses(Action.DELETED) || other.loses(Action.REPLACED)));
        List<Entry> risks = Stream.concat(
                        entries(parts(objects, Reason.Code::isRisk, change -> false)).stream(),
                        others(lost.getOrDefault(true, List.of())))
                .sorted(Comparator.comparing(entry -> entry.actions().get(0)))
                .toList();
        return Stream.of(
                        new Section(Topic.RISKS, risks),
                        new Section(
                                Topic.DRIFT, entries(parts(objects, Reason.Code.GONE::equals, FieldChange::isDrift))),
                        new Section(Topic.CHANGES, changes(objects)),
                        new Section(
                                Topic.WARNINGS, entries(parts(objects, Reason.Code.WARNING::equals, change -> false))),
                        new Section(
                                Topic.UNCHECKED,
                                entries(parts(objects, Reason.Code.UNCHECKED::equals, change -> false))),
                        new Section(
                                Topic.OTHERS,
                                others(lost.getOrDefault(false, List.of())).toList()))
                .filter(section -> !section.entries().isEmpty())
                .toList();
    }

    private static List<Entry> changes(List<ObjectReport> objects) {
        var parts = new ArrayList<ObjectReport>();
        for (ObjectReport object : objects) {
            ObjectReport part = part(object, Reason.Code::isRemark, change -> !change.isDrift());
            boolean toldElsewhere = object.hasDrift()
                    || object.reasons().stream()
                            .anyMatch(reason -> reason.code().isRisk());
            if (object.action() == Action.CREATED) {
                parts.add(new ObjectReport(
                        part.ref(), part.urn(), part.action(), part.reasons(), part.changes(), object.patch()));
            } else if (saysSomething(part) || (object.action().isChange() && !toldElsewhere)) {
                parts.add(part);
            }
        }
        return entries(parts);
    }

    private static List<ObjectReport> parts(
            List<ObjectReport> objects, Predicate<Reason.Code> reasons, Predicate<FieldChange> changes) {
        return objects.stream()
                .map(object -> part(object, reasons, changes))
                .filter(Outline::saysSomething)
                .toList();
    }

    private static ObjectReport part(
            ObjectReport object, Predicate<Reason.Code> reasons, Predicate<FieldChange> changes) {
        return new ObjectReport(
                object.ref(),
                object.urn(),
                object.action(),
                object.reasons().stream()
                        .filter(reason -> reasons.test(reason.code()))
                        .toList(),
                object.changes().stream().filter(changes).toList(),
                List.of());
    }

    private static boolean saysSomething(ObjectReport part) {
        return !part.reasons().isEmpty() || !part.changes().isEmpty();
    }

    /** First the changes that many share, then each object with the rest of its own, then the reasons that many share. */
    private static List<Entry> entries(List<ObjectReport> parts) {
        Map<FieldChange, List<ObjectReport>> byChange = shared(
                parts,
                part -> part.changes().stream().filter(Outline::canBeShared).map(Outline::withoutTimes));
        Map<List<Object>, List<ObjectReport>> byReasons = shared(
                parts, part -> Stream.of(part).filter(Outline::mayShareReasons).map(Outline::actionAndReasons));

        var byMembers = new LinkedHashMap<List<ObjectReport>, List<FieldChange>>();
        byChange.forEach((change, members) ->
                byMembers.computeIfAbsent(members, any -> new ArrayList<>()).add(change));
        var entries = new ArrayList<Entry>();
        byMembers.forEach(
                (members, changes) -> entries.add(group(members, part -> timesOf(changes, part), List.of(), changes)));
        for (ObjectReport part : parts) {
            List<FieldChange> changes = part.changes().stream()
                    .filter(change -> !byChange.containsKey(withoutTimes(change)))
                    .toList();
            List<Reason> reasons =
                    mayShareReasons(part) && byReasons.containsKey(actionAndReasons(part)) ? List.of() : part.reasons();
            if (!changes.isEmpty()
                    || !reasons.isEmpty()
                    || !saysSomething(part)
                    || part.newObject().isPresent()) {
                entries.add(new Entry(
                        List.of(part.action()), part.ref().toString(), List.of(), reasons, changes, part.newObject()));
            }
        }
        byReasons
                .values()
                .forEach(members -> entries.add(group(
                        members,
                        part -> part.reasons().stream()
                                .flatMap(reason -> reason.items().stream())
                                .toList(),
                        members.get(0).reasons().stream()
                                .map(Outline::withoutItems)
                                .toList(),
                        List.of())));
        return entries;
    }

    private static <K> Map<K, List<ObjectReport>> shared(
            List<ObjectReport> parts, Function<ObjectReport, Stream<K>> keys) {
        var sharers = new LinkedHashMap<K, List<ObjectReport>>();
        parts.forEach(part -> keys.apply(part)
                .distinct()
                .forEach(key ->
                        sharers.computeIfAbsent(key, any -> new ArrayList<>()).add(part)));
        sharers.values().removeIf(members -> members.size() < MANY);
        return sharers;
    }

    private static Entry group(
            List<ObjectReport> members,
            Function<ObjectReport, List<String>> items,
            List<Reason> reasons,
            List<FieldChange> changes) {
        return new Entry(
                members.stream().map(ObjectReport::action).distinct().toList(),
                "",
                members.stream()
                        .map(part -> new Member(part.ref().toString(), items.apply(part)))
                        .toList(),
                reasons,
                changes,
                Json.ABSENT);
    }

    /** Two masked values need not be the same, and a schema's changes are summed up for each definition. */
    private static boolean canBeShared(FieldChange change) {
        return !SchemaChanges.concerns(change)
                && Stream.of(change.before(), change.after())
                        .noneMatch(side -> side.holds(value -> value.text().contains(SecretMask.MASKED)));
    }

    /** What is lost is always named in a line of its own. */
    private static boolean mayShareReasons(ObjectReport part) {
        return !part.reasons().isEmpty()
                && part.reasons().stream()
                        .allMatch(reason -> reason.code() == Reason.Code.RESTART
                                || !reason.code().isRisk());
    }

    private static List<Object> actionAndReasons(ObjectReport part) {
        return List.of(
                part.action(), part.reasons().stream().map(Reason::message).toList());
    }

    private static Reason withoutItems(Reason reason) {
        return reason.about(List.of()).mapText(message -> message.replaceFirst("(, since these change)?:$", "."));
    }

    private static FieldChange withoutTimes(FieldChange change) {
        return new FieldChange(
                change.path(),
                change.before(),
                change.after(),
                change.cause(),
                change.applied(),
                change.writers().stream()
                        .map(writer -> new FieldChange.Writer(writer.manager(), ""))
                        .toList());
    }

    private static List<String> timesOf(List<FieldChange> shared, ObjectReport part) {
        return part.changes().stream()
                .filter(change -> change.isDrift() && shared.contains(withoutTimes(change)))
                .flatMap(change -> change.writers().stream())
                .map(FieldChange.Writer::time)
                .filter(time -> !time.isEmpty())
                .distinct()
                .toList();
    }

    private static Stream<Entry> others(List<Report.OtherResource> resources) {
        return resources.stream()
                .map(other -> new Entry(
                        List.of(other.action()),
                        other.urn().type() + " " + other.urn().name(),
                        List.of(),
                        List.of(),
                        List.of(),
                        Json.ABSENT));
    }
}
