package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.support.Urn;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HoldingTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void anObjectSurvivesARenameAMoveAndANewApiVersion() {
        String scaler =
                "{apiVersion: autoscaling/%s, kind: HorizontalPodAutoscaler, metadata: {name: scaler}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}}}";
        Declared web = stack.declare("web", deployment("web")).set("metadata.labels", "{stale: label}");
        stack.group("first", configMap("moves", "{a: one, stale: key}"), scaler.formatted("v1"));
        stack.group("second", configMap("stays", "{}"));
        stack.given();
        String uids = stack.kubectl(
                "get", "deployment/web", "configmap/moves", "hpa/scaler", "--output=jsonpath={..metadata.uid}");

        stack.rename("web", "shop");
        web.remove("metadata.labels").set("spec.replicas", "3");
        stack.group("first", scaler.formatted("v2"));
        stack.group("second", configMap("stays", "{}"), configMap("moves", "{a: two}"));
        Stack.Deployed move = stack.upAndReport();

        assertThat(move.preview().output())
                .contains(
                        "another resource of this stack holds it",
                        "data.a: [hidden] => \"two\"",
                        "spec.replicas: 2 => 3",
                        "falls back to its default: metadata.labels.stale.",
                        "falls back to its default: data.stale.");
        assertThat(move.up().output())
                .containsPattern("Deployment .*/web: It is released and not deleted, since urn:.*::shop holds it");
        assertThat(stack.kubectl(
                        "get", "deployment/web", "configmap/moves", "hpa/scaler", "--output=jsonpath={..metadata.uid}"))
                .isEqualTo(uids);
        assertThat(stack.live("configmap/moves", "data")).isEqualTo("{\"a\":\"two\"}");
        assertThat(stack.live("deployment/web", "metadata.labels")).isEmpty();
        assertThat(Holders.of(stack.live("deployment/web")).all())
                .singleElement()
                .matches(
                        holder -> holder.mark().isOf(new Urn(stack.state("shop").text("urn"))));

        stack.destroy();
        assertThat(stack.kubectl("get", "deployments,hpa", "--output=name")).isEmpty();
    }

    @Test
    void aResourceCanBeRenamedByAnAliasAndReplacedAtOnce() {
        Declared fixed = stack.declare("fixed", configMap("fixed", "{a: one}"));
        Declared named = stack.declare("named", "{apiVersion: v1, kind: ConfigMap, data: {a: one}}");
        stack.given();

        Map.of("fixed", fixed, "named", named).forEach((name, resource) -> {
            resource.set("data.a", "two")
                    .option("aliases", "['" + stack.state(name).text("urn") + "']");
            stack.rename(name, name + "-anew");
        });
        stack.given();

        assertThat(stack.kubectl("get", "configmaps", "--output=jsonpath={.items[*].data.a}"))
                .isEqualTo("two two");
    }

    @Test
    void aForcedReplacementLeavesAnObject() {
        stack.declare("kept", configMap("kept", "{a: b}"));
        Declared web = stack.declare("web", deployment("web")).option("replaceOnChanges", "[spec.replicas]");
        stack.given();
        String kept = stack.live("configmap/kept", "metadata.uid");
        String replaced = stack.live("deployment/web", "metadata.uid");

        web.set("spec.replicas", "3");
        Stack.Deployed run =
                stack.upAndReport("--replace=" + stack.state("kept").text("urn"));

        assertThat(run.preview().changes()).containsExactly("replace kept", "replace web");
        assertThat(run.preview().output()).containsOnlyOnce("not really recreated");
        assertThat(run.up().output()).contains("not really recreated");
        assertThat(stack.live("configmap/kept", "metadata.uid")).isEqualTo(kept);
        assertThat(stack.live("deployment/web", "metadata.uid")).isNotEmpty().isNotEqualTo(replaced);
        stack.destroy();
        assertThat(stack.live("configmap/kept")).isEqualTo(Json.ABSENT);
    }

    @Test
    void aSharedNamespaceStaysUntilTheLastComponentLetsGo() {
        String name = stack.namespace() + "-shared";
        String namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: " + name + ", labels: {tier: %s}}}";
        stack.group("first", namespace.formatted("gold"));
        stack.group("second", namespace.formatted("gold"));
        stack.up();

        stack.group("first", namespace.formatted("silver"));
        assertThat(stack.tryPreview().failed().output())
                .contains("different values for metadata.labels.tier", "::first:" + name, "::second:" + name);

        stack.group("second", namespace.formatted("silver"));
        stack.given();
        stack.remove("first");
        stack.given();
        assertThat(stack.live("namespace/" + name, "metadata.labels.tier")).isEqualTo("silver");
        assertThat(stack.live("namespace/" + name, "status.phase")).isEqualTo("Active");

        stack.destroy();
        assertThat(stack.live("namespace/" + name)).isEqualTo(Json.ABSENT);
    }

    @Test
    void anotherStacksObjectIsNeitherAdoptedNorDeletedByAccident() {
        stack.declare("settings", configMap("settings", "{a: b}"));
        stack.given();
        try (var other = new Stack()) {
            Declared same = other.declare("settings", configMap("settings", "{a: b}"))
                    .set("metadata.namespace", stack.namespace());
            assertThat(other.tryPreview().failed().output())
                    .contains("held by another Pulumi stack", "kubessa.io/adopt");
            assertThat(other.upWithoutPreview().failed().writes()).isEmpty();

            same.annotate("kubessa.io/adopt", "true");
            other.given();
            assertThat(other.destroy().output())
                    .contains(
                            "released and not deleted, since the stack app/" + stack.stackName() + " holds it",
                            "kubectl delete ConfigMap/settings");
        }
        assertThat(stack.live("configmap/settings", "data.a")).isEqualTo("b");
        assertThat(stack.live("configmap/settings", "metadata.annotations")).isEmpty();
    }

    @Test
    void aRestoredBackupIsFollowedButAStrangerOfTheSameNameIsNot() {
        Declared restored = stack.declare("restored", configMap("restored", "{a: b}"));
        stack.declare("stranger", configMap("stranger", "{a: b}"));
        stack.given();
        String backup = JsonText.print(Yaml.path("metadata.uid")
                .set(
                        Yaml.path("metadata.resourceVersion")
                                .set(stack.live("configmap/restored").asObj(), Json.ABSENT),
                        Json.ABSENT));
        stack.kubectl("delete", "configmap", "restored", "stranger");
        stack.kubectlWith(backup, "create", "-f", "-");
        stack.kubectl("create", "configmap", "stranger", "--from-literal=theirs=data");

        restored.set("metadata.labels", "{new: label}");
        Run up = stack.upWithoutPreview("--continue-on-error").failed();
        assertThat(up.output()).contains("stranger: It is not the object that this stack created", "pulumi refresh");
        assertThat(stack.live("configmap/restored", "metadata.labels.new")).isEqualTo("label");

        assertThat(stack.destroy().output()).contains("stranger: It is left in place");
        assertThat(stack.live("configmap/restored")).isEqualTo(Json.ABSENT);
        assertThat(stack.live("configmap/stranger", "data")).isEqualTo("{\"theirs\":\"data\"}");
    }

    @Test
    void aMoveThatFailsLosesNothingEvenIfTheRunGoesOn() {
        Declared web = stack.declare("web", deployment("web"));
        stack.given();

        stack.rename("web", "shop");
        web.set("spec.replicas", "-1");
        assertThat(stack.upWithoutPreview("--continue-on-error").failed().writes())
                .isEmpty();

        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("2");
    }

    @Test
    void aMoveThatIsSkippedForAFailedDependencyLosesNothing() {
        stack.declare("data", configMap("data", "{a: b}"));
        stack.declare("logs", configMap("logs", "{a: b}"));
        stack.declare("old", configMap("old", "{a: b}"));
        stack.given();

        stack.declare("broken", deployment("broken")).set("spec.replicas", "-1");
        stack.remove("data");
        stack.remove("logs");
        stack.declare("new", configMap("data", "{a: b}")).option("dependsOn", "['${broken}']");
        stack.declare("old", configMap("logs", "{a: b}")).option("dependsOn", "['${broken}']");
        Run up = stack.upWithoutPreview("--continue-on-error").failed();

        assertThat(up.writes()).as(up.output()).isEmpty();
        assertThat(up.output())
                .contains("::new declares it too, and has not taken it over yet", "::old declares it too")
                .doesNotContain("could not check");
    }

    @Test
    void aMoveIntoAComponentThatIsSkippedLosesNothing() {
        stack.group("first", configMap("moves", "{a: b}"));
        stack.given();

        stack.declare("broken", deployment("broken")).set("spec.replicas", "-1");
        stack.remove("first");
        stack.group("second", configMap("moves", "{a: b}")).option("dependsOn", "['${broken}']");
        Run up = stack.upWithoutPreview("--continue-on-error").failed();

        assertThat(up.writes()).as(up.output()).isEmpty();
        assertThat(stack.live("configmap/moves", "data.a")).isEqualTo("b");
    }

    @Test
    void aSharedObjectIsRestoredForBothHoldersAndKeepsWhatEitherDeclares() {
        stack.declare("first", configMap("shared", "{a: b}"));
        stack.declare("second", configMap("shared", "{a: b}")).option("dependsOn", "['${first}']");
        stack.given();
        stack.kubectl("delete", "configmap/shared");
        stack.given();
        stack.patchAs("kubectl-edit", "configmap/shared", "{data: {a: c}}");
        stack.given();

        stack.remove("first");
        stack.declare("second", configMap("shared", "{a: b}"));

        assertThat(stack.up().changes()).containsExactly("delete first");
        assertThat(stack.live("configmap/shared", "data.a")).isEqualTo("b");
    }

    @Test
    void anObjectThatAnotherStackImportsOutlivesItsFirstHolder() {
        stack.declare("settings", configMap("settings", "{a: b}"));
        stack.given();
        try (var other = new Stack()) {
            other.declare("settings", configMap("settings", "{a: b}"))
                    .set("metadata.namespace", stack.namespace())
                    .option("import", stack.namespace() + "/settings");
            other.given();

            stack.destroy();
            assertThat(stack.live("configmap/settings", "data.a")).isEqualTo("b");
            other.destroy();
            assertThat(stack.live("configmap/settings")).isEqualTo(Json.ABSENT);
        }
    }

    @Test
    void aRenamedStackRenewsItsMarksSoThatItsOldNameIsAStranger() {
        stack.declare("settings", configMap("settings", "{a: b}"));
        String empty = Scratch.read(stack.stateFile());
        stack.given();
        stack.pulumi("stack", "rename", "production").succeeded();
        Scratch.write(stack.stateFile(), empty);

        stack.env("PULUMI_STACK", "production");
        assertThat(stack.up().output()).contains("Its mark is renewed");

        assertThat(Holders.of(stack.live("configmap/settings")).all())
                .extracting(Holder::stackName)
                .containsExactly(Optional.of("app/production"));
        assertThat(stack.tryPreview("--stack=" + stack.stackName()).failed().output())
                .contains("held by another Pulumi stack");
        stack.destroy();
        assertThat(stack.live("configmap/settings")).isEqualTo(Json.ABSENT);
    }
}
