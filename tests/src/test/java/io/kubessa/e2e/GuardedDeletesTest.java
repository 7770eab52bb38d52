package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.fixture.Samples.workload;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GuardedDeletesTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aNamespaceOrADefinitionDoesNotTakeOthersObjectsAlong() {
        String shared = stack.namespace() + "-shared";
        String widgets = "widgets." + stack.apiGroup();
        Declared namespace = stack.declare(
                        "shared", "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(shared))
                .annotate("pulumi.com/skipAwait", "true");
        stack.declare("types", widgetDefinition(stack.apiGroup()));
        stack.declare("stays", configMap("stays", "{}")).set("metadata.namespace", shared);
        stack.given();
        stack.kubectlWith(widget(stack.apiGroup(), "by-hand", "{}"), "create", "-f", "-");
        stack.cluster()
                .kubectlWith(claim("by-hand"), "create", "--namespace=" + shared, "-f", "-")
                .succeeded();
        try (var other = new Stack()) {
            other.declare("theirs", configMap("theirs", "{}")).set("metadata.namespace", shared);
            other.given();

            stack.remove("shared");
            stack.remove("types");
            Run up = stack.upWithoutPreview("--continue-on-error").failed();
            assertThat(up.writes()).isEmpty();
            assertThat(up.output())
                    .contains(
                            "ConfigMap %s/theirs, held by another stack (app/%s)".formatted(shared, other.stackName()),
                            "ConfigMap " + shared + "/stays, which the program still declares",
                            "PersistentVolumeClaim " + shared + "/by-hand, made by a person",
                            "Widget " + stack.namespace() + "/by-hand, made by a person",
                            "retainOnDelete",
                            "KUBESSA_DELETE_CONTENTS_OF=" + widgets);

            assertThat(stack.pulumi("destroy", "--yes", "--skip-preview", "--continue-on-error")
                            .failed()
                            .output())
                    .containsPattern("These are deleted with it:\\s+Widget")
                    .containsPattern(
                            "would delete these too:\\s+ConfigMap \\S+/theirs, held by another stack \\S+\\s+To keep");
            assertThat(stack.live("crd/" + widgets).isPresent()).isFalse();
            assertThat(stack.live("namespace/" + shared, "status.phase")).isEqualTo("Active");

            stack.env("KUBESSA_DELETE_CONTENTS_OF", namespace.properties().text("metadata", "name"));
            assertThat(stack.destroy().output()).contains("These are deleted with it", "/theirs");
            assertThat(stack.live("namespace/" + shared, "status.phase")).isNotEqualTo("Active");
        }
    }

    @Test
    void noChangeLosesDataWithoutConsent() {
        Declared data = stack.declare("data", claim("data"));
        Declared database = stack.declare(
                        "database",
                        workload(
                                "StatefulSet",
                                "database",
                                "serviceName: database, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}"))
                .set(
                        "spec.volumeClaimTemplates",
                        "[{metadata: {name: disk}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]")
                .annotate("pulumi.com/skipAwait", "true");
        Declared login = stack.declare(
                "login", "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: initial}}");
        Declared types =
                stack.declare("types", widgetDefinition(stack.apiGroup())).annotate("kubessa.io/allowReplace", "true");
        stack.given();
        stack.patchAs("controller", "secret/login", "{stringData: {added: theirs}}");
        boolean claimsWouldGo = !stack.live("statefulset/database", "spec.persistentVolumeClaimRetentionPolicy")
                .isEmpty();

        data.set("spec.storageClassName", "quick");
        database.set("spec.revisionHistoryLimit", claimsWouldGo ? "3" : "10");
        login.set("stringData.user", "second");
        types.set("spec.versions[0].name", "v2");
        Run up = stack.upWithoutPreview("--continue-on-error").failed();

        assertThat(up.writes()).noneMatch(write -> write.request().method().equals("DELETE"));
        assertThat(up.output())
                .containsPattern("PersistentVolumeClaim \\S+: Only a new object[^\\n]*kubessa.io/allowReplace")
                .containsPattern(
                        "widgets\\S+: It drops a version((?!allowReplace).)*Migrate the storage first((?!allowReplace).)*\\n")
                .contains("a new object would lose what others have set: data.added");
        assertThat(stack.live("secret/login", "data")).isEqualTo("{\"added\":\"dGhlaXJz\",\"user\":\"c2Vjb25k\"}");
    }

    @Test
    void nothingIsDeletedForASuccessorThatIsRefusedWhateverAsksForTheReplacement() {
        stack.declare("second", "pulumi:providers:kubernetes", "{}");
        var resources = new LinkedHashMap<String, Declared>();
        for (String name : List.of("renamed", "triggered", "switched")) {
            resources.put(
                    name,
                    stack.declare(name, deployment(name))
                            .annotate("pulumi.com/skipAwait", "true")
                            .option("deleteBeforeReplace", "true")
                            .option("replacementTrigger", "one"));
        }
        stack.given();

        resources.values().forEach(resource -> resource.set("spec.replicas", "-1"));
        resources.get("renamed").set("metadata.name", "anew");
        resources.get("triggered").option("replacementTrigger", "two");
        resources.get("switched").option("replaceOnChanges", "[spec.replicas]");
        for (String name : resources.keySet()) {
            if (name.equals("switched")) {
                resources.get(name).option("provider", "'${second}'");
            }
            Run up = stack.upWithoutPreview("--target=**::" + name).failed();
            assertThat(up.output()).contains(name + ": It is not deleted", "spec.replicas: Invalid value: -1");
            assertThat(up.writes()).isEmpty();
        }
    }

    @Test
    void anObjectThatMovesStaysWhenItsNewResourceIsLeftOutOrFailsInAnotherProvider() {
        stack.declare("second", "pulumi:providers:kubernetes", "{}");
        stack.group("first", configMap("moves", "{a: b}"), configMap("stays", "{}"));
        Declared web = stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true");
        stack.given();

        stack.group("first", configMap("stays", "{}"));
        stack.group("other", configMap("moves", "{a: b}"));
        stack.rename("web", "shop");
        web.set("spec.replicas", "-1").option("provider", "'${second}'");
        Run up = stack.upWithoutPreview("--continue-on-error", "--exclude=**::other:*")
                .failed();

        assertThat(up.writes()).as(up.output()).isEmpty();
        assertThat(up.output())
                .contains("::other:" + stack.namespace() + "/moves declares it too", "::shop declares it too");
    }

    @Test
    void aPolicyThatWasSavedMisspeltOrphans() {
        stack.usePlugin(Toolchain.releasedPlugin());
        stack.declare("web", deployment("web")).annotate("pulumi.com/deletionPropagationPolicy", "orphaned");
        stack.given();
        stack.usePlugin(Toolchain.PLUGIN);

        assertThat(stack.destroy().output()).contains("\"orphaned\", which names no policy");
        assertThat(stack.kubectl("get", "replicasets", "--output=name")).contains("web-");
    }
}
