package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.helm.Charts.annotated;
import static io.kubessa.e2e.helm.Charts.onlyIf;
import static io.kubessa.e2e.helm.Charts.release;
import static io.kubessa.e2e.helm.Charts.template;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.JsonText;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Samples;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The less common inputs of a Release, and charts that meet what others have made. */
class ReleaseInputsTest {
    @AutoClose
    private final Stack stack = new Stack();

    @BeforeEach
    void writeAChart() {
        Charts.write(stack, "shop", "{data: {}}");
    }

    @Test
    void reusedValuesForceAndWhatAPostRendererReadsAllReachTheObjects() {
        stack.write("render.sh", "#!/bin/sh\nsed \"s/COLOUR/$(cat colour.txt)/\"\n")
                .toFile()
                .setExecutable(true);
        stack.write("colour.txt", "red");
        Declared shop =
                release(stack).set("postrender", "./render.sh").set("values.data", "{colour: COLOUR, size: small}");
        stack.given();
        stack.write("colour.txt", "blue");
        assertThat(stack.up().output()).contains("data.colour: \"red\" => \"blue\"");

        stack.patchAs("operator", "configmap/shop-settings", "{data: {size: huge}}");
        shop.set("reuseValues", "true")
                .set("forceUpdate", "true")
                .set("lint", "true")
                .set("values.data", "{size: large}");
        stack.given();

        assertThat(stack.live("configmap/shop-settings").get("data"))
                .isEqualTo(Yaml.parse("{colour: blue, size: large}"));
    }

    @Test
    void nothingIsDeletedThatThePreviewCouldNotShow() {
        template(stack, "shop", "extra", onlyIf("extra", configMap("extra", "{}")));
        Declared shop = release(stack).set("values.extra", "true");
        stack.given();
        stack.declare("other", configMap("other", "{}"));
        shop.set("values", "{data: {uid: '${other.metadata.creationTimestamp}', late: '${front.spec.clusterIP}'}}");
        stack.declare("front", Samples.service("front")).annotate("pulumi.com/skipAwait", "true");

        assertThat(stack.pulumi("up", "--yes").failed().output()).contains("which the preview did not show", "/extra");
        assertThat(stack.live("configmap/extra").isPresent()).isTrue();
        assertThat(stack.pulumi("up", "--yes").succeeded().output())
                .contains("- ConfigMap " + stack.namespace() + "/extra");
        assertThat(stack.live("configmap/extra").isPresent()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".Capabilities.APIVersions.Has `%s/v1`",
                "lookup `apiextensions.k8s.io/v1` `CustomResourceDefinition` `` `widgets.%s`"
            })
    void templatesSeeTheCrdsOfTheirOwnInstall(String question) {
        stack.write("shop/crds/widgets.yaml", "---\n" + widgetDefinition(stack.apiGroup()));
        template(
                stack,
                "shop",
                "served",
                "{{ if " + question.formatted(stack.apiGroup()) + " }}\n" + configMap("served", "{}") + "\n{{ end }}");
        release(stack);
        stack.given();

        assertThat(stack.live("configmap/served").isPresent()).isTrue();
    }

    @Test
    void anInvalidObjectOfANewKindStopsTheInstallBeforeAnyObjectIsWritten() {
        stack.write(
                "shop/crds/widgets.yaml",
                "---\n" + widgetDefinition(stack.apiGroup(), "{type: object, properties: {size: {type: integer}}}"));
        template(stack, "shop", "widget", Samples.widget(stack.apiGroup(), "one", "{size: large}"));
        release(stack);

        assertThat(stack.upWithoutPreview().failed().output()).contains("None of its objects was written", "size");
        assertThat(stack.live("configmap/shop-settings").isPresent()).isFalse();
    }

    @Test
    void anothersObjectsAreSafeFromHooksAndFromTheFolderOfCrds() {
        String crd = "customresourcedefinition/widgets." + stack.apiGroup();
        stack.createAs(
                "helm",
                annotated(
                        widgetDefinition(stack.apiGroup()),
                        "{meta.helm.sh/release-name: crds, meta.helm.sh/release-namespace: other}"));
        stack.create(configMap("theirs", "{a: theirs}"));
        stack.write("shop/crds/widgets.yaml", "# Older\n" + widgetDefinition(stack.apiGroup(), "{type: object}"));
        stack.write(
                "shop/crds/vendored.yaml",
                "---\n# Source: shop/templates/crd.yaml\n" + widgetDefinition("new." + stack.apiGroup()) + "\n");
        template(
                stack,
                "shop",
                "hook",
                onlyIf("hook", annotated(configMap("theirs", "{a: ours}"), "{helm.sh/hook: pre-install}")));
        Declared shop = release(stack).set("values.hook", "true");
        stack.declare("signed", Charts.RELEASE, "{chart: ./shop, verify: true}");
        assertThat(stack.tryPreview().failed().output()).containsIgnoringCase("cannot be verified");
        stack.remove("signed");
        assertThat(stack.tryPreview().failed().output())
                .contains("An object of its name exists that is not an earlier hook");

        shop.remove("values.hook");
        assertThat(stack.upWithoutPreview().succeeded().output())
                .contains("widgets." + stack.apiGroup() + ": It differs from the chart's, and is left");

        assertThat(JsonText.print(stack.live(crd))).contains("x-kubernetes-preserve-unknown-fields");
        assertThat(stack.live(crd.replace("widgets.", "widgets.new.")).isPresent())
                .isTrue();
    }

    @Test
    void aFailedAtomicTakeoverRunsNoHookOfADelete() {
        stack.create(configMap("shop-settings", "{}"));
        template(stack, "shop", "wipe", annotated(configMap("wipe", "{}"), "{helm.sh/hook: pre-delete}"));
        template(
                stack,
                "shop",
                "job",
                Samples.job("never")
                        .replace("spec: {restartPolicy", "spec: {nodeSelector: {no-such: node}, restartPolicy"));
        release(stack)
                .set("takeOwnership", "true")
                .set("atomic", "true")
                .set("waitForJobs", "true")
                .set("timeout", "1");

        assertThat(stack.upWithoutPreview().failed().output()).contains("The release is atomic, so it was uninstalled");
        assertThat(stack.live("configmap/shop-settings").isPresent()).isTrue();
        assertThat(stack.live("configmap/wipe").isPresent()).isFalse();
    }
}
