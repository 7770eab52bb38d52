package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.EnvVar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class PathsTest {
    private final Manifest<?> pod = Manifest.yaml("""
            apiVersion: v1
            kind: Pod
            metadata: {name: web, finalizers: [a, b]}
            spec:
              newer: {than: 1}
              containers:
                - {name: app, env: [{name: A, value: '1'}], ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]}
                - {name: proxy}
            """);

    @Test
    void keysPickItemsAsAPreviewPrintsThem() {
        pod.set("spec.containers[name=proxy].image", "envoy")
                .set("spec.containers[*].env[name=A].value", "2")
                .set("spec.containers[*].env[name=B]", new EnvVar("B", "3", null))
                .set("spec.containers[name=app].ports[containerPort=53,protocol=TCP].name", "tcp")
                .remove("spec.containers[name=app].ports[protocol=UDP]")
                .remove("spec.containers[name=absent]")
                .remove("metadata.finalizers[=\"a\"]");

        assertThat(pod.tree.at("/metadata/finalizers")).isEqualTo(yaml("[b]"));
        assertThat(pod.tree.at("/spec/containers")).isEqualTo(yaml("""
                - {name: app, env: [{name: A, value: '2'}, {name: B, value: '3'}], ports: [{containerPort: 53, name: tcp}]}
                - {name: proxy, image: envoy, env: [{name: B, value: '3'}]}
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec.containers[0].imag              | Container has no field "imag", in spec.containers[0].imag. The nearest is "image".
            spec.initContainers[*].imag          | The nearest is "image".
            spec.containers[name=app].resources.limit.cpu | The nearest is "limits".
            spce.hostname                        | Pod has no field "spce"
            metadata.lables.team                 | The nearest is "labels".
            spec.additionalProperties.x          | PodSpec has no field "additionalProperties"
            spec.volumes.name                    | spec.volumes is a list
            spec.containers[name=ap].image       | spec.containers has no item [name=ap]. The nearest names are: app, proxy.
            spec.volumes[name=data].emptyDir     | spec.volumes has no item [name=data]. To add one
            """)
    void aPathThatDoesNotFitIsRefusedWithTheNearestName(String path, String message) {
        var before = pod.tree.deepCopy();

        assertThatThrownBy(() -> pod.set(path, "x"))
                .hasMessageStartingWith("Pod web: ")
                .hasMessageContaining(message);
        assertThat(pod.tree).isEqualTo(before);
    }

    @Test
    void aClassOfTheProgramIsCheckedToo() {
        var disk = Manifest.of(new KubeResourceTest.Disk()).set("spec.bytes", 1);

        assertThatThrownBy(() -> disk.set("spec.byte", 1)).hasMessageContaining("The nearest is \"bytes\"");
        assertThatThrownBy(() -> disk.remove("spec.byte")).hasMessageContaining("The nearest is \"bytes\"");
    }

    @Test
    void aFieldThatIsNewerThanTheClassCanBeSet() {
        pod.setUnchecked("spec.newest.a", 1)
                .set("spec.newest.b", 2)
                .set("spec.newer.still", 3)
                .set("spec.nodeSelector.any", "key");

        assertThat(pod.tree.at("/spec/newest")).isEqualTo(yaml("{a: 1, b: 2}"));
        assertThat(pod.tree.at("/spec/newer")).isEqualTo(yaml("{than: 1, still: 3}"));
    }

    @Test
    void aTransformationOfAllKindsMayLookForWhatOnlySomeHave() {
        var map = new RenderedObject((ObjectNode) yaml("{apiVersion: v1, kind: ConfigMap}"), "file", false);

        map.remove("spec.replicas").set("spec.template.spec.containers[*].imagePullPolicy", "Always");

        assertThat(map.get("spec.replicas", Integer.class)).isEmpty();
        assertThatThrownBy(() -> map.set("date.key", "x")).hasMessageContaining("The nearest is \"data\"");
    }

    @Test
    void aJsonPatchDoesEveryOperation() {
        pod.jsonPatch("""
                - {op: test, path: /spec/newer/than, value: 1.0}
                - {op: add, path: /metadata/labels, value: {}}
                - {op: copy, from: /metadata/name, path: /metadata/labels/a.io~1name}
                - {op: move, from: /metadata/finalizers/0, path: /metadata/finalizers/-}
                - {op: replace, path: /metadata/name, value: shop}
                - {op: remove, path: /spec}
                """);

        assertThat(pod.tree)
                .isEqualTo(
                        yaml(
                                "{apiVersion: v1, kind: Pod, metadata: {name: shop, finalizers: [b, a], labels: {a.io/name: web}}}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {op: test, path: /spec/containers/0/env/0/value, value: x} | cannot test /spec/containers/0/env/0/value, since the object has another value
            {op: remove, path: /spec/hostname}                | cannot remove /spec/hostname, since the object has nothing there
            {op: replace, path: /spec/containers/7, value: 1} | cannot replace /spec/containers/7
            {op: add, path: /spec/containers/1/imag, value: 1} | The nearest is "image"
            {op: add, path: /spec/hostname}                   | a JSON patch is a list of operations
            {op: delete, path: /spec}                         | a JSON patch is a list of operations
            {op: replace, path: "", value: 1}                 | leaves no object
            """)
    void aJsonPatchThatDoesNotFitChangesNothing(String operation, String message) {
        var before = pod.tree.deepCopy();

        assertThatThrownBy(() -> pod.jsonPatch("[{op: remove, path: /spec/newer}, " + operation + "]"))
                .hasMessageContaining(message);
        assertThat(pod.tree).isEqualTo(before);
    }
}
