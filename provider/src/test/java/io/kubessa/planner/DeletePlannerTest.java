package io.kubessa.planner;

import static io.kubessa.common.Literals.object;
import static io.kubessa.common.Literals.path;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.when;

import io.kubessa.cluster.Inventory;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DeletePlan;
import io.kubessa.plan.Departure;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.LocalApply;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Ownership;
import io.kubessa.support.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletePlannerTest {
    private static final String CONTENT = "{data: {a: b}}";

    @ParameterizedTest(name = "{0}, {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            alone            | nothing         | Delete FOREGROUND
            gone             | doubt           | AlreadyGone
            alone            | doubt           | Refused SuccessorInDoubt
            with a sibling   | nothing         | LetGo Held
            with a stranger  | nothing         | LetGo Held
            alone            | a new declarer  | Refused NotTakenOver
            alone            | an old declarer | LetGo Declared
            mark lost        | nothing         | Leave MARK_LOST
            never marked     | nothing         | Delete FOREGROUND
            another object   | nothing         | Leave ANOTHER_OBJECT
            restored         | nothing         | Delete FOREGROUND
            recreated by us  | nothing         | AlreadyGone
            patched          | nothing         | LetGo ONLY_PATCHED
            patched          | manager in use  | LetGo ManagerInUse
            patch is needed  | nothing         | Refused PatchIsNeeded
            policy orphaned  | nothing         | Delete ORPHAN
            policy Background | nothing        | Delete BACKGROUND
            """)
    void anObjectIsDeletedOnlyIfNobodyElseNeedsIt(String situation, String run, String expected) {
        var scene = new Scene("ConfigMap");
        boolean patch = situation.startsWith("patch");
        SavedState saved = scene.saved(
                situation.startsWith("policy")
                        ? "{metadata: {annotations: {pulumi.com/deletionPropagationPolicy: %s}}}"
                                .formatted(situation.substring(7))
                        : CONTENT);
        if (patch || situation.equals("never marked")) {
            saved = SavedState.unwritten(saved.object(), saved.inputs(), "plain", Optional.empty(), "here");
        }
        Obj live = switch (situation) {
            case "with a sibling" -> scene.live(CONTENT, Scene.URN, Scene.SIBLING);
            case "with a stranger" -> scene.live(CONTENT, Scene.URN, Scene.STRANGER);
            case "mark lost", "never marked", "another object" -> scene.live(CONTENT);
            case "recreated by us" ->
                withManager(
                        scene.live(CONTENT, Scene.URN),
                        Mark.fresh(Scene.URN, scene.ref).manager(Scene.URN));
            case "patched", "patch is needed" -> withManager(scene.live(CONTENT, Scene.URN), "plain");
            default -> scene.live(CONTENT, Scene.URN);
        };
        if (!situation.equals("gone")) {
            scene.serve(
                    situation.matches("another object|restored|recreated by us")
                            ? Metadata.UID.set(live, Json.of("other"))
                            : live);
        }
        if (situation.equals("patch is needed")) {
            when(scene.cluster.dryOverwrite(any(), any())).thenThrow(Scene.error("invalid"));
        }
        var rest = new RestOfRun(
                run.endsWith("declarer")
                        ? List.of(new RestOfRun.Declarer(Scene.SIBLING, run.contains("old")))
                        : List.of(),
                Set.of(),
                Optional.of(run).filter("doubt"::equals),
                run.equals("manager in use"),
                false,
                true);

        assertThat(summary(new DeletePlanner(scene.cluster, Scene.settings("{}"))
                        .plan(new Departure(Scene.URN, saved, saved.manager(), patch), rest)))
                .isEqualTo(expected);
    }

    @Test
    void fieldsThatTheObjectNeedsStayUnderAManagerThatIsNoMark() {
        var scene = new Scene("ConfigMap");
        Obj live = scene.live(CONTENT, Scene.URN, Scene.SIBLING);
        scene.serve(live);
        when(scene.cluster.dryOverwrite(any(), any())).thenThrow(Scene.error("invalid"));

        var letGo = (DeletePlan.LetGo) plan(scene, "{}", Set.of(), true);

        assertThat(letGo.write().body()).isEmpty();
        Obj after = Metadata.MANAGED_FIELDS.set(
                live, letGo.write().preparation().get(0).get("value"));
        assertThat(Holders.of(after).all())
                .singleElement()
                .matches(holder -> holder.mark().isOf(Scene.SIBLING));
        assertThat(Ownership.of(after, "").othersOwning(path("data.a"))).hasSize(2);
    }

    @ParameterizedTest(name = "{0} of {1}: up {2}, destroy {3}")
    @CsvSource(delimiter = '|', textBlock = """
            ConfigMap             | another stack           | Refused | Refused
            ConfigMap             | this stack, declared    | Refused | Refused
            ConfigMap             | this stack              | silent  | silent
            PersistentVolumeClaim | this stack              | warns   | warns
            PersistentVolumeClaim | kubectl-create          | Refused | warns
            Widget                | helm                    | Refused | warns
            Widget                | argocd-controller       | Refused | warns
            Widget                | nobody                  | Refused | warns
            Deployment            | pulumi-kubernetes-0a1b  | Refused | warns
            ConfigMap             | kubectl-create          | silent  | silent
            PersistentVolumeClaim | kube-controller-manager | warns   | warns
            Widget                | operator                | silent  | silent
            Widget                | kubectl-create, owned   | silent  | silent
            Widget                | kubectl-create, going   | silent  | silent
            """)
    void aNamespaceTakesAlongOnlyWhatNobodyWouldMiss(String kind, String maker, String inUp, String inDestroy) {
        var scene = new Scene("Namespace");
        scene.serve(scene.live(CONTENT, Scene.URN));
        ObjectRef inside = Scene.refOf(kind, "inside").inNamespace("thing");
        Obj bare = LocalApply.withIdentity(
                object(
                        maker.endsWith("owned")
                                ? "{metadata: {ownerReferences: [{}]}}"
                                : maker.endsWith("going") ? "{metadata: {deletionTimestamp: now}}" : CONTENT),
                inside);
        Obj occupant = maker.contains("stack")
                ? Scene.heldBy(bare, maker.startsWith("this") ? Scene.SIBLING : Scene.STRANGER)
                : maker.equals("nobody") ? bare : Scene.changedBy(maker.split(",")[0], bare, "{spec: {a: b}}");
        when(scene.cluster.inventoryOfNamespace("thing")).thenReturn(new Inventory(List.of(occupant), List.of()));
        Set<ObjectRef.Identity> declared = maker.endsWith("declared") ? Set.of(inside.identity()) : Set.of();
        Function<DeletePlan, String> outcome = plan -> plan instanceof DeletePlan.Delete delete
                ? delete.takenAlong().isEmpty() ? "silent" : "warns"
                : Scene.name(plan);

        assertThat(outcome.apply(plan(scene, "{}", declared, true))).isEqualTo(inUp);
        assertThat(outcome.apply(plan(scene, "{deleteContentsOf: other}", declared, false)))
                .isEqualTo(inDestroy);
        assertThat(outcome.apply(plan(scene, "{deleteContentsOf: 'other, thing'}", declared, true)))
                .isEqualTo(inUp.replace("Refused", "warns"));
    }

    @Test
    void theClaimsOfSomeonesStatefulSetAreTheirsAndAReplacementKeepsThisStacksObjects() {
        Obj claim = Scene.changedBy(
                "kube-controller-manager",
                Scene.refOf("PersistentVolumeClaim", "disk").skeleton(),
                "{spec: {a: b}}");
        Obj database =
                Scene.changedBy("helm", Scene.refOf("StatefulSet", "database").skeleton(), "{spec: {a: b}}");
        Obj own =
                Scene.heldBy(LocalApply.withIdentity(object(CONTENT), Scene.refOf("ConfigMap", "own")), Scene.SIBLING);
        var replacing = new RestOfRun(List.of(), Set.of(), Optional.empty(), false, true, true);

        assertThat(new ContentsPolicy(Scene.settings("{}"), new Scene("Namespace").mark, replacing)
                        .occupants(List.of(claim, database, own)))
                .extracting(occupant -> occupant.ref().name() + " " + occupant.claimant())
                .containsExactly("own THIS_RUN", "disk SOMEONE");
    }

    @Test
    void contentsThatMayNotBeListedDrawAWarning() {
        var scene = new Scene("Namespace");
        scene.serve(scene.live(CONTENT, Scene.URN));
        when(scene.cluster.inventoryOfNamespace("thing")).thenReturn(new Inventory(List.of(), List.of("Secret")));

        assertThat(((DeletePlan.Delete) plan(scene, "{}", Set.of(), true)).unlisted())
                .containsExactly("Secret");
    }

    private static DeletePlan plan(Scene scene, String settings, Set<ObjectRef.Identity> declared, boolean inUp) {
        SavedState saved = scene.saved(CONTENT);
        return new DeletePlanner(scene.cluster, Scene.settings(settings))
                .plan(
                        new Departure(Scene.URN, saved, saved.manager(), false),
                        new RestOfRun(List.of(), declared, Optional.empty(), false, false, inUp));
    }

    private static Obj withManager(Obj live, String manager) {
        return path("metadata.managedFields[0].manager").set(live, Json.of(manager));
    }

    private static String summary(DeletePlan plan) {
        Stream<Object> reason = Stream.empty();
        if (plan instanceof DeletePlan.Delete delete) {
            reason = Stream.of(delete.propagation());
        } else if (plan instanceof DeletePlan.LetGo letGo) {
            reason = Stream.of(letGo.reason());
        } else if (plan instanceof DeletePlan.Leave leave) {
            reason = Stream.of(leave.reason());
        } else if (plan instanceof DeletePlan.Refused refused) {
            reason = Stream.of(refused.reason());
        }
        return Stream.concat(Stream.of(plan), reason).map(Scene::name).collect(joining(" "));
    }
}
