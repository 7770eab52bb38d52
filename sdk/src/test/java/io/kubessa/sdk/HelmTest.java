package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.pulumi.asset.FileAsset;
import com.pulumi.core.Output;
import com.pulumi.resources.ResourceArgs;
import com.pulumi.test.Mocks;
import com.pulumi.test.Mocks.ResourceResult;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.common.SdkContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class HelmTest {
    private static final String SHOP = """
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {}}
            """;

    record Login(@JsonProperty("user-name") String user, Output<String> password, String role) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Image(String repository, String tag) {}

    static Stream<Arguments> values() {
        var requests = new ResourceRequirementsBuilder()
                .addToRequests("cpu", new Quantity("1"))
                .build();
        var login = new Login("me", Output.ofSecret("p"), null);
        return Stream.of(
                row("{user-name: me, password: {SECRET: p}, role: null}", args -> args.values(login)),
                row(
                        "{db: [{user-name: me, password: {SECRET: p}, role: null}]}",
                        args -> args.value("db", Output.of(List.of(login)))),
                row("{tag: '2'}", args -> args.values(new Image(null, "2"))),
                row("{resources: {requests: {cpu: '1'}}}", args -> args.value("resources", requests)),
                row(
                        "{a: null, b: [], c: [null], d: null, __e: {}}",
                        args -> args.value("a", null)
                                .value("b", List.of())
                                .value("c", Arrays.asList((Object) null))
                                .value("d", Output.ofNullable(null))
                                .value("__e", Map.of())),
                row(
                        "{a: {b: 1, c: 3}, l: [2]}",
                        args -> args.values(Map.of("a", Map.of("b", 1, "c", 2), "l", List.of(0, 1)))
                                .value("a.c", 3)
                                .value("l", List.of(2))),
                row("{a: {b: 1, c: 2}}", args -> args.value("a.b", 1).values(Output.of(Map.of("a", Map.of("c", 2))))),
                row(
                        "{a: {b: {SECRET: 1}, c: 2}}",
                        args -> args.values(Output.ofSecret(Map.of("a", Map.of("b", 1))))
                                .value("a.c", 2)),
                row(
                        "{a: {b: 1, c: {SECRET: 2}}}",
                        args -> args.value("a.b", 1).value("a", Output.ofSecret(Map.of("c", 2)))),
                row(
                        "{a: UNKNOWN, b: 1}",
                        args -> args.value("a", PulumiInternals.unknown())
                                .value("a.c", 2)
                                .value("b", 1)),
                row("UNKNOWN", args -> args.value("b", 1).values(PulumiInternals.unknown())),
                row("{'a.b': {c: 1}}", args -> args.value("[\"a.b\"].c", 1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("values")
    void valuesKeepTheirNullsAndMarks(String expected, UnaryOperator<ReleaseArgs.Builder> given) {
        var settings = given.apply(release()).build().settings;

        var values = Programs.resolved(ChartValues.settle(settings.values(), "shop", CallSite.here("")))
                .value();

        assertThat(values).isEqualTo(marked(expected));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                row("A Release needs a chart", args -> ReleaseArgs.builder()),
                row("use valuesYaml or valuesFile", args -> args.values("values.yaml")),
                row("absent.yaml", args -> args.valuesFile("absent.yaml")),
                row("values must be a map", args -> args.valuesYaml("[a]")),
                row("give the whole list", args -> args.value("hosts[0]", "a")),
                row("values.big", args -> args.value("big", Long.MAX_VALUE)),
                row("longer than zero", args -> args.timeout(Duration.ZERO)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeIsExplained(String says, UnaryOperator<ReleaseArgs.Builder> given) {
        assertThat(Programs.failure(
                        new KubessaMocks(),
                        ctx -> new Release("shop", given.apply(release()).build())))
                .contains(says);
    }

    @Test
    void theMocksServeAChartWithItsTransformationsAndLookUps() {
        var mocks = new KubessaMocks()
                .source("./shop", SHOP)
                .onDeploy(Service.class, service -> service.getSpec().setClusterIP("10.0.0.7"));

        var result = Programs.run(mocks, ctx -> {
            var chart = new Chart(
                    "shop",
                    ChartArgs.builder()
                            .chart("./shop")
                            .namespace("store")
                            .value("tier", "gold")
                            .transform(
                                    Deployment.class,
                                    "web",
                                    web -> web.getSpec().setReplicas(3))
                            .build());
            ctx.export(
                    "address",
                    chart.get(Service.class, "store", "web")
                            .live()
                            .applyValue(web -> web.getSpec().getClusterIP()));
        });

        assertThat(Programs.value(result, "address")).isEqualTo("10.0.0.7");
        assertThat(mocks.deployed(Deployment.class).get(0).getSpec().getReplicas())
                .isEqualTo(3);
        assertThat(mocks.values("shop")).isEqualTo(Map.of("tier", "gold"));
        assertThatThrownBy(() -> mocks.values("shoop")).hasMessageContaining("only [shop]");
    }

    @Test
    void theMocksServeAReleaseWithItsValuesAndObjects(@TempDir Path folder) throws IOException {
        var file = Files.writeString(folder.resolve("values.yaml"), "{a: {b: 1, c: 1}, d: 1}");
        var motd = Files.writeString(folder.resolve("motd"), "Hello");
        var mocks = new KubessaMocks().source("./shop", SHOP);

        var result = Programs.run(mocks, ctx -> {
            var shop = new Release(
                    "shop",
                    release()
                            .namespace("store")
                            .version("1.2.0")
                            .value("d", null)
                            .value("motd", new FileAsset(motd.toString()))
                            .valuesFile(file.toString())
                            .valuesYaml(Output.ofSecret("a: {c: 2}"))
                            .build());
            new Release("other", ReleaseArgs.builder().chart("not-supplied").build());
            ctx.export("status", shop.status().applyValue(Object::toString));
            ctx.export("names", shop.resourceNames());
        });

        assertThat(Models.tree(mocks.values("shop"), "")).isEqualTo(yaml("{a: {b: 1, c: 2}, d: null, motd: Hello}"));
        assertThat(Programs.value(result, "status"))
                .isEqualTo(new Release.Status("shop", "store", 1, "deployed", "shop", "1.2.0", "").toString());
        assertThat(Programs.value(result, "names"))
                .isEqualTo(Map.of("Deployment.apps/apps/v1", List.of("web"), "Service/v1", List.of("web")));
        assertThat(mocks.deployed())
                .extracting(object -> object.getMetadata().getNamespace())
                .containsExactly("store", "store");
    }

    @Test
    void whatATemplateMadeOfASecretStaysSecretThroughTheTransformations() {
        var object =
                "{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}, spec: {url: 'db://me:hunter2', items: [{pin: 7}], size: 7}}";
        var sent = new AtomicReference<JsonNode>();
        var plugin = new Mocks() {
            @Override
            public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
                MonitorFilter.inputsBeingSent()
                        .filter(inputs -> inputs.has("rendered"))
                        .ifPresent(sent::set);
                return new KubessaMocks().newResourceAsync(args);
            }

            @Override
            public CompletableFuture<Map<String, Object>> callAsync(CallArgs args) {
                var secrets = List.of(List.of("spec", "url"), List.of("spec", "items", 0, "pin"));
                return CompletableFuture.completedFuture(
                        args.token.equals(SdkContract.RENDER)
                                ? Map.of(
                                        "objects",
                                        List.of(Map.of(
                                                "json",
                                                JsonTrees.text(yaml(object)),
                                                "origin",
                                                "w.yaml",
                                                "secrets",
                                                secrets)))
                                : Map.of());
            }
        };

        Programs.run(
                plugin,
                ctx -> new Chart(
                        "shop",
                        ChartArgs.builder()
                                .chart("./shop")
                                .transform(widget -> {
                                    var url =
                                            widget.get("spec.url", String.class).orElseThrow();
                                    widget.set("spec.url", url.toUpperCase(Locale.ROOT))
                                            .set("spec.copy", "at " + url)
                                            .jsonPatch("[{op: add, path: /spec/items/0, value: {}}]");
                                })
                                .build()));

        var entry = sent.get().path("rendered").path(0);
        assertThat(yaml(entry.path("json").asString()).path("spec"))
                .isEqualTo(yaml("{url: null, items: [{}, {pin: null}], size: 7, copy: null}"));
        assertThat(entry.path("values").valueStream().map(value -> value.path("value")))
                .containsExactly(
                        marked("{SECRET: 'DB://ME:HUNTER2'}"),
                        marked("{SECRET: 7}"),
                        marked("{SECRET: 'at db://me:hunter2'}"));
    }

    @Test
    void aChartWithAnUnknownValueIsNotRenderedInAPreview() {
        var mocks = new KubessaMocks().source("./shop", SHOP);

        Programs.preview(
                mocks,
                ctx -> new Chart(
                        "shop",
                        ChartArgs.builder()
                                .chart("./shop")
                                .value("a.b", PulumiInternals.unknown())
                                .transform(object -> {
                                    throw new AssertionError("It was rendered");
                                })
                                .build()));

        assertThat(mocks.deployed()).isEmpty();
    }

    private static ReleaseArgs.Builder release() {
        return ReleaseArgs.builder().chart("./shop");
    }

    private static Arguments row(String text, UnaryOperator<ReleaseArgs.Builder> given) {
        return Arguments.of(text, given);
    }

    private static JsonNode marked(String text) {
        return yaml("it: "
                        + text.replace(
                                        "SECRET",
                                        "'%s': '%s', value"
                                                .formatted(
                                                        PulumiInternals.SIGNATURE_KEY,
                                                        PulumiInternals.SECRET_SIGNATURE))
                                .replace("UNKNOWN", PulumiInternals.UNKNOWN))
                .get("it");
    }
}
