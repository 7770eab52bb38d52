package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kubessa.common.Json;
import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What keeps the provider fast, as numbers of requests. One of each run's is the look at which cluster this is. */
class RequestCountTest {
    private static final int OBJECTS = 20;

    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aCreateIsOneRequestAndAnUnchangedObjectNone() {
        List<Declared> all = IntStream.range(0, OBJECTS)
                .mapToObj(i -> stack.declare("map" + i, configMap("map" + i, "{}")))
                .toList();
        stack.declare("web", deployment("web")).annotate("pulumi.com/skipAwait", "true");
        assertThat(stack.preview().requests()).hasSize(1 + OBJECTS + 1);
        assertThat(stack.upWithoutPreview().succeeded().requests()).hasSize(1 + OBJECTS + 1);
        stack.kubectl("rollout", "status", "deployment/web");

        // One list for each kind, although the Deployment's status has moved on. A slow run may renew the lists.
        assertThat(stack.preview().requests())
                .allMatch(request -> request.path().matches(".*/(kube-system|configmaps|deployments)"))
                .hasSizeBetween(3, 5);

        // The lists tell that no Diff need wait. Each Update sends one read and one dry run, side by side.
        all.forEach(map -> map.set("metadata.labels", "{a: b}"));
        assertThat(stack.preview().requests()).hasSize(1 + 2 + 2 * OBJECTS);
    }

    @Test
    void aNamedManagerTakesOverANewObjectInOneRequestUnlessOurEntryHasMoved() {
        for (String name : List.of("quiet", "busy")) {
            stack.declare(name, configMap(name, "{a: b}")).annotate("pulumi.com/patchFieldManager", "team");
        }
        // The server sorts entries by their time, so this one always takes the place of ours.
        String rival = """
                [{"op": "add", "path": "/metadata/managedFields/0", "value": {"manager": "kubectl", "operation": "Apply",
                  "apiVersion": "v1", "time": "2020-01-01T00:00:00Z", "fieldsType": "FieldsV1", "fieldsV1": {"f:data": {"f:a": {}}}}}]
                """;
        var isFirst = new AtomicBoolean(true);
        stack.proxy()
                .misbehave(request -> request.isWrite() && request.path().endsWith("/busy") && isFirst.getAndSet(false)
                        ? new ApiProxy.Hold(
                                () -> stack.kubectl("patch", "configmap/busy", "--type=json", "--patch=" + rival))
                        : new ApiProxy.Pass());

        List<ApiProxy.Request> requests = stack.upWithoutPreview().succeeded().requests();

        assertThat(requests)
                .filteredOn(request -> request.path().endsWith("/quiet"))
                .hasSize(2);
        assertThat(requests)
                .filteredOn(request -> request.path().endsWith("/busy"))
                .hasSizeGreaterThan(2);
        assertThat(stack.live("configmap/busy").get("metadata", "managedFields").items())
                .anyMatch(entry -> entry.text("manager").equals("kubectl"));
        assertThat(ourEntries("configmap/quiet")).hasSize(2).isEqualTo(ourEntries("configmap/busy"));
        stack.env("KUBESSA_DRY_RUN_EVERYTHING", "true");
        assertThat(stack.preview().changes()).isEmpty();
    }

    /** What the named manager and the mark's pin own. */
    private Map<String, Json> ourEntries(String object) {
        return stack.live(object).get("metadata", "managedFields").items().stream()
                .filter(entry -> !entry.text("manager").equals("kubectl"))
                .collect(toMap(entry -> entry.text("manager").replaceFirst(".*/", ""), entry -> entry.get("fieldsV1")));
    }

    @Test
    void theOneBlindSpotOfTheShortcutIsClosedByASetting() {
        stack.declare("settings", configMap("settings", "{a: b}"));
        stack.given();
        try (var webhook = new Webhook(stack, object -> "[{op: add, path: /data, value: {a: b, injected: value}}]")) {
            assertThat(stack.preview().changes()).isEmpty();

            stack.env("KUBESSA_DRY_RUN_EVERYTHING", "true");
            assertThat(stack.up().output()).contains("data.injected: (none) => \"value\" (by the server)");
        }
    }

    @Test
    void driftThatKeepsOurOwnershipIntactIsStillSeen() {
        assumeTrue(ControlPlane.minorVersion() > 23, "On Kubernetes 1.23 an apply cannot reorder a list");
        stack.declare("web", deployment("web"))
                .set("spec.template.spec.containers[0].env", "[{name: A, value: a}, {name: B, value: b}]");
        stack.declare("login", "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: first}}");
        stack.given();
        stack.kubectl(
                "patch",
                "deployment/web",
                "--type=json",
                "--patch=[{\"op\":\"move\",\"from\":\"/spec/template/spec/containers/0/env/1\",\"path\":\"/spec/template/spec/containers/0/env/0\"}]");
        stack.kubectlWith(
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: second}}",
                "apply",
                "--server-side",
                "-f",
                "-");

        Run preview = stack.up();

        assertThat(preview.changes()).containsExactly("update login", "update web");
        assertThat(preview.output()).contains("env: [\"name=B\",\"name=A\"] => [\"name=A\",\"name=B\"]");
    }
}
