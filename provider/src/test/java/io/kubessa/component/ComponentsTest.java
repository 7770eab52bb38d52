package io.kubessa.component;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.run.EngineWorkers;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComponentsTest {
    private static final String GROUP = "kubernetes:yaml/v2:ConfigGroup";
    private static final Map<String, String> OBJECTS = Map.of(
            "map", "{apiVersion: v1, kind: ConfigMap, metadata: {name: map}}",
            "inside", "{apiVersion: v1, kind: ConfigMap, metadata: {name: inside, namespace: fresh}}",
            "fresh", "{apiVersion: v1, kind: Namespace, metadata: {name: fresh}}",
            "unknown", "{apiVersion: v1, kind: ConfigMap, metadata: {name: '?'}}",
            "types",
                    "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: types}, spec: {group: example.com, scope: Cluster, names: {kind: Widget}}}",
            "widget", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: widget}}");

    private final Monitor monitor = mock(Monitor.class);
    private final List<String> registered = new CopyOnWriteArrayList<>();
    private final RunLedger ledger = new RunLedger(Optional.empty());

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            map          | {}                   | app:default/map                               | true
            map          | {resourcePrefix: p}  | p:default/map                                 | true
            map          | {resourcePrefix: ''} | default/map                                   | true
            map          | {namespace: default, skipAwait: true} | app:default/map(skipAwait)   | true
            inside fresh | {}                   | app:fresh app:fresh/inside<app:fresh          | true
            widget types | {}                   | app:types app:widget<app:types                | true
            map unknown  | {}                   | app:default/map                               | false
            map          | {namespace: '?'}     | ``                                            | false
            """)
    void childrenAreNamedAndOrdered(String objects, String inputs, String children, boolean complete) {
        Components.Constructed component = construct(
                GROUP,
                object(inputs)
                        .with("objs", Json.array(Stream.of(objects.split(" ")).map(name -> json(OBJECTS.get(name))))));

        assertThat(String.join(" ", registered)).isEqualTo(children);
        assertThat(component.children().isPresent()).isEqualTo(complete);
    }

    @Test
    void aChildCountsAsDeclaredBeforeTheEngineChecksIt() {
        construct(GROUP, object("{objs: [%s]}".formatted(OBJECTS.get("map"))));

        assertThat(ledger.otherDeclarersOf(
                        new ObjectRef("v1", "ConfigMap", "default", "map"), new Urn("urn:pulumi:dev::app::t::old")))
                .extracting(declarer -> declarer.urn().text())
                .containsExactly("urn:pulumi:dev::app::" + GROUP + "$kubernetes:core/v1:ConfigMap::app:default/map");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            yaml/v2:ConfigFile     | {}            | needs the input file
            kustomize/v2:Directory | {}            | needs the input directory
            yaml/v2:ConfigGroup    | {files: a}    | files is not a list
            yaml/v3:ConfigGroup    | {}            | has no component
            """)
    void aMistakeIsNamedAndRegistersNoChild(String type, String inputs, String message) {
        assertThatThrownBy(() -> construct("kubernetes:" + type, object(inputs)))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
        assertThat(registered).isEmpty();
    }

    private Components.Constructed construct(String type, Obj inputs) {
        when(monitor.registerComponent(any()))
                .thenReturn(new Monitor.Registered("urn:pulumi:dev::app::" + type + "::app", "", Monitor.Result.DONE));
        when(monitor.registerChild(any(), any(), any(), any(), any(), any())).thenAnswer(call -> {
            List<String> dependsOn = call.getArgument(4);
            String name = call.getArgument(2);
            registered.add(name
                    + (Annotation.SKIP_AWAIT.isTrueOn(call.getArgument(3)) ? "(skipAwait)" : "")
                    + dependsOn.stream().map(urn -> "<" + urn).collect(joining()));
            return CompletableFuture.completedFuture(new Monitor.Registered(name, "", Monitor.Result.DONE));
        });
        var settings = new Settings(object("{namespace: default, renderYamlToDirectory: unused}"), Map.of());
        var context = new ProviderContext(
                settings, mock(ClusterView.class), new SecretMask(), new Cancellation(), ledger, new EngineWorkers());
        return new Components(context, Runnable::run)
                .construct(type, "app", inputs, monitor, urn -> mock(Messages.class));
    }
}
