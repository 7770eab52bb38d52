package io.kubessa.manifest;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.Warnings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpliedOrderTest {
    private static final String SERVICE =
            "{apiVersion: v1, kind: Service, metadata: {name: front}, spec: {selector: {app: server}}}";
    private static final String WIDGET = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: widget}}";
    private static final String DEFINITION =
            "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: definition}, spec: {group: example.com, scope: Namespaced, names: {kind: Widget}}}";
    private static final String BINDING =
            "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: binding}, subjects: [{kind: ServiceAccount, name: server, namespace: system}], roleRef: {kind: ClusterRole, name: role}}";

    @ParameterizedTest(name = "{0} and {1}, skipAwait {2}: {3}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `rules: [{apiGroups: ['*'], resources: ['*']}]`            | v1 ConfigMap system       | false | before
            `rules: [{apiGroups: ['*'], resources: ['*']}]`            | v1 ConfigMap shop         | false | after
            `rules: [{apiGroups: ['*'], resources: ['*']}]`            | v1 ConfigMap shop         | true  | before
            `rules: [{apiGroups: ['*'], resources: ['*/*']}]`          | v1 Namespace              | false | before
            `rules: [{apiGroups: [example.com], resources: [widgets]}]` | example.com/v1 Widget system | false | after
            `rules: [{apiGroups: [example.com], resources: [widgets]}]` | example.com/v1 Widget system | true | before
            `rules: [{apiGroups: [example.com], resources: [gadgets]}]` | example.com/v1 Widget system | false | unordered
            `rules: [{apiGroups: [''], resources: [secrets]}]`         | v1 ConfigMap system       | false | unordered
            `rules: [{apiGroups: [''], resources: [pods]}]`            | batch/v1 Job system       | false | before
            `rules: [{apiGroups: [''], resources: [pods]}]`            | batch/v1 Job shop         | true  | after
            `rules: [{apiGroups: [''], resources: [pods]}], objectSelector: {matchLabels: {app: other}}` | batch/v1 Job system | false | after
            `rules: [{apiGroups: [''], resources: [pods]}], objectSelector: {matchExpressions: [{key: app, operator: NotIn, values: [other]}]}` | batch/v1 Job shop | false | unordered
            `rules: [{apiGroups: ['*'], resources: ['*']}], failurePolicy: Ignore` | v1 ConfigMap system | false | unordered
            """)
    void whatAWebhookWouldRefuseGoesInBeforeItOrWaits(String webhook, String other, boolean skipAwait, String place) {
        String[] parts = (other + " ").split(" ", -1);
        Map<String, List<String>> before = order(
                skipAwait,
                configuration(webhook),
                SERVICE,
                workload("server"),
                "{apiVersion: %s, kind: %s, metadata: {name: other, namespace: '%s'}, spec: {template: {metadata: {labels: {app: other}}}}}"
                        .formatted(parts[0], parts[1], parts[2]));

        assertThat(List.of(
                        before.get("webhook").contains("other"),
                        before.get("other").contains("webhook")))
                .containsExactly(place.equals("before"), place.equals("after"));
        assertThat(before.get("webhook").containsAll(List.of("front", "server")))
                .isEqualTo(!webhook.contains("Ignore"));
    }

    @ParameterizedTest(name = "{1} with {2} follows {0}: {3}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            storage.k8s.io/v1 StorageClass | PersistentVolumeClaim | `}, spec: {storageClassName: rule`  | true
            storage.k8s.io/v1 StorageClass | PersistentVolumeClaim | ``                                  | true
            storage.k8s.io/v1 StorageClass | PersistentVolumeClaim | `}, spec: {storageClassName: other` | false
            storage.k8s.io/v1 StorageClass | Pod                   | ``                                  | false
            v1 LimitRange                  | Pod                   | ``                                  | true
            v1 LimitRange                  | PersistentVolumeClaim | ``                                  | true
            v1 LimitRange                  | Pod                   | `, namespace: shop`                 | false
            v1 LimitRange                  | ConfigMap             | ``                                  | false
            """)
    void anObjectFollowsTheRuleByWhichItIsAdmitted(String rule, String kind, String rest, boolean follows) {
        Map<String, List<String>> before = order(
                false,
                "{apiVersion: v1, kind: %s, metadata: {name: object%s}}".formatted(kind, rest),
                "{apiVersion: %s, kind: %s, metadata: {name: rule}}".formatted((Object[]) rule.split(" ")));

        assertThat(before.get("object").contains("rule")).isEqualTo(follows);
    }

    @Test
    void whatIsDeclaredWins() {
        String server = workload("server")
                .replace(
                        "name: server}",
                        "name: server, annotations: {config.kubernetes.io/depends-on: admissionregistration.k8s.io/ValidatingWebhookConfiguration/webhook}}");

        assertThat(order(false, configuration("rules: [{apiGroups: ['*'], resources: ['*']}]"), SERVICE, server)
                        .get("webhook"))
                .containsExactly("front");
    }

    @ParameterizedTest(name = "{0}, defined here {1}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `rules: [{apiGroups: [example.com], resources: [widgets], verbs: [patch]}]`             | false | server binding role
            `rules: [{apiGroups: [example.com], resources: [widgets/finalizers], verbs: [update]}]` | true  | server binding role
            `rules: [{apiGroups: [example.com], resources: [widgets], verbs: [get, watch]}]`        | false | ``
            `rules: [{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]`                           | false | ``
            `rules: [{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]`                           | true  | server binding role
            `aggregationRule: {clusterRoleSelectors: [{matchLabels: {part: 'yes'}}]}`               | false | server binding role part
            `rules: []`                                                                             | true  | server shop binding role
            """)
    void aCustomResourceFollowsItsOperatorAndWhatEntitlesThat(String role, boolean defined, String expected) {
        Map<String, List<String>> before = order(
                false,
                WIDGET,
                defined ? DEFINITION : SERVICE,
                workload("server"),
                workload("shop"),
                BINDING,
                clusterRole("{name: role}", role),
                clusterRole(
                        "{name: part, labels: {part: 'yes'}}",
                        "rules: [{apiGroups: [example.com], resources: ['*'], verbs: ['*']}]"));

        assertThat(String.join(" ", before.get("widget"))).isEqualTo(expected);
    }

    @Test
    void otherComponentsFollowOnlyWhatWaitsForNoCustomResource() {
        String webhook = configuration("rules: [{apiGroups: [example.com], resources: ['*']}]");
        String waiting = workload("shop")
                .replace(
                        "name: shop}",
                        "name: shop, annotations: {config.kubernetes.io/depends-on: example.com/namespaces/system/Widget/widget}}");

        assertThat(new ImpliedOrder(entries(DEFINITION, WIDGET, SERVICE, workload("server"), waiting, webhook), false)
                        .servingKindOf(object(DEFINITION)))
                .extracting(ObjectRef.Identity::name)
                .containsExactly("server", "webhook");
    }

    private static Map<String, List<String>> order(boolean skipAwait, String... objects) {
        List<InstallOrder.Entry> entries = entries(objects);
        var implied = new ImpliedOrder(entries, skipAwait);
        return entries.stream()
                .map(InstallOrder.Entry::identity)
                .collect(Collectors.toMap(
                        ObjectRef.Identity::name,
                        id -> implied.before(id).stream()
                                .map(ObjectRef.Identity::name)
                                .toList()));
    }

    private static List<InstallOrder.Entry> entries(String... objects) {
        return InstallOrder.of(
                Stream.of(objects)
                        .map(text -> new Manifest(object(text), "test"))
                        .toList(),
                "system",
                ref -> Optional.of(true),
                new Warnings());
    }

    private static String configuration(String webhook) {
        return "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: webhook}, webhooks: [{clientConfig: {service: {namespace: system, name: front}}, %s}]}"
                .formatted(webhook);
    }

    private static String workload(String name) {
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {template: {metadata: {labels: {app: %1$s}}, spec: {serviceAccountName: %1$s}}}}"
                .formatted(name);
    }

    private static String clusterRole(String metadata, String content) {
        return "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: %s, %s}"
                .formatted(metadata, content);
    }
}
