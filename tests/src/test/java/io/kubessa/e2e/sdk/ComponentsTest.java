package io.kubessa.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** One stack of {@link ComponentsProgram}, deployed without transformations and then given some. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ComponentsTest {
    private static final String IN_A_FILE = "secret-in-a-file";
    private static final String APP = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 1
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}, creationTimestamp: null}
                spec:
                  containers: [{name: web, image: "web:1", args: [], resources: {limits: {cpu: 1}}}]
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec: {selector: {app: web}, ports: [{port: 80}]}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: debug}
            spec: {containers: [{name: shell, image: "shell:1"}]}
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: db}
            stringData: {password: %s}
            """;

    private final Stack stack = new Stack();
    private Run preview;
    private Run up;

    @BeforeAll
    void deploy() {
        stack.write("app/kustomization.yaml", "resources: [app.yaml]\n");
        stack.write("app/app.yaml", APP.formatted(IN_A_FILE));
        stack.write("crd.yaml", DeepCrd.yaml(stack.apiGroup()));
        stack.write("extra/robot.yaml", "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: robot}\n");
        stack.runJava(ComponentsProgram.class);
        stack.set("config.namespace", stack.namespace());
        stack.set("config.group", stack.apiGroup());
        stack.set("config.lambdas", "idle");
        List.of(IN_A_FILE, ComponentsProgram.IN_OBJS, ComponentsProgram.IN_YAML, ComponentsProgram.FROM_LAMBDA)
                .forEach(stack::plant);
        preview = stack.preview();
        stack.set("config.lambdas", "none");
        up = stack.upWithoutPreview().succeeded();
    }

    @AfterAll
    void close() {
        stack.close();
    }

    @Test
    @Order(1)
    void aPreviewThroughLambdasShowsEveryChildDespiteAnUnknown() {
        assertThat(preview.changes()).isEqualTo(up.changes()).contains("create " + child("group", "mixed"));
        assertThat(preview.output())
                .containsPattern("address *: \\[unknown]")
                .containsPattern("plain *: \"in-the-clear\"");
    }

    @Test
    @Order(1)
    void secretsReachTheCluster() {
        assertThat(stack.live("configmap/mixed", "data.key")).isEqualTo(ComponentsProgram.IN_OBJS);
        assertThat(stack.live("configmap/hidden", "data.key")).isEqualTo(ComponentsProgram.IN_YAML);
        assertThat(stack.outputs().text("secret", "ciphertext")).isNotEmpty();
    }

    @Test
    @Order(1)
    void aChildIsLookedUpTypedAndDependedOnAlone() {
        assertThat(stack.outputs().text("address")).isNotEmpty().isEqualTo(stack.live("service/web", "spec.clusterIP"));
        assertThat(stack.state("after-child").get("dependencies").items())
                .extracting(Json::text)
                .singleElement()
                .asString()
                .endsWith("$kubernetes:core/v1:Service::" + child("app", "web"));
    }

    @Test
    @Order(1)
    void dependingOnAComponentWaitsForEveryChild() {
        var saved = stack.state().stream().map(resource -> resource.text("urn")).toList();
        var deployment = stack.live("deployment/web");
        long ready = Long.parseLong(deployment.text("metadata", "resourceVersion"));

        // The Deployment's last write is the one that made it ready.
        assertThat(Long.parseLong(stack.live("serviceaccount/after-all", "metadata.resourceVersion")))
                .isGreaterThan(ready);
        assertThat(deployment.get("status", "readyReplicas").numberOr(0)).isEqualTo(1);
        assertThat(saved)
                .contains(stack.state("after-all").get("dependencies").item(0).text());
    }

    @Test
    @Order(1)
    void aDeeplyNestedCrdIsAChildLikeAnyOther() {
        assertThat(stack.kubectl("get", "crd", "gadgets." + stack.apiGroup(), "--output=jsonpath=" + DeepCrd.BOTTOM))
                .isEqualTo("bottom");
        assertThat(stack.outputs().text("crdKind")).isEqualTo("Gadget");
    }

    @Test
    @Order(2)
    void addingLambdasChangesWhatTheyChangeAndNothingElse() {
        stack.set("config.lambdas", "busy");
        stack.configure("renderedManifestsDirectory", "rendered");

        Run changed = stack.upWithoutPreview().succeeded();

        assertThat(changed.changes())
                .containsExactly("delete " + child("app", "debug"), "update " + child("app", "web"));
        assertThat(changed.diff(child("app", "web")))
                .containsOnlyKeys("spec.template.spec.containers[0].image", "spec.template.spec.containers[0].env");
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env[0].value"))
                .isEqualTo(ComponentsProgram.FROM_LAMBDA);
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].env[1].value"))
                .isEqualTo("db://me:" + IN_A_FILE);
        assertThat(Scratch.read(stack.folder().resolveSibling("events.json")))
                .contains("Registering resource monitor start: t=kubernetes:kustomize/v2:Directory")
                .doesNotContain(
                        IN_A_FILE, ComponentsProgram.IN_OBJS, ComponentsProgram.IN_YAML, ComponentsProgram.FROM_LAMBDA);
        assertThat(Scratch.read(stack.folder().resolve("rendered/Directory-app.yaml")))
                .contains("web:2")
                .doesNotContain("debug", ComponentsProgram.FROM_LAMBDA, IN_A_FILE);
    }

    @Test
    @Order(3)
    void aLambdaCanIgnoreChanges() {
        stack.set("config.lambdas", "rescaled");

        assertThat(stack.preview().changes()).isEmpty();
    }

    @Test
    @Order(4)
    void anErrorInRenderingReachesTheUserWithoutAStackTrace() {
        stack.set("config.directory", "nowhere");

        Run failed = stack.tryPreview().failed();

        assertThat(failed.output())
                .containsPattern("error: Directory \"app\": .*nowhere")
                .doesNotContain("\tat ", "rpc error");
        assertThat(failed.changes()).isEmpty();
    }

    @Test
    @Order(5)
    void aLambdaCanProtectAndRetain() {
        assertThat(stack.pulumi("destroy", "--yes", "--skip-preview", "--exclude-protected")
                        .succeeded()
                        .changes())
                .contains("delete " + child("app", "db"));

        assertThat(stack.live("service/web").isPresent()).isTrue();
        assertThat(stack.live("secret/db").isPresent()).isTrue();
        assertThat(stack.live("deployment/web").isPresent()).isFalse();
    }

    private String child(String component, String name) {
        return component + ":" + stack.namespace() + "/" + name;
    }
}
