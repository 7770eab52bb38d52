package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sums up the changes in a CustomResourceDefinition's schemas, of which an upgrade has hundreds. */
final class SchemaChanges {
    private static final String SCHEMA = ".schema.openAPIV3Schema";
    private static final int STEPS_TO_SCHEMA = 5;

    private enum Effect {
        REMOVED("field removed", "fields removed"),
        ADDED("field added", "fields added"),
        RULE("rule changed", "rules changed"),
        DESCRIPTION("description changed", "descriptions changed");

        private final String one;
        private final String many;

        Effect(String one, String many) {
            this.one = one;
            this.many = many;
        }
    }

    /** What a change does, and to which field of the custom resource. */
    private record Meaning(Effect effect, String field) {}

    private SchemaChanges() {}

    static boolean concerns(FieldChange change) {
        return change.path().startsWith("spec.versions[") && change.path().contains(SCHEMA);
    }

    /** One line with the numbers, and one that names the removed fields, since the server drops their values. */
    static List<Reason> summary(List<FieldChange> changes) {
        Map<Effect, List<String>> fields = new EnumMap<>(Effect.class);
        changes.stream()
                .filter(SchemaChanges::concerns)
                .map(SchemaChanges::meaning)
                .forEach(meaning -> fields.computeIfAbsent(meaning.effect(), any -> new ArrayList<>())
                        .add(meaning.field()));
        String numbers = fields.entrySet().stream()
                .map(entry -> ReportWords.count(entry.getValue().size(), entry.getKey().one, entry.getKey().many))
                .collect(joining(", "));
        Reason removed = Reason.of(Reason.Code.NOTE, "Removed from the schema:")
                .about(fields.getOrDefault(Effect.REMOVED, List.of()).stream()
                        .distinct()
                        .toList());
        return Stream.of(Reason.of(Reason.Code.NOTE, "In its schemas: " + numbers + "."), removed)
                .limit(fields.isEmpty() ? 0 : removed.items().isEmpty() ? 1 : 2)
                .toList();
    }

    /** A custom resource may itself have fields named "properties" and "description", so the path is read from its start. */
    private static Meaning meaning(FieldChange change) {
        List<Step> steps = FieldPath.parse(change.path()).map(FieldPath::steps).orElse(List.of());
        FieldPath field = FieldPath.ROOT;
        Effect effect = Effect.RULE;
        for (int i = STEPS_TO_SCHEMA; i < steps.size(); i++) {
            if (steps.get(i).equals(new Step.Field("properties")) && i + 1 < steps.size()) {
                field = field.child(steps.get(++i));
                effect = !change.after().isPresent()
                        ? Effect.REMOVED
                        : !change.before().isPresent() ? Effect.ADDED : Effect.RULE;
            } else {
                effect = steps.get(i).equals(new Step.Field("description")) ? Effect.DESCRIPTION : Effect.RULE;
            }
        }
        return new Meaning(effect, field.toString());
    }
}
