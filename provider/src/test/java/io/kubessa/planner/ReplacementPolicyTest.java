package io.kubessa.planner;

import static io.kubessa.common.Literals.path;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.Previewed;
import io.kubessa.plan.ReplaceReason;
import io.kubessa.plan.RunFacts;
import io.kubessa.ssa.Difference;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacementPolicyTest {
    private static final String CLAIMS_GO =
            "{spec: {volumeClaimTemplates: [{}], persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}}";

    @ParameterizedTest(name = "{0} {1}, {2}, consent {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            Deployment            | immutable  | alone        | false | Replace Immutable
            Deployment            | denied     | alone        | false | Refused NOT_ASKED_FOR
            Deployment            | denied     | alone        | true  | Replace Denied
            Deployment            | denied     | earlier create | false | Recreate
            Deployment            | immutable  | shared       | true  | Refused HELD_BY_ANOTHER
            Deployment            | immutable  | mark lost    | true  | Refused MARK_LOST
            Deployment            | renamed    | mark lost    | false | Replace Renamed
            PersistentVolumeClaim | immutable  | alone        | false | Refused NEEDS_CONSENT
            PersistentVolumeClaim | convention | alone        | false | Refused NEEDS_CONSENT
            PersistentVolumeClaim | renamed    | alone        | false | Refused NEEDS_CONSENT
            PersistentVolumeClaim | immutable  | alone        | true  | Replace Immutable DATA_MAY_BE_LOST
            PersistentVolumeClaim | renamed    | shared       | false | Replace Renamed
            PersistentVolumeClaim | unknown name | alone      | false | Replace Renamed DATA_MAY_BE_LOST
            PersistentVolumeClaim | convention | gone         | false | Replace Convention
            PersistentVolumeClaim | immutable  | unread       | false | Refused NEEDS_CONSENT
            Namespace             | renamed    | alone        | false | Refused NEEDS_CONSENT
            Widget                | immutable  | alone        | false | Refused NEEDS_CONSENT
            StatefulSet           | immutable  | alone        | false | Replace Immutable
            StatefulSet           | immutable  | claims go    | false | Refused NEEDS_CONSENT
            Secret                | immutable  | others' data | false | Refused NEEDS_CONSENT
            Secret                | renamed    | others' data | true  | Replace Renamed DATA_MAY_BE_LOST NotCarriedOver
            CustomResourceDefinition | stored version | alone | true  | Refused VERSION_STILL_STORED
            Job                   | immutable  | earlier create | false | Recreate
            Job                   | immutable  | retained     | true  | Refused NOT_DELETED_FIRST
            Job                   | immutable  | taking over  | true  | Refused BEING_TAKEN_OVER
            Widget                | immutable  | earlier create | false | Refused NEEDS_CONSENT
            Widget                | immutable  | earlier create | true  | Recreate DATA_MAY_BE_LOST
            Widget                | denied     | --replace    | false | Recreate DATA_MAY_BE_LOST
            Deployment            | immutable  | previewed in place | true | Refused NOT_PREVIEWED
            Namespace             | immutable  | earlier create | true  | Refused NOT_DELETED_FIRST
            """)
    void onePolicyDecides(String kind, String reason, String situation, boolean consent, String expected) {
        ReplaceReason why = switch (reason) {
            case "immutable" -> new ReplaceReason.Immutable("spec: immutable");
            case "stored version" ->
                new ReplaceReason.Immutable("status.storedVersions[0]: must appear in spec.versions");
            case "denied" -> new ReplaceReason.Denied("no");
            case "convention" -> new ReplaceReason.Convention();
            default -> new ReplaceReason.Renamed(reason.equals("renamed"));
        };

        assertThat(Scene.summary(
                        policy(kind, situation, consent, "{}").decide(why, List.of(), List.of(), Optional.empty())))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0} {1}, {2}, {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            ConfigMap             | data.a                    | alone        | {}                             | true
            ConfigMap             | metadata.labels.a         | alone        | {}                             | false
            ConfigMap             | data.a                    | alone        | {enableConfigMapMutable: true} | false
            ConfigMap             | data.a                    | shared       | {}                             | false
            ConfigMap             | data.a                    | mark lost    | {}                             | false
            ConfigMap             | data.a                    | others' data | {}                             | false
            ConfigMap             | data.a                    | unread       | {}                             | true
            Secret                | data.a                    | others' data | {}                             | false
            Secret                | type                      | alone        | {enableSecretMutable: true}    | true
            StatefulSet           | spec.revisionHistoryLimit | alone        | {}                             | true
            StatefulSet           | spec.revisionHistoryLimit | claims go    | {}                             | false
            PersistentVolumeClaim | spec.volumeName           | alone        | {}                             | false
            Job                   | spec.template.spec        | alone        | {}                             | true
            Deployment            | spec.selector.matchLabels | alone        | {}                             | true
            """)
    void conventionReplacesOnlyWhereNothingIsLost(
            String kind, String changed, String situation, String settings, boolean replaces) {
        var change = Change.of(new Difference(path(changed), Json.of("a"), Json.of("b")), Change.Cause.PROGRAM);
        ReplacementPolicy policy = policy(kind, situation, true, settings);

        assertThat(!policy.conventional(List.of(change)).isEmpty()).isEqualTo(replaces);
        assertThat(policy.conventional(List.of(
                        Change.of(new Difference(path(changed), Json.of("a"), Json.of("b")), Change.Cause.DRIFT))))
                .isEmpty();
    }

    private static ReplacementPolicy policy(String kind, String situation, boolean consent, String settings) {
        var scene = new Scene(kind);
        String content = situation.equals("claims go") ? CLAIMS_GO : "{data: {a: b}}";
        Obj inputs = consent ? Annotation.ALLOW_REPLACE.setOn(scene.inputs(content)) : scene.inputs(content);
        boolean isNew = situation.matches("earlier create|retained|taking over|--replace");
        DesiredObject desired = scene.desired(inputs, isNew ? null : scene.saved(content), facts(situation));
        Obj live = switch (situation) {
            case "shared" -> scene.live(content, Scene.URN, Scene.STRANGER);
            case "taking over" -> scene.live(content, Scene.SIBLING);
            case "mark lost" -> scene.live(content);
            case "others' data" -> Scene.changedBy("controller", scene.live(content, Scene.URN), "{data: {theirs: x}}");
            default -> scene.live(content, Scene.URN);
        };
        return switch (situation) {
            case "gone" -> ReplacementPolicy.forGone(Scene.settings(settings), desired);
            case "unread" -> ReplacementPolicy.forUnread(Scene.settings(settings), desired);
            default -> ReplacementPolicy.forLive(Scene.settings(settings), desired, live, inputs, List.of());
        };
    }

    private static RunFacts facts(String situation) {
        var update = new Plan.Update(Obj.EMPTY, Optional.empty(), Obj.EMPTY, List.of(), List.of());
        return switch (situation) {
            case "--replace" -> new RunFacts(false, RunFacts.Replacing.ASKED_FOR, Previewed.NOTHING);
            case "previewed in place" ->
                new RunFacts(
                        false,
                        RunFacts.Replacing.UNKNOWN,
                        new Previewed(Optional.of(Previewed.digestsOf(update).collect(toSet())), Optional.empty()));
            default -> Scene.facts(false, situation.equals("retained"));
        };
    }
}
