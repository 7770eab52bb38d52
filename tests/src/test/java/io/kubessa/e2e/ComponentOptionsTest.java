package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Pulumi's own features, on components. */
class ComponentOptionsTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aSavedPlanIsCarriedOutWithNewReplacedAndRemovedChildren() {
        stack.group("old", configMap("stays", "{}"), configMap("replaced", "{a: b}"), configMap("goes", "{}"))
                .option("replacementTrigger", "first");
        stack.given();
        stack.group("old", configMap("stays", "{}"), configMap("replaced", "{a: c}"), configMap("comes", "{}"))
                .option("replacementTrigger", "second");
        stack.group("new", configMap("fresh", "{}"));

        Run preview = stack.preview("--save-plan=plan.json");
        Run up = stack.upWithoutPreview("--plan=plan.json").succeeded();

        assertThat(up.changes()).isEqualTo(preview.changes()).hasSize(4).noneMatch(change -> change.endsWith("stays"));
        assertThat(stack.state("old").text("replacementTrigger")).isEqualTo("second");
        assertThat(stack.state("old").get("outputs", "resources").items())
                .extracting(reference -> reference.text("id").replace(stack.namespace(), ""))
                .containsExactly("/comes", "/replaced", "/stays");
    }

    @Test
    void aHookThatForbidsAComponentStopsTheRunBeforeAnyChild() {
        stack.write("app.yaml", "---\n" + configMap("settings", "{}"));
        stack.runJava(HookProgram.class);

        Run up = stack.upWithoutPreview().failed();

        assertThat(up.output()).contains(HookProgram.OBJECTION);
        assertThat(up.writes()).isEmpty();
    }

    @Test
    void aFailedChildStopsOnlyWhatDependsOnItAndNothingThatIsDeclaredIsDeleted() {
        Declared app = stack.group("app", deployment("web"), configMap("after", "{}"), configMap("dropped", "{}"));
        stack.write("generated/one.yaml", "---\n" + configMap("generated", "{}"));
        stack.write("generated/two.yaml", "---\n" + configMap("also-generated", "{}"));
        Declared generated =
                stack.declare("generated", "kubernetes:yaml/v2:ConfigGroup", "{files: ['generated/*.yaml']}");
        stack.given();

        app.set("objs[0].spec.replicas", "1")
                .set("objs[0].spec.template.spec.nodeSelector", "{no: node}")
                .set("objs[0].metadata.annotations", "{pulumi.com/timeoutSeconds: '1'}")
                .set(
                        "objs[1].metadata.annotations",
                        "{config.kubernetes.io/depends-on: apps/namespaces/%s/Deployment/web}"
                                .formatted(stack.namespace()))
                .set("objs[2]", configMap("beside", "{}"));
        // As if what failed had been about to write the rest of this component's files.
        stack.write("generated/two.yaml", "---\n" + configMap("instead", "{}"));
        generated.option("dependsOn", "['${app}']");
        stack.declare("reader", configMap("reader", "{name: '${app.resources[1].metadata.name}'}"));
        stack.declare("unrelated", configMap("unrelated", "{}"));
        Run up = stack.upWithoutPreview("--continue-on-error").failed();

        assertThat(up.writes())
                .as(up.output())
                .extracting(write ->
                        write.request().method() + " " + write.request().path().replaceFirst(".*/", ""))
                .containsOnly("PATCH web", "PATCH beside", "PATCH unrelated");
        assertThat(up.output())
                .contains("not ready after 1 s", "the component \"generated\" may declare its object")
                .doesNotContain("The run stopped");
        assertThat(stack.state("app:" + stack.namespace() + "/after").isPresent())
                .isTrue();
    }

    @Test
    void aComponentWhoseInputComesFromWhatFailedLosesNoChildAndNoneThatMovesIn() {
        stack.group("app", configMap("settings", "{}"));
        stack.declare("other", "pulumi:providers:kubernetes", "{}");
        stack.declare("moves", configMap("moves", "{}")).option("provider", "'${other}'");
        stack.given();

        stack.remove("moves");
        stack.declare("broken", deployment("broken")).set("spec.replicas", "-1");
        stack.group("app").set("yaml", "'${broken.id}'");
        Run up = stack.upWithoutPreview("--continue-on-error").failed();

        assertThat(up.writes()).as(up.output()).isEmpty();
        assertThat(up.output())
                .contains("/settings\" is not deleted: the component \"app\" may declare its object")
                .containsPattern("moves: It is not deleted, since another provider .* the component \"app\"");
    }
}
