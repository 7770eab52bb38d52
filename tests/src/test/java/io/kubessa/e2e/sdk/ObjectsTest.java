package io.kubessa.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** One deployment of {@link ObjectsProgram}, looked at from many sides, since each run of a Java program takes seconds. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ObjectsTest {
    private static final int AFTER_THE_OTHERS = Order.DEFAULT + 1;

    private final Stack stack = new Stack();
    private Run preview;

    @BeforeAll
    void deploy() {
        stack.kubectlWith(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}, data: {kept: theirs, contested: theirs}}",
                "apply",
                "--server-side",
                "--field-manager=their-operator",
                "-f",
                "-");
        stack.kubectl("create", "serviceaccount", "orphan");
        stack.runJava(ObjectsProgram.class);
        stack.set("config.namespace", stack.namespace());
        stack.set("config.group", stack.apiGroup());
        stack.plant(ObjectsProgram.PASSWORD);
        preview = stack.preview();
        var up = stack.upWithoutPreview().succeeded();
        assertThat(up.changes()).isEqualTo(preview.changes());
    }

    @AfterAll
    void close() {
        stack.close();
    }

    @Test
    void liveStateComesBackTyped() {
        assertThat(output("address")).isNotEmpty().isEqualTo(stack.live("service/web", "spec.clusterIP"));
        assertThat(output("targetPort")).isEqualTo("8080");
        assertThat(stack.state("web").text("type")).isEqualTo("kubernetes:core/v1:Service");
    }

    @Test
    void anObjectWithASecretAndAnUnknownStillPreviews() {
        assertThat(preview.output())
                .containsPattern("plain *: \"in-the-clear\"")
                .containsPattern("service *: \"web\"")
                .containsPattern("address *: \\[unknown]")
                .containsPattern("password *: \\[secret]");
        assertThat(stack.live("configmap/mixed", "data.password")).isEqualTo(ObjectsProgram.PASSWORD);
        assertThat(stack.live("configmap/mixed", "data.address")).isEqualTo(output("address"));
        assertThat(stack.state("mixed").text("inputs", "data", "plain")).isEqualTo("in-the-clear");
        assertThat(stack.state("mixed").get("dependencies").items())
                .singleElement()
                .matches(urn -> urn.text().endsWith("Service::web"));
    }

    @Test
    void outputsInABuilderMarkOnlyTheirPlacesAndArriveReal() {
        assertThat(preview.output())
                .containsPattern("(?s)\"LOGIN\"[^}]*value *: \"login\"")
                .containsPattern("(?s)\"ACCOUNT\"[^}]*value *: \\[unknown]")
                .containsPattern("(?s)\"URL\"[^}]*value *: \\[secret]");
        assertThat(Yaml.path("spec.template.spec.containers[0].env")
                        .in(stack.live("deployment/api"))
                        .items())
                .extracting(variable -> variable.text("value"))
                .containsExactly(
                        "login",
                        output("account").substring(2).toUpperCase(Locale.ROOT),
                        "db://shop:" + ObjectsProgram.PASSWORD);
        assertThat(stack.state("api").get("dependencies").items())
                .extracting(urn -> urn.text().replaceFirst(".*::", ""))
                .containsExactlyInAnyOrder("login", "account", "code");
    }

    @Test
    void liveStateKeepsKeysThatPulumiTakesForItsOwn() {
        assertThat(output("init")).isEqualTo("pass");
    }

    @Test
    void aSecretsNameIsPlainAndItsDataIsNot() {
        assertThat(stack.live("secret/" + output("secretName")).isPresent()).isTrue();
        assertThat(output("secretName")).startsWith("db-");
        assertThat(stack.outputs().text("secretData", "ciphertext")).isNotEmpty();
    }

    @Test
    void valuesArriveAsMeant() {
        assertThat(stack.live("service/web", "spec.ports")).contains("\"targetPort\":8080", "\"targetPort\":\"admin\"");
        assertThat(stack.live("pod/pod", "spec.containers[0].resources.requests.cpu"))
                .isEqualTo("500m");
        assertThat(stack.live("pod/pod", "spec.activeDeadlineSeconds")).isEqualTo("100000");
        assertThat(stack.live(gadget(), "spec")).isEqualTo("{\"bytes\":9007199254740992,\"none\":[],\"nothing\":null}");
        assertThat(output("gadgetBytes")).isEqualTo("9007199254740992");
    }

    @Test
    void aCustomKindKeepsItsOwnTopLevelKeys() {
        assertThat(stack.live(gadget(), "wiring.volts")).isEqualTo("230");
        assertThat(stack.state("gadget").text("type")).isEqualTo("kubernetes:" + stack.apiGroup() + "/v1:Gadget");
    }

    @Test
    void aDeeplyNestedCrdGoesInAndComesBack() {
        assertThat(stack.kubectl("get", "crd", "gadgets." + stack.apiGroup(), "--output=jsonpath=" + DeepCrd.BOTTOM))
                .isEqualTo("bottom");
        assertThat(output("crdKind")).isEqualTo("Gadget");
    }

    @Test
    void forcesAdoptsAndWaits() {
        assertThat(stack.live("configmap/theirs", "data")).isEqualTo("{\"contested\":\"ours\",\"kept\":\"theirs\"}");
        assertThat(stack.live("serviceaccount/orphan", "metadata.labels.adopted"))
                .isEqualTo("yes");
        assertThat(output("phase")).isEqualTo("Running");
        assertThat(stack.live("pvc/claim", "status.phase")).isEqualTo("Pending");
    }

    @Test
    void readsObjectsThatExistOrWillExist() {
        assertThat(output("read")).isEqualTo("theirs");
        assertThat(output("readLater")).startsWith("generated-");
        assertThat(preview.changes()).doesNotContain("create read", "create later");
    }

    @Test
    @Order(AFTER_THE_OTHERS)
    void replacesIgnoresRenamesAndRestartsPodsForANewSecret() {
        String aliased = output("aliased");
        String generated = output("generated");
        String renamed = stack.live("serviceaccount/renamed", "metadata.uid");
        String checksum = stack.live("deployment/api", "spec.template.metadata.annotations");
        String claim = stack.live("pvc/claim", "metadata.uid");
        stack.set("config.step", "2");

        Run up = stack.upWithoutPreview().succeeded();

        assertThat(up.changes())
                .containsExactlyInAnyOrder(
                        "replace claim",
                        "replace login",
                        "update api",
                        "create new-named",
                        "delete old-named",
                        "create new-generated",
                        "delete old-generated");
        assertThat(output("aliased")).isEqualTo(aliased).startsWith("old-aliased-");
        assertThat(stack.live("serviceaccount/renamed", "metadata.uid"))
                .isNotEmpty()
                .isEqualTo(renamed);
        assertThat(stack.live("serviceaccount/" + generated).isPresent()).isFalse();
        assertThat(stack.live("deployment/api", "spec.template.metadata.annotations"))
                .contains("kubessa.io/checksum")
                .isNotEqualTo(checksum);
        assertThat(stack.live(gadget(), "wiring.volts")).isEqualTo("230");
        assertThat(up.output()).doesNotContain("cannot ignore changes");
        assertThat(stack.live("pvc/claim", "metadata.uid")).isNotEmpty().isNotEqualTo(claim);
        assertThat(stack.live("serviceaccount/ignoring", "metadata.labels.step"))
                .isEqualTo("step-1");
    }

    @Test
    @Order(AFTER_THE_OTHERS + 1)
    void givesUpOnAConditionAtTheTimeout() {
        stack.set("config.step", "3");

        assertThat(stack.upWithoutPreview().failed().output())
                .containsPattern("(?s)error.*late.*Blessed")
                .doesNotContain("\tat ");
    }

    @Test
    @Order(AFTER_THE_OTHERS + 2)
    void destroyLeavesWhatWasOnlyPatchedOrRead() {
        stack.destroy();

        assertThat(stack.live("configmap/theirs", "data")).isEqualTo("{\"kept\":\"theirs\"}");
        assertThat(stack.live("serviceaccount/orphan").isPresent()).isFalse();
    }

    private String gadget() {
        return "gadgets." + stack.apiGroup() + "/gadget";
    }

    private String output(String name) {
        return Yaml.at(stack.outputs(), name);
    }
}
