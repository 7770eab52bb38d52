package io.kubessa.manifest;

import static io.kubessa.common.Literals.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Warnings;
import io.kubessa.manifest.InstallOrder.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallOrderTest {
    private final Warnings warnings = new Warnings();
    private final List<String> asked = new ArrayList<>();

    @Test
    void namespacesAndCrdsComeBeforeWhatNeedsThem() {
        var entries = order(
                object("example.com/v1", "Widget", "name: w"),
                object("apps/v1", "Deployment", "name: web"),
                object("v1", "Service", "name: b"),
                object("v1", "Service", "name: a"),
                object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "name: hook"),
                object("networking.k8s.io/v1", "IngressClass", "name: class"),
                object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "name: widgets")
                        .with("spec", json("{group: example.com, scope: Namespaced, names: {kind: Widget}}")),
                object("v1", "Namespace", "name: shop"));
        assertThat(ids(entries))
                .containsExactly("shop", "widgets", "class", "hook", "shop/a", "shop/b", "shop/web", "shop/w");
        assertThat(entries.get(7).dependsOn())
                .extracting(ObjectRef.Identity::name)
                .containsExactly("widgets", "shop");
        assertThat(asked).isEmpty();
    }

    @Test
    void theClusterIsAskedOnceAboutOtherKinds() {
        var entries = order(
                object("x/v1", "Served", "name: a"),
                object("x/v1", "Served", "name: b"),
                object("x/v1", "Unheard", "name: c"));
        assertThat(ids(entries)).containsExactly("shop/a", "shop/b", "c");
        assertThat(asked).containsExactly("Served", "Unheard");
        assertThat(warnings.texts).singleElement().asString().contains("Unheard.x", "metadata.namespace");
    }

    @Test
    void duplicatesCollapseToTheLastAndWarnOnlyIfTheyDiffer() {
        Obj first = object("v1", "ConfigMap", "name: a");
        assertThat(order(first, first)).hasSize(1);
        assertThat(warnings.texts).isEmpty();
        var entries = order(first, object("v1", "ConfigMap", "name: a, namespace: shop, labels: {b: c}"));
        assertThat(entries).extracting(entry -> entry.manifest().origin()).containsExactly("f:2");
        assertThat(warnings.texts)
                .singleElement()
                .asString()
                .contains("ConfigMap shop/a is declared twice", "f:1", "f:2");
    }

    @Test
    void annotationsPutTheirTargetsFirst() {
        String mutation = "config.kubernetes.io/apply-time-mutation: '[{sourceRef: {kind: ConfigMap, name: c}}]'";
        var entries = order(
                waiting("a", " /namespaces/shop/ConfigMap/b , storage.k8s.io/StorageClass/fast"),
                object("v1", "ConfigMap", "name: b, annotations: {" + mutation + "}"),
                object("v1", "ConfigMap", "name: c"),
                object("storage.k8s.io/v1", "StorageClass", "name: fast"));
        assertThat(ids(entries)).containsExactly("fast", "shop/c", "shop/b", "shop/a");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ConfigMap/b                                                | is malformed
            /namespaces/shop/ConfigMap/elsewhere                       | names no object of this component
            /namespaces/shop/ConfigMap/b,/namespaces/shop/ConfigMap/b  | is repeated
            """)
    void aBadDependencyIsAnError(String annotation, String cause) {
        assertThatThrownBy(() -> order(waiting("a", annotation), object("v1", "ConfigMap", "name: b")))
                .hasMessageStartingWith("f:1: ConfigMap shop/a")
                .hasMessageContaining(cause);
    }

    @Test
    void aSecretAnnotationIsNotQuoted() {
        assertThatThrownBy(() -> order(ManifestReader.allSecret(waiting("a", "hunter2"))))
                .hasMessageContaining("entry 1")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aCycleNamesItsMembersOnly() {
        String prefix = "/namespaces/shop/ConfigMap/";
        assertThatThrownBy(
                        () -> order(waiting("a", prefix + "b"), waiting("b", prefix + "c"), waiting("c", prefix + "b")))
                .hasMessageContainingAll("cycle", "shop/b (f:2)", "shop/c (f:3)")
                .hasMessageNotContaining("shop/a");
    }

    @Test
    void aChainOfManyThousandObjectsIsOrdered() {
        Obj[] chain = IntStream.range(0, 20_000)
                .mapToObj(i -> waiting("c" + i, i == 19_999 ? "" : "/namespaces/shop/ConfigMap/c" + (i + 1)))
                .toArray(Obj[]::new);
        assertThat(ids(order(chain))).startsWith("shop/c19999", "shop/c19998").endsWith("shop/c0");
    }

    @Test
    void aSecretsContentsAreMarkedAndSecretMetadataStaysSecret() {
        Obj secret = object("v1", "Secret", "name: a, labels: {b: c}").with("stringData", json("{d: e}"));
        Obj result = order(secret.with("metadata", Json.secret(secret.get("metadata"))))
                .get(0)
                .manifest()
                .object();
        assertThat(List.of(result.get("stringData"), result.get("metadata", "labels", "b")))
                .allMatch(Json.Secret.class::isInstance);
        assertThat(result.get("metadata", "namespace")).isEqualTo(Json.of("shop"));
    }

    private List<Entry> order(Obj... objects) {
        var manifests = IntStream.range(0, objects.length)
                .mapToObj(i -> new Manifest(objects[i], "f:" + (i + 1)))
                .toList();
        return InstallOrder.of(manifests, "shop", this::isNamespaced, warnings);
    }

    private Optional<Boolean> isNamespaced(ObjectRef ref) {
        asked.add(ref.kind());
        return ref.kind().equals("Served") ? Optional.of(true) : Optional.empty();
    }

    private static Obj waiting(String name, String dependsOn) {
        return object(
                "v1",
                "ConfigMap",
                "name: " + name + ", annotations: {config.kubernetes.io/depends-on: '" + dependsOn + "'}");
    }

    private static Obj object(String apiVersion, String kind, String metadata) {
        return Obj.EMPTY.with("apiVersion", apiVersion).with("kind", kind).with("metadata", json("{" + metadata + "}"));
    }

    private static List<String> ids(List<Entry> entries) {
        return entries.stream()
                .map(entry -> ObjectRef.of(entry.manifest().object()).id())
                .toList();
    }
}
