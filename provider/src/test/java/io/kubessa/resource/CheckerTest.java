package io.kubessa.resource;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static io.kubessa.common.Literals.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.Warnings;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.run.EngineWorkers;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Urn;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
    private static final String CONFIG_MAP = "core/v1:ConfigMap";

    private final Warnings warnings = new Warnings();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a given name stays        | {metadata: {name: a, uid: u, labels: null}} | {} | {name: a, namespace: shop}
            a proposed name is marked | {}                                | {} | {name: proposed, namespace: shop, annotations: {pulumi.com/autonamed: 'true'}}
            an old auto-name stays    | {metadata: {generateName: new-}}  | {metadata: {name: old, annotations: {pulumi.com/autonamed: 'true'}}} | {generateName: new-, name: old, namespace: shop, annotations: {pulumi.com/autonamed: 'true'}}
            unknowns stay unknown     | {metadata: {name: '?', namespace: '?'}} | {} | {name: '?', namespace: '?'}
            the client-side label is inherited | {metadata: {name: a}}    | {metadata: {labels: {app.kubernetes.io/managed-by: pulumi}}} | {name: a, namespace: shop, labels: {app.kubernetes.io/managed-by: pulumi}}
            copied bookkeeping goes   | {metadata: {name: a, labels: {holder.kubessa.io/x: y}, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}'}}} | {} | {name: a, namespace: shop}
            """)
    void metadataIsCompleted(String rule, String given, String old, String metadata) {
        assertThat(check(CONFIG_MAP, given, old).get("metadata")).isEqualTo(json(metadata));
    }

    @Test
    void aSecretsStringsBecomeSecretData() {
        assertThat(check("core/v1:Secret", "{stringData: {a: hi, b: '?'}, data: {a: b2xk, c: eA==}}", "{}")
                        .get("data"))
                .isEqualTo(Json.secret(json("{a: aGk=, b: '?', c: eA==}")));
    }

    @Test
    void onlyTheKeywordsOfADefinitionsSchemaAreRespelt() {
        assertThat(check(CONFIG_MAP, "{data: {x_kubernetes_list_type: a}}", "{}")
                        .get("data")
                        .fields())
                .containsOnlyKeys("x_kubernetes_list_type");
        Obj inputs = check(
                "apiextensions.k8s.io/v1:CustomResourceDefinition",
                "{spec: {versions: [{schema: {openAPIV3Schema: {properties: {x_kubernetes_map_type: {items: {x_kubernetes_map_type: atomic}, default: {x_kubernetes_map_type: a}}}}}}]}}",
                "{}");
        assertThat(path("spec.versions[0].schema.openAPIV3Schema.properties").in(CrdSchemas.unpack(inputs)))
                .isEqualTo(
                        json(
                                "{x_kubernetes_map_type: {items: {x-kubernetes-map-type: atomic}, default: {x_kubernetes_map_type: a}}}"));
    }

    @Test
    void aDefinitionsSchemaIsSpeltWithDashesAndPacked() {
        Obj inputs = check(
                "apiextensions.k8s.io/v1:CustomResourceDefinition",
                "{status: {}, spec: {preserveUnknownFields: false, versions: [{schema: {openAPIV3Schema: {x_kubernetes_int_or_string: true}}}]}}",
                "{}");

        assertThat(inputs.without("apiVersion", "kind", "metadata"))
                .isEqualTo(json(
                        "{spec: {versions: [{schema: {openAPIV3Schema: '{\"x-kubernetes-int-or-string\":true}'}}]}}"));
        assertThat(inputs.get("metadata", "namespace").isPresent()).isFalse();
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v1:Pod                  | {}                            | is not the type of a Kubernetes object
            core/v1:PodList         | {}                            | A list is not an object
            core/v1:PodPatch        | {}                            | A Patch needs metadata.name
            core/v1:Secret          | {stringData: {pin: 1234}}     | stringData.pin is not a string
            core/v1:Pod             | {metadata: web}               | metadata is not a map
            core/v1:Pod             | {metadata: {annotations: {pulumi.com/waitFor: soon}}} | Write condition=Type
            core/v1:Secret          | {stringData: 'password:x'}    | stringData is not a map
            core/v1:Secret          | {data: [a], stringData: {b: c}} | data is not a map
            core/v1:Pod             | {metadata: {labels: [{a: b}]}} | metadata.labels is not a map
            core/v1:Pod             | {metadata: {annotations: 'a:b'}} | metadata.annotations is not a map
            core/v1:Pod             | {metadata: {annotations: {pulumi.com/deletionPropagationPolicy: orphaned}}} | Write foreground, background or orphan
            core/v1:Pod             | {metadata: {annotations: {pulumi.com/skipAwait: 'yes'}}} | Write "true" or "false"
            core/v1:Pod             | {metadata: {annotations: {pulumi.com/timeoutSeconds: 5m}}} | a whole number of seconds
            core/v1:Pod             | {metadata: {annotations: {pulumi.com/deletionpropagationpolicy: orphan}}} | Write pulumi.com/deletionPropagationPolicy
            core/v1:Pod             | {metadata: {annotations: {kubessa.io/allow-replace: 'true'}}} | Write kubessa.io/adopt or kubessa.io/allowReplace
            helm.sh:Release         | {}                            | is not the type of a Kubernetes object
            """)
    void aMistakeIsNamed(String type, String given, String message) {
        assertThatThrownBy(() -> check(type, given, "{}"))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }

    @Test
    void annotationsThatWillNotDoWhatTheySayDrawAWarning() {
        check(
                CONFIG_MAP,
                "{metadata: {name: a, annotations: {helm.sh/hook: test, pulumi.com/replaceUnready: 'true', pulumi.com/autonamed: 'true'}}}",
                "{}");

        assertThat(String.join("\n", warnings.texts)).contains("helm.sh/hook", "for Jobs only", "provider's own");
    }

    private Obj check(String type, String given, String old) {
        var settings = new Settings(object("{namespace: shop}"), Map.of());
        var cluster = new Cluster(settings, warnings, new Cancellation(), new SecretMask(), Runnable::run);
        var context = new ProviderContext(
                settings,
                cluster,
                new SecretMask(),
                new Cancellation(),
                new RunLedger(Optional.empty()),
                new EngineWorkers());
        return new Checker(context)
                .check(
                        new Urn("urn:pulumi:dev::app::kubernetes:" + type + "::thing"),
                        object(given),
                        object(old),
                        new Checker.Naming("", "proposed", false),
                        warnings);
    }
}
