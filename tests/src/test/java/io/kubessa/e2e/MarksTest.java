package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.OldState;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MarksTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void objectsHaveOnlyWhatWasDeclaredAndKeepTheirMarksThroughOthersEdits() {
        stack.declare("task", job("task")).set("spec.template.metadata.labels", "{app: task}");
        stack.declare("robot", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}");
        stack.declare("single", configMap("single", "{a: b}"));
        stack.declare("named", configMap("named", "{a: b}")).annotate("pulumi.com/patchFieldManager", "mine");
        stack.declare("wiped", configMap("wiped", "{a: b}"));
        stack.given();

        assertThat(stack.live("job/task", "metadata.labels.app")).isEqualTo("task");
        assertThat(stack.live("serviceaccount/robot").get("metadata").fields())
                .doesNotContainKeys("labels", "annotations", "generateName");
        assertThat(OldState.writers(stack.live("configmap/named"))).containsExactly("mine/Apply");
        assertThat(stack.cluster()
                        .kubectlWith(
                                configMap("single", "{a: c}"),
                                "apply",
                                "--server-side",
                                "--namespace=" + stack.namespace(),
                                "-f",
                                "-")
                        .failed()
                        .output())
                .contains("conflict with \"pulumi-kubernetes/app/" + stack.stackName() + "/");

        for (String name : List.of("single", "named")) {
            stack.kubectlWith(configMap(name, "{a: replaced}"), "replace", "-f", "-");
        }
        stack.kubectl("annotate", "serviceaccount/robot", "note=a");
        stack.kubectl("annotate", "serviceaccount/robot", "note-");
        stack.kubectl("patch", "configmap/wiped", "--type=merge", "--patch={\"metadata\":{\"managedFields\":[{}]}}");

        assertThat(stack.destroy().output())
                .containsOnlyOnce("It is left in place")
                .contains("kubectl delete ConfigMap/wiped");
        assertThat(stack.kubectl("get", "configmaps,serviceaccounts,jobs", "--output=name")
                        .lines())
                .containsExactlyInAnyOrder("configmap/wiped", "configmap/kube-root-ca.crt", "serviceaccount/default");
    }

    @Test
    void aLabelOfTheFirstFormatGoesWithTheNextChangeOrWhenAsked() {
        stack.usePlugin(Toolchain.releasedPlugin());
        Declared changed = stack.declare("changed", deployment("changed"));
        stack.declare("task", job("task")).set("spec.template.metadata.labels", "{app: task}");
        stack.declare("robot", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}");
        stack.given();
        stack.usePlugin(Toolchain.PLUGIN);

        changed.set("spec.replicas", "1");
        Run preview = stack.up();
        assertThat(preview.changes()).containsExactly("update changed");
        assertThat(preview.output())
                .contains("The label that Kubessa 0.1 put on it is removed: metadata.labels[\"holder.kubessa.io/");
        assertThat(stack.live("deployment/changed", "metadata.labels")).isEmpty();
        assertThat(stack.live("job/task", "metadata.labels")).contains("holder.kubessa.io/");

        stack.env("KUBESSA_REMOVE_HOLDER_LABELS", "true");
        assertThat(stack.up().changes()).containsExactly("update robot", "update task");
        assertThat(stack.live("job/task", "metadata.labels"))
                .doesNotContain("holder")
                .contains("\"app\":\"task\"");
        assertThat(stack.live("serviceaccount/robot", "metadata.labels")).isEmpty();

        assertThat(stack.destroy().output()).doesNotContain("left in place");
        assertThat(stack.kubectl("get", "deployments,jobs,serviceaccounts", "--output=name")
                        .lines())
                .containsExactly("serviceaccount/default");
    }

    @Test
    void aMoveOrAForcedReplacementLeavesWhatAPersonChangedToTheNextUpdate() {
        for (String name : List.of("moved", "replaced")) {
            stack.declare(name, deployment(name))
                    .set("spec.minReadySeconds", "1")
                    .annotate("pulumi.com/skipAwait", "true")
                    .option("ignoreChanges", "[spec.replicas]");
        }
        stack.given();
        for (String name : List.of("moved", "replaced")) {
            stack.patchAs("kubectl-edit", "deployment/" + name, "{spec: {replicas: 5, minReadySeconds: 2}}");
        }

        stack.rename("moved", "arrived");
        assertThat(stack.upWithoutPreview("--replace=**::replaced").succeeded().output())
                .contains("does not tell a new resource its ignoreChanges", "spec.replicas: 5 => 2");
        stack.given();

        assertThat(stack.kubectl(
                        "get", "deployments", "--output=jsonpath={.items[*].spec['replicas','minReadySeconds']}"))
                .isEqualTo("5 5 1 1");
    }
}
