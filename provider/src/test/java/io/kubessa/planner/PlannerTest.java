package io.kubessa.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.Workloads;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    private static final String TWO = "{spec: {replicas: 2}}";

    @ParameterizedTest(name = "{0} set 5, the program says {1}, {2}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            kubectl-edit | 2 | {}                       | Update
            kubectl-edit | 3 | {}                       | Update
            kubectl-edit | 2 | {drift: report}          | Unchanged LeftAlone
            kubectl-edit | 3 | {drift: report}          | Refused Conflict
            autoscaler   | 2 | {}                       | Unchanged LeftAlone
            autoscaler   | 3 | {}                       | Refused Conflict
            autoscaler   | 3 | {enablePatchForce: true} | Update
            autoscaler   | 2 | {manualManagers: auto*}  | Update
            """)
    void aFieldThatAnotherManagerChanged(String manager, int replicas, String settings, String expected) {
        var scene = new Scene("Deployment");
        String declared = "{spec: {replicas: %d}}".formatted(replicas);
        scripted(
                scene,
                Scene.changedBy(manager, scene.live(TWO, Scene.URN), "{spec: {replicas: 5}}"),
                scene.live(declared, Scene.URN));

        assertThat(Scene.summary(scene.planner(settings).plan(scene.desired(declared, scene.saved(TWO)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "held by {0}, adopt {1}, {2}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            nobody   | false | {}                       | Refused Exists
            stranger | false | {}                       | Refused Exists
            stranger | true  | {}                       | Update Adopted
            sibling  | false | {}                       | Update TAKEN_OVER_FROM_THIS_STACK LeftInTakeover
            sibling  | false | {enablePatchForce: true} | Update TAKEN_OVER_FROM_THIS_STACK LeftInTakeover
            """)
    void aNewResourceMeetsAnObjectThatAPersonHasScaled(String holder, boolean adopt, String settings, String expected) {
        var scene = new Scene("Deployment");
        Obj held = holder.equals("nobody")
                ? scene.live(TWO)
                : scene.live(TWO, holder.equals("sibling") ? Scene.SIBLING : Scene.STRANGER);
        scripted(scene, Scene.changedBy("kubectl-edit", held, "{spec: {replicas: 5}}"), scene.live(TWO, Scene.URN));

        assertThat(Scene.summary(scene.planner(settings)
                        .plan(scene.desired(scene.inputs(TWO), null, Scene.facts(adopt, false)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}: apply {1}, as new {2}, unmerged {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            Deployment | invalid      | invalid   | invalid | Refused ByServer
            Deployment | invalid      | exists    | invalid | Replace Immutable
            Widget     | invalid      | exists    | invalid | Refused NEEDS_CONSENT
            Deployment | invalid      | quota     | invalid | Refused ByServer
            Deployment | not so       | exists    | invalid | Refused NOT_ASKED_FOR
            Deployment | not so       | not so    | invalid | Refused ByServer
            Deployment | no dry run   | no dry run | no dry run | Update NO_DRY_RUN
            Deployment | forbidden    | forbidden | invalid | Unchecked FORBIDDEN
            Deployment | webhook down | exists    | invalid | Unchecked WEBHOOK_DOWN
            """)
    void aRefusalIsToldApartByTrying(String kind, String apply, String asNew, String unmerged, String expected) {
        var scene = new Scene(kind);
        scene.serve(scene.live(TWO, Scene.URN));
        doThrow(Scene.error(apply)).when(scene.cluster).dryApply(any(), any());
        doThrow(Scene.error(asNew)).when(scene.cluster).dryCreate(any(), any());
        doThrow(Scene.error(unmerged)).when(scene.cluster).dryOverwrite(any(), any());

        assertThat(Scene.summary(scene.planner("{}").plan(scene.desired("{spec: {replicas: 3}}", scene.saved(TWO)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}, {1}, {2}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            Deployment            | as saved        | {}                    | Create RESTORED
            PersistentVolumeClaim | as saved        | {}                    | Create RESTORED_WITHOUT_DATA
            Deployment            | as saved        | {drift: report}       | Unchanged LeftGone
            Deployment            | changed         | {drift: report}       | Create RESTORED
            Deployment            | failed          | {drift: report}       | Create RUN_AGAIN
            Deployment            | cluster unknown | {}                    | Unchanged LeftGone
            Job                   | as saved        | {}                    | Unchanged
            Job                   | official, more  | {}                    | Create RESTORED
            Job                   | official        | {}                    | Unchanged
            Job                   | failed          | {}                    | Create RUN_AGAIN
            Job                   | elsewhere       | {acceptCluster: here} | Create RESTORED
            """)
    void anObjectThatIsGone(String kind, String situation, String settings, String expected) {
        var scene = new Scene(kind);
        String content = "{spec: {ttlSecondsAfterFinished: 0}}";
        SavedState saved = onCluster(
                scene.saved(content),
                situation.equals("elsewhere") ? "there" : situation.equals("cluster unknown") ? "" : "here");
        doReturn(scene.live(content, Scene.URN)).when(scene.cluster).dryApply(any(), any());

        if (situation.startsWith("official")) {
            saved = SavedState.unwritten(
                    saved.object(),
                    Annotation.SKIP_AWAIT.setOn(saved.inputs()),
                    "pulumi-kubernetes",
                    Optional.empty(),
                    "");
        }
        DesiredObject desired = scene.desired(
                situation.equals("changed")
                        ? TWO
                        : situation.endsWith("more") ? content.replace("0}", "0, backoffLimit: 1}") : content,
                situation.equals("failed") ? saved.asFailed() : saved);
        assertThat(Scene.summary(scene.planner(settings).plan(desired))).isEqualTo(expected);
    }

    @ParameterizedTest(name = "saved on {0}, {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            there | {}                                        | true
            there | {acceptCluster: elsewhere}                | true
            there | {acceptCluster: here}                     | false
            here  | {__cluster: there}                        | false
            ''    | {__cluster: there}                        | true
            new   | {__cluster: there}                        | true
            new   | {__cluster: there, acceptCluster: here}   | false
            new   | {__cluster: here}                         | false
            new   | {}                                        | false
            """)
    void anotherClusterIsRefusedUntilItIsAccepted(String savedOn, String settings, boolean refused) {
        var scene = new Scene("Deployment");
        doReturn(scene.live(TWO, Scene.URN)).when(scene.cluster).dryApply(any(), any());
        DesiredObject desired = scene.desired(TWO, savedOn.equals("new") ? null : onCluster(scene.saved(TWO), savedOn));

        for (Runnable planning : List.<Runnable>of(
                () -> scene.planner(settings).plan(desired),
                () -> scene.planner(settings).unplannedCreate(desired))) {
            if (refused) {
                assertThatThrownBy(planning::run)
                        .isInstanceOf(WrongCluster.class)
                        .hasMessageContaining("KUBESSA_ACCEPT_CLUSTER=here");
            } else {
                assertThatCode(planning::run).doesNotThrowAnyException();
            }
        }
    }

    @ParameterizedTest(name = "{0}: apply {1}, create {2}, consent {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            thing | stale                     | exists       | false | Create                           | true
            thing | stale                     | invalid      | true  | Refused ByServer                 | false
            thing | stale                     | forbidden    | true  | Unchecked FORBIDDEN              | false
            thing | forbidden                 | exists       | true  | Unchecked FORBIDDEN              | false
            thing | stale                     | webhook down | true  | Unchecked WEBHOOK_DOWN           | false
            thing | stale                     | quota        | false | Unchecked PREREQUISITE_MISSING   | false
            thing | stale                     | quota        | true  | Unchecked PREDECESSOR_IN_THE_WAY | true
            thing | stale                     | shop/thing has it | true | Refused ByServer             | false
            new   | invalid                   | invalid      | true  | Refused ByServer                 | false
            new   | invalid                   | exists       | false | Unchecked PREDECESSOR_IN_THE_WAY | true
            new   | host is in shop/thing.    | invalid      | false | Unchecked PREDECESSOR_IN_THE_WAY | true
            new   | host is in "thing"        | invalid      | false | Unchecked PREDECESSOR_IN_THE_WAY | true
            new   | host is in shop/thing-two | invalid      | false | Refused DeniedBeside             | false
            new   | thing.example.com is bad  | invalid      | false | Refused DeniedBeside             | false
            new   | the host is taken         | invalid      | true  | Unchecked PREDECESSOR_IN_THE_WAY | true
            """)
    void theOldObjectGoesFirstOnlyForASuccessorThatIsSure(
            String name, String apply, String create, boolean consent, String expected, boolean mayDelete) {
        var scene = new Scene("Ingress");
        scene.serve(scene.live(TWO, Scene.URN));
        doThrow(Scene.error(apply)).when(scene.cluster).dryApply(any(), any());
        doThrow(Scene.error(create)).when(scene.cluster).dryCreate(any(), any());
        Obj inputs = Metadata.NAME.set(scene.inputs(TWO), Json.of(name));
        DesiredObject successor = scene.desired(
                consent ? Annotation.ALLOW_REPLACE.setOn(inputs) : inputs, null, Scene.facts(false, true));

        Plan plan = scene.planner("{}").planSuccessor(successor, scene.saved(TWO));

        assertThat(Scene.summary(plan)).isEqualTo(expected);
        assertThat(Planner.allowsDeletingPredecessor(plan, successor)).isEqualTo(mayDelete);
    }

    @Test
    void anObjectThatChangesBetweenTheReadAndTheDryRunIsReadAgain() {
        var scene = new Scene("Deployment");
        Obj first = scene.live(TWO, Scene.URN);
        Obj second = Metadata.VERSION.set(Scene.changedBy("controller", first, "{spec: {paused: true}}"), Json.of("8"));
        when(scene.cluster.get(scene.ref)).thenReturn(Optional.of(first)).thenReturn(Optional.of(second));
        doReturn(second).when(scene.cluster).dryApply(any(), any());

        assertThat(Scene.summary(scene.planner("{}").plan(scene.desired(TWO, scene.saved(TWO)))))
                .isEqualTo("Unchanged");
        verify(scene.cluster, times(2)).get(scene.ref);
    }

    @Test
    void anotherResourcesTextStaysHiddenBehindAnUnknownValue() {
        var scene = new Scene("Deployment");
        Obj live = scene.live("{spec: {template: {password: theirs}}}", Scene.SIBLING);
        scripted(scene, live, live);

        assertThat(scene.planner("{}")
                        .plan(scene.desired("{spec: {template: '?'}}", null))
                        .changes())
                .singleElement()
                .matches(Change::mayBeSecret);
    }

    @Test
    void aMarkThatBlocksAReplacementComesWithThePatchThatRemovesIt() {
        var scene = new Scene("Deployment");
        Obj live = scene.live(TWO, Scene.SIBLING, Scene.URN);

        assertThat(scene.desired(TWO, scene.saved(TWO)).holdersOf(live).patchRemovingOthers(live))
                .extracting(operation -> operation.text("op") + " " + operation.text("path"))
                .containsExactly("test /metadata/managedFields/0/manager", "remove /metadata/managedFields/0");
    }

    @Test
    void anObjectThatHasLostItsMarkGetsItBack() {
        var scene = new Scene("Deployment");
        scripted(scene, scene.live(TWO), scene.live(TWO, Scene.URN));

        assertThat(Scene.summary(scene.planner("{}").plan(scene.desired(TWO, scene.saved(TWO)))))
                .isEqualTo("Update MARK_ADDED");
    }

    /** An apply that sends replicas gives {@code applied}, and one that leaves them out changes nothing. */
    private static void scripted(Scene scene, Obj live, Obj applied) {
        scene.serve(live);
        when(scene.cluster.dryApply(any(), any())).thenAnswer(call -> {
            Obj body = call.getArgument(0);
            if (Metadata.VERSION.in(body).isPresent()) {
                throw Scene.error("stale");
            }
            return Workloads.REPLICAS.in(body).isPresent() ? applied : live;
        });
    }

    private static SavedState onCluster(SavedState saved, String cluster) {
        return SavedState.unwritten(saved.object(), saved.inputs(), saved.manager(), saved.mark(), cluster);
    }
}
