package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.helm.Charts.annotated;
import static io.kubessa.e2e.helm.Charts.template;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Samples;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.support.Digest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Order(3)
class ChartTest {
    @AutoClose
    private final Stack stack = new Stack();

    @ParameterizedTest
    @ValueSource(strings = {"helm", "helm-oldest"})
    void itsObjectsAreChildrenAndItsTemplatesSeeTheCluster(String helm) {
        stack.useHelm(helm);
        Charts.write(stack, "shop", "{data: {a: default, b: default}}");
        stack.write("shop/crds/widgets.yaml", "---\n" + widgetDefinition(stack.apiGroup()));
        template(stack, "shop", "widget", widget(stack.apiGroup(), "one", """
                {found: '{{ (lookup "v1" "ConfigMap" .Release.Namespace "theirs").data.a }}', minor: '{{ .Capabilities.KubeVersion.Minor }}',
                 served: {{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }}, text: '{{ b64enc .Values.text }}', login: 'me:{{ .Values.password }}', stage: before}"""));
        template(stack, "shop", "kept", annotated(configMap("kept", "{}"), "{helm.sh/resource-policy: keep}"));
        template(stack, "shop", "hook", annotated(job("migrate"), "{helm.sh/hook: pre-install}"));
        stack.create(configMap("theirs", "{a: first}"));
        stack.write("values.yaml", "data: {a: from-file, b: null}\ntext: \"a/\\u0085\\x7F\\U0001F600\"\n");
        stack.declare(
                        "my",
                        Charts.CHART,
                        "{chart: ./shop, name: shop, valueYamlFiles: [{'fn::fileAsset': values.yaml}], postRenderer: {command: sed, args: [s/before/after/]}}")
                .set("values.password", stack.secret("chart-password"));

        Run preview = stack.up();
        String in = "create my:" + stack.namespace();
        assertThat(preview.changes())
                .containsExactly(
                        in + "/kept", in + "/one", in + "/shop-settings", "create my:widgets." + stack.apiGroup());
        assertThat(preview.output()).contains("these are left out: Job migrate");
        assertThat(stack.state("my:" + stack.namespace() + "/kept").text("urn"))
                .contains("kubernetes:helm.sh/v4:Chart$kubernetes:core/v1:ConfigMap");
        assertThat(stack.live("configmap/shop-settings", "data")).isEqualTo("{\"a\":\"from-file\"}");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one").get("spec"))
                .isEqualTo(Yaml.parse(
                        "{found: first, minor: '%d', served: true, text: '%s', login: 'me:chart-password', stage: after}"
                                .formatted(
                                        ControlPlane.minorVersion(),
                                        Base64.getEncoder().encodeToString("a/\u0085\u007F😀".getBytes(UTF_8)))));

        stack.patchAs("tests", "configmap/theirs", "{data: {a: second}}");
        assertThat(stack.preview().diff("my:" + stack.namespace() + "/one")).containsOnlyKeys("spec.found");
        stack.destroy();
        assertThat(stack.live("configmap/kept").isPresent()).isTrue();
    }

    @Test
    void generatedValuesStayUntilTheValuesChangeAndMatchAfterARunThatStopped() {
        Charts.write(stack, "shop", "{data: {}}");
        template(stack, "shop", "pair", """
                {{ $password := randAlphaNum 20 }}
                {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: '{{ $password }}'}}
                ---
                # Its user
                {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: user, annotations: {sum: '{{ sha256sum $password }}', at: '{{ now | unixEpoch }}'}}}""");
        Declared shop = stack.declare("shop", Charts.CHART, "{chart: ./shop}");
        stack.proxy()
                .misbehave(request -> request.isWrite() && request.path().endsWith("/login")
                        ? new ApiProxy.Refuse(400, "not now", Map.of())
                        : new ApiProxy.Pass());
        stack.upWithoutPreview().failed();
        String sum = stack.live("role/user", "metadata.annotations.sum");

        stack.proxy().behave();
        assertThat(stack.up().changes())
                .contains("create shop:" + stack.namespace() + "/login")
                .noneMatch(change -> change.endsWith("/user"));
        String first = password();
        assertThat(stack.live("role/user", "metadata.annotations.sum"))
                .isEqualTo(sum)
                .isEqualTo(Digest.of(first, 64));

        shop.set("values.other", "changed");
        stack.up();
        assertThat(password()).isNotEqualTo(first);
        assertThat(stack.live("role/user", "metadata.annotations.sum")).isEqualTo(Digest.of(password(), 64));

        String second = password();
        shop.set("name", "shop");
        stack.rename("shop", "store");
        stack.given();
        assertThat(password()).isEqualTo(second);
    }

    @Test
    void aSecretStaysOneWhereTheChartRefusesItsStandIn() {
        Charts.write(stack, "shop", "{data: {}}");
        stack.write("shop/values.schema.json", "{\"properties\": {\"policy\": {\"enum\": [\"Always\"]}}}");
        template(
                stack,
                "shop",
                "login",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: login}, data: {open: visible, basic: '{{ printf \"me:%s\" .Values.password | b64enc }}'}}");
        stack.write(
                "shop/crds/old.yaml",
                "# Helm 2\n"
                        + Charts.annotated(Samples.widgetDefinition(stack.apiGroup()), "{helm.sh/hook: crd-install}"));
        stack.plant(Base64.getEncoder().encodeToString("me:the-password".getBytes(StandardCharsets.UTF_8)));
        Declared shop = stack.declare(
                "shop",
                Charts.CHART,
                "{chart: ./shop, values: {policy: {'fn::secret': Always}, password: %s}}"
                        .formatted(stack.secret("the-password")));
        assertThat(stack.preview().output()).contains("visible", "widgets." + stack.apiGroup());

        stack.write("shop/values.schema.json", "{\"properties\": {\"password\": {\"pattern\": \"^t\"}}}");
        shop.set("skipCrds", "true");
        assertThat(stack.up().output()).doesNotContain("visible", "widgets.");
    }

    @Test
    void theCommandAndKustomizeRenderAChartWithoutACluster() {
        Charts.write(stack, "charts/shop", "{data: {a: default}}");
        stack.write("charts/shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
        stack.write("mine.yaml", "data: {a: mine}");
        stack.write(
                "kustomization.yaml",
                "namePrefix: p-\nhelmCharts: [{name: shop, releaseName: k, valuesFile: mine.yaml}]");
        assertThat(render("--chart=charts/shop", "--name=web", "-n", "shop", "-f", "mine.yaml")
                        .succeeded()
                        .stdout())
                .contains("name: web-settings", "namespace: shop", "a: mine");
        assertThat(render(".").succeeded().stdout()).contains("name: p-k-settings", "a: mine");
        assertThat(render("--chart=./missing").failed().stderr()).contains("There is no chart \"./missing\"");
        template(stack, "charts/shop", "broken", "{{ .Values.no.such }}");
        assertThat(render("--chart=charts/shop").failed().stderr()).contains("shop/templates/broken.yaml:2");
        stack.env("PATH", Toolchain.folder("pulumi").toString());
        assertThat(render("--chart=charts/shop").failed().stderr()).contains("Install Helm 3.14 or later");
    }

    private Command render(String... arguments) {
        return Command.run(
                stack.kubessaProcess(
                        Stream.concat(Stream.of("render"), Stream.of(arguments)).toList()),
                "");
    }

    private String password() {
        return stack.plant(new String(Base64.getDecoder().decode(stack.live("secret/login", "data.password")), UTF_8));
    }
}
