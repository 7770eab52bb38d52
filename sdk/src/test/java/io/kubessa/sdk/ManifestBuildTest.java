package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.failure;
import static io.kubessa.sdk.Programs.run;
import static io.kubessa.sdk.Programs.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.pulumi.core.Output;
import com.pulumi.core.internal.Internal;
import com.pulumi.resources.Resource;
import com.pulumi.test.PulumiTest;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kubessa.common.FieldPath;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ManifestBuildTest {
    private static final String REAL = "postgres://shop:hunter2@db.internal:5432/orders";

    private final KubessaMocks cluster = new KubessaMocks();

    static Stream<Arguments> computations() {
        return Stream.of(
                computation("as it is", text -> text),
                computation("joined", text -> "url=" + text + ";"),
                computation("first letter", text -> text.substring(0, 1)),
                computation("cut", text -> text.substring(3, 20)),
                computation("last letter", text -> text.substring(text.length() - 1)),
                computation(
                        "hashed",
                        text -> Hashing.sha256()
                                .hashString(text, UTF_8)
                                .toString()
                                .substring(0, 6)),
                computation("encoded", text -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8))),
                computation("length", text -> "" + text.length()),
                computation("digits", text -> text.replaceAll("\\D", "")),
                computation("scheme", text -> text.substring(0, text.indexOf(':'))),
                computation("password", text -> URI.create(text).getUserInfo().split(":")[1]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("computations")
    void whatIsComputedFromAnOutputHasItsMarkAndNothingElseDoes(String name, UnaryOperator<String> compute) {
        Function<Output<String>, JsonNode> data = output -> sent(Manifest.build(refs -> new ConfigMapBuilder()
                        .addToData("computed", compute.apply(refs.of(output)))
                        .addToData("known", refs.of(Output.of("plain")))
                        .addToData("fixed", "text")
                        .build()))
                .get("data");
        var rest = (ObjectNode) yaml("{known: plain, fixed: text}");
        var real = JsonTrees.NODES.stringNode(compute.apply(REAL));

        assertThat(data.apply(Output.of(REAL))).isEqualTo(rest.deepCopy().set("computed", real));
        assertThat(data.apply(Output.ofSecret(REAL)))
                .isEqualTo(rest.deepCopy().set("computed", EngineValues.secret(real)));
        assertThat(data.apply(PulumiInternals.unknown()))
                .isEqualTo(rest.deepCopy().put("computed", PulumiInternals.UNKNOWN));
    }

    @Test
    void secretsAndUnknownsOfEveryTypeKeepToTheirPlaces() {
        var object = sent(Manifest.build(refs -> new DeploymentBuilder()
                .withNewMetadata()
                .withName("web")
                .withLabels(refs.ofMap(PulumiInternals.unknown()))
                .endMetadata()
                .withNewSpec()
                .withReplicas(refs.ofInt(PulumiInternals.unknown()))
                .withPaused(refs.ofBoolean(PulumiInternals.unknown()))
                .withMinReadySeconds(Integer.parseInt(refs.of(Output.of("5"))))
                .withNewTemplate()
                .withNewSpec()
                .withActiveDeadlineSeconds(refs.ofLong(Output.ofSecret(60L)))
                .addNewContainer()
                .withName("app")
                .withImage(refs.of(PulumiInternals.unknown()) + refs.of(Output.ofSecret("tag")))
                .withArgs(refs.ofList(Output.ofSecret(List.of("a"))))
                .withCommand("run", refs.of(Output.ofSecret("token")))
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build()));

        assertThat(object).isEqualTo(marked("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web, labels: UNKNOWN}
                spec:
                  replicas: UNKNOWN
                  paused: UNKNOWN
                  minReadySeconds: 5
                  template:
                    spec:
                      activeDeadlineSeconds: {SECRET, value: 60}
                      containers:
                        - {name: app, image: UNKNOWN, args: {SECRET, value: [a]}, command: [run, {SECRET, value: token}]}
                """));
    }

    @Test
    void aSecretKeyOrASecretChoiceHidesItsWholeContainer() {
        var object = sent(Manifest.build(refs -> {
            var map = new ConfigMapBuilder().addToData(refs.of(Output.ofSecret("user")), "admin");
            return map.withImmutable(refs.of(Output.ofSecret("on")).equals("on") ? true : null)
                    .build();
        }));

        assertThat(object)
                .isEqualTo(
                        marked(
                                "{apiVersion: v1, kind: ConfigMap, data: {SECRET, value: {user: admin}}, immutable: {SECRET, value: true}}"));
    }

    @Test
    void anOutputThatOnlyTheRealValueLeadsToIsReadToo() {
        var object = sent(Manifest.build(refs -> new ConfigMapBuilder()
                .addToData(
                        "a",
                        refs.of(Output.of("left")).equals("left")
                                ? refs.of(Output.ofSecret("x"))
                                : refs.of(Output.of("y")))
                .build()));

        assertThat(object.get("data")).isEqualTo(marked("{a: {SECRET, value: x}}"));
    }

    @Test
    void aResourceGetsRealValuesItsDependenciesAndItsEdits() {
        var result = run(cluster, ctx -> {
            var shop = new KubeResource<>("shop", new Namespace());
            var manifest = Manifest.build(refs -> new ServiceAccountBuilder()
                            .withNewMetadata()
                            .withNamespace(refs.of(shop.name()))
                            .withName(refs.of(shop.name()) + "-robot")
                            .endMetadata()
                            .build())
                    .set("automountServiceAccountToken", false);
            var robot = new KubeResource<>("robot", manifest);
            new ConfigGroup(
                    "plain",
                    ConfigGroupArgs.builder()
                            .objs(manifest.set("metadata.name", "grouped"))
                            .build());
            new ConfigGroup(
                    "changed",
                    ConfigGroupArgs.builder()
                            .objs(manifest)
                            .transform(
                                    ServiceAccount.class,
                                    it -> it.getMetadata()
                                            .setName(it.getMetadata().getName() + "-too"))
                            .build());
            ctx.export("name", robot.name());
            ctx.export("metadata", Programs.inputsOf(manifest).metadata.applyValue(unused -> ""));
        });

        assertThat(cluster.deployed(ServiceAccount.class))
                .extracting(it -> it.getMetadata().getNamespace() + "/"
                        + it.getMetadata().getName() + " " + it.getAutomountServiceAccountToken())
                .containsExactly("shop/grouped false", "shop/grouped-too false", "shop/shop-robot false");
        assertThat(Programs.value(result, "name")).isEqualTo("shop-robot");
        assertThat(Internal.of(result.outputs().get("metadata")).getResources().join())
                .extracting(Resource::pulumiResourceName)
                .containsExactly("shop");
    }

    @Test
    void aLambdaThatThrowsRegistersNothingAndQuotesNoSecret() {
        assertThat(failure(
                        cluster,
                        ctx -> new KubeResource<>(
                                "port",
                                Manifest.build(refs -> new ConfigMapBuilder()
                                        .addToData("port", "" + Integer.parseInt(refs.of(Output.ofSecret("hunter2"))))
                                        .build()))))
                .startsWith("The lambda of Manifest.build threw java.lang.NumberFormatException")
                .contains("\"port\"")
                .doesNotContain("hunter2");
        assertThat(failure(
                        cluster,
                        ctx -> Manifest.build(refs -> new ConfigMapBuilder()
                                .addToData(
                                        "id",
                                        UUID.fromString(refs.of(Output.of(
                                                        UUID.randomUUID().toString())))
                                                .toString())
                                .build())))
                .contains("stand-ins", "belongs in the Output's applyValue", "IllegalArgumentException");
        assertThat(failure(
                        cluster,
                        ctx -> new KubeResource<>(
                                "either",
                                Manifest.<HasMetadata>build(
                                        refs -> refs.ofBoolean(Output.of(false)) ? new Secret() : new ConfigMap()))))
                .contains("must not depend on an Output");
        assertThat(cluster.deployed()).isEmpty();
    }

    private static Arguments computation(String name, UnaryOperator<String> compute) {
        return Arguments.of(name, compute);
    }

    private static JsonNode sent(Manifest<?> manifest) {
        var site = CallSite.here("test");
        return PulumiTest.extractValue(
                manifest.object(site).apply(object -> EngineValues.settle(object, FieldPath.ROOT, "test", site)));
    }

    private static JsonNode marked(String text) {
        return yaml(text.replace("UNKNOWN", PulumiInternals.UNKNOWN)
                .replace(
                        "SECRET",
                        "'%s': '%s'".formatted(PulumiInternals.SIGNATURE_KEY, PulumiInternals.SECRET_SIGNATURE)));
    }
}
