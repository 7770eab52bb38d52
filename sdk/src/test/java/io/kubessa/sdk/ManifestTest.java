package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import com.pulumi.test.PulumiTest;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
    private final Manifest<?> widget =
            Manifest.yaml("{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}, spec: {list: [a], size: 1}}");

    @Test
    void setMakesWhatIsMissingOnTheWay() {
        widget.set("spec.ports[0].port", 80)
                .set("spec.list[1]", "b")
                .set("spec[\"a.b\\\"c\"]", true)
                .remove("spec.size")
                .remove("spec.list[0]")
                .remove("spec.never.there[3]");

        assertThat(widget.tree.get("spec")).isEqualTo(yaml("{list: [b], ports: [{port: 80}], 'a.b\"c': true}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "spec.", "spec..a", "spec[", "spec[0]a", "spec[a.b]"})
    void refusesWhatIsNotAPath(String path) {
        assertThatThrownBy(() -> widget.set(path, 1))
                .isInstanceOf(RunException.class)
                .hasMessageStartingWith("Widget w: \"" + path + "\" is not a path");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec.list[2]  | spec.list has a length of 1
            spec.list.a   | spec.list is a list
            spec.size.a   | spec.size is not a map
            spec[0]       | spec is not a list
            spec.later.a  | spec.later is an Output
            """)
    void saysWhatIsInTheWay(String path, String obstacle) {
        widget.set("spec.later", Output.of(Map.of()));

        assertThatThrownBy(() -> widget.set(path, 1))
                .hasMessageStartingWith("Widget w: cannot set %s because %s.".formatted(path, obstacle));
    }

    static Stream<Object> inexactNumbers() {
        return Stream.of((1L << 53) + 1, Long.MIN_VALUE, Double.NaN, new BigDecimal("1e999"));
    }

    @ParameterizedTest
    @MethodSource("inexactNumbers")
    void refusesANumberThatWouldArriveChanged(Object number) {
        assertThatThrownBy(() -> widget.set("spec.limits", List.of(number)))
                .hasMessageStartingWith("Widget w: spec.limits[0] is a number that Pulumi cannot carry exactly");
    }

    @Test
    void anIntegerThatADoubleHoldsIsAcceptedAsByThePlugin() {
        widget.set("spec", Map.of("large", 9007199254740994L));
        assertThat(PulumiTest.extractValue(Programs.inputsOf(widget).spec))
                .hasToString("{\"large\":9.007199254740994E15}");
    }

    @Test
    void aWildcardStandsForEachItemOrKeyThatIsThere() {
        widget.set("spec", yaml("{pods: [{a: 1}, {b: 2}], sizes: {x: 1, z: 2}, list: [a, b, c]}"))
                .set("spec.pods[*].limits", Map.of("cpu", 1))
                .set("spec.pods[0].limits.cpu", 2)
                .set("spec.sizes.*", 0)
                .set("spec.missing[*].a", 1)
                .remove("spec.pods[*].b")
                .remove("spec.list[*]");

        assertThat(widget.tree.get("spec"))
                .isEqualTo(
                        yaml("{pods: [{a: 1, limits: {cpu: 2}}, {limits: {cpu: 1}}], sizes: {x: 0, z: 0}, list: []}"));
    }

    @Test
    void aWildcardCannotLookIntoAnOutput() {
        widget.set("spec.later", Output.of(List.of()));
        assertThatThrownBy(() -> widget.set("spec.later[*].a", 1)).hasMessageContaining("spec.later is an Output");
    }

    @Test
    void valuesArriveAsMeant() {
        widget.set("spec", Map.of())
                .set("spec.long", 1L << 53)
                .set("spec.float", 0.1f)
                .set("spec.quantity", new Quantity("0.5"))
                .set("spec.ports", List.of(new IntOrString(80), new IntOrString("80")))
                .set("spec.nothing", null)
                .set("spec.none", List.of());

        assertThat(PulumiTest.extractValue(Programs.inputsOf(widget).spec))
                .hasToString("{\"long\":9.007199254740992E15,\"float\":0.1,\"quantity\":\"0.5\","
                        + "\"ports\":[80.0,\"80\"],\"nothing\":null,\"none\":[]}");
    }

    @Test
    void anOutputMarksOnlyItsOwnPlace() {
        widget.set("spec.list[1]", PulumiInternals.unknown())
                .set("spec.auth", Output.of(Map.of("token", Output.ofSecret("hunter2"))));

        var spec = Programs.resolved(Programs.inputsOf(widget).spec);

        assertThat(spec.secret()).isFalse();
        assertThat(JsonTrees.parse(spec.value().toString()))
                .isEqualTo(JsonTrees.parse("{\"list\":[\"a\",\"%s\"],\"size\":1.0,\"auth\":{\"token\":%s}}"
                        .formatted(PulumiInternals.UNKNOWN, EngineValues.secret(yaml("hunter2")))));
    }

    @Test
    void aSecretsDataIsMarkedBeforeItLeavesTheProgram() {
        var inputs = Programs.inputsOf(Manifest.yaml("{apiVersion: v1, kind: Secret, stringData: {a: b}}"));

        assertThat(PulumiTest.extractValue(inputs.stringData))
                .isEqualTo(EngineValues.encode(EngineValues.secret(yaml("{a: b}"))));
    }

    @Test
    void keysWithoutAFieldTravelTogether() {
        widget.set("id", "x").set("additionalFields", "y").set("data", null);

        assertThat(PulumiTest.extractValue(Programs.inputsOf(widget).additionalFields))
                .hasToString("{\"id\":\"x\",\"additionalFields\":\"y\",\"data\":null}");
    }

    @Test
    void optionsBecomeAnnotations() {
        widget.force()
                .skipAwait()
                .allowReplace()
                .adopt()
                .timeout(Duration.ofMillis(1500))
                .waitForCondition("Ready")
                .waitForValue("status.phase", "Up")
                .waitForCondition("Synced");

        assertThat(widget.tree.at("/metadata/annotations")).isEqualTo(yaml("""
                pulumi.com/patchForce: "true"
                pulumi.com/skipAwait: "true"
                kubessa.io/allowReplace: "true"
                kubessa.io/adopt: "true"
                pulumi.com/timeoutSeconds: "2"
                pulumi.com/waitFor: '["condition=Ready","jsonpath={.status.phase}=Up","condition=Synced"]'
                """));
    }

    @Test
    void refusesOptionsThatCouldNeverBeMet() {
        assertThatThrownBy(() -> widget.timeout(Duration.ZERO)).hasMessageContaining("longer than zero");
        assertThatThrownBy(() -> widget.waitForCondition("condition=Ready")).hasMessageContaining("such as Ready");
        assertThatThrownBy(() -> widget.waitForValue("{.status.phase}", "Up")).hasMessageContaining("status.phase");
    }

    @Test
    void yamlMustBeOneObject() {
        assertThatThrownBy(() -> Manifest.yaml("a: 1\n---\nb: 2")).hasMessageContaining("use a ConfigGroup");
        assertThatThrownBy(() -> Manifest.yaml("manifests/web.yaml")).hasMessageContaining("must be a map");
    }
}
