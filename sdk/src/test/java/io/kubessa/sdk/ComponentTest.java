package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.failure;
import static io.kubessa.sdk.Programs.resolved;
import static io.kubessa.sdk.Programs.run;
import static io.kubessa.sdk.Programs.value;
import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import com.pulumi.test.EmptyMocks;
import com.pulumi.test.Mocks;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.common.SdkContract;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ComponentTest {
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, labels: {}, creationTimestamp: null}
            spec:
              replicas: 1
              fromTheFuture: {__a: null}
              template:
                spec:
                  containers:
                  - {name: web, image: "web:1", args: [], resources: {limits: {cpu: 1}}}
            """;
    private static final String OTHERS = """
            {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: frontend, namespace: shop}, spec: {type: NodePort}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: frontend, namespace: blog}}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}
            """;

    private final KubessaMocks cluster =
            new KubessaMocks().source("web.yaml", DEPLOYMENT).source("app", DEPLOYMENT + "---\n" + OTHERS);

    private static DirectoryArgs.Builder app() {
        return DirectoryArgs.builder().directory("app");
    }

    /** The input that the plugin gets, with its marks. */
    private PulumiInternals.Resolved<JsonNode> rendered(Mocks mocks, Supplier<ConfigGroupArgs.Builder> args) {
        var result = Programs.preview(
                mocks,
                ctx -> ctx.export(
                        "rendered",
                        new GroupInputs(
                                        SdkContract.CONFIG_GROUP,
                                        "app",
                                        args.get().build(),
                                        null)
                                .rendered.applyValue(Object::toString)));
        return resolved(result.output("rendered", String.class).applyValue(JsonTrees::parse));
    }

    @Test
    void withoutTransformationsSendsTheOfficialInputsAlone() {
        var engine = new RecordingMocks(cluster);
        run(
                engine,
                ctx -> new Directory(
                        "app",
                        app().namespace("shop")
                                .resourcePrefix("")
                                .skipAwait(true)
                                .build()));

        assertThat(engine.resource("app").inputs)
                .isEqualTo(Map.of("directory", "app", "namespace", "shop", "resourcePrefix", "", "skipAwait", true));
        assertThat(engine.invokes).extracting(invoke -> invoke.token).containsExactly(SdkContract.INFO);
    }

    @Test
    void aTypedTransformationChangesNothingElse() {
        var entries = rendered(
                cluster,
                () -> ConfigGroupArgs.builder()
                        .files("web.yaml")
                        .transform(
                                Deployment.class,
                                web -> web.getSpec()
                                        .getTemplate()
                                        .getSpec()
                                        .getContainers()
                                        .get(0)
                                        .setImage("web:2")));

        assertThat(JsonTrees.parse(entries.value().at("/0/json").stringValue()))
                .isEqualTo(yaml(DEPLOYMENT.replace("web:1", "web:2")));
    }

    @Test
    void outputsAndOptionsTravelBesideTheText() {
        var entry = rendered(
                        cluster,
                        () -> ConfigGroupArgs.builder()
                                .files("web.yaml")
                                .transform(
                                        Deployment.class,
                                        (web, object) -> object.set(
                                                        "spec.template.spec.containers[0].args[0]",
                                                        Output.ofSecret("hunter2"))
                                                .ignoreChanges("spec.replicas")
                                                .protect(true)
                                                .retainOnDelete(false))
                                .transform(
                                        Deployment.class,
                                        web -> web.getSpec()
                                                .getTemplate()
                                                .getSpec()
                                                .getContainers()
                                                .get(0)
                                                .getArgs()
                                                .add(0, "--password")))
                .value()
                .get(0);

        assertThat(entry.get("json").stringValue())
                .contains("\"args\":[\"--password\",null]")
                .doesNotContain("hunter2");
        assertThat(SdkContract.readPath(JsonTrees.toCommon(entry.at("/values/0/path"))))
                .hasToString("spec.template.spec.containers[0].args[1]");
        assertThat(entry.at("/values/0/value")).isEqualTo(EngineValues.secret(yaml("hunter2")));
        assertThat(entry.get("options"))
                .isEqualTo(yaml("{ignoreChanges: [spec.replicas], protect: true, retainOnDelete: false}"));
    }

    @Test
    void whatALambdaCopiesOutOfASecretStaysSecretEvenIfTheSecretIsDropped() {
        var copied = new AtomicReference<String>();
        cluster.source("copy.yaml", """
                {apiVersion: v1, kind: Secret, metadata: {name: db}, data: {user: c2hvcA==}, stringData: {url: "db://me:hunter2222@host"}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {own: shop-front}}
                """);
        var entry = rendered(
                        cluster,
                        () -> ConfigGroupArgs.builder()
                                .files("copy.yaml")
                                .transform(Secret.class, (secret, object) -> {
                                    copied.set(secret.getStringData().get("url"));
                                    object.drop();
                                })
                                .transform(ConfigMap.class, (map, object) -> {
                                    map.getData().put("whole", copied.get());
                                    object.set("data.inside", "--url=" + copied.get())
                                            .set("data.piece", copied.get().substring(8, 18))
                                            .set("data.decoded", "shop")
                                            .set("data.later", Output.of(copied.get()))
                                            .set("data.other", "unrelated")
                                            .set("metadata.namespace", "shop");
                                }))
                .value()
                .get(0);

        assertThat(entry.get("json").stringValue())
                .contains("shop-front", "unrelated", "\"namespace\":\"shop\"")
                .doesNotContain("hunter2");
        assertThat(entry.get("values"))
                .allMatch(placed -> EngineValues.isSecret(placed.get("value")))
                .extracting(placed -> placed.at("/path/1").stringValue())
                .containsExactlyInAnyOrder("whole", "inside", "piece", "decoded", "later");
    }

    @Test
    void aRenderedSecretsDataTravelsBackAsSecretsAndArrivesWhole() {
        var entries = rendered(
                        cluster, () -> ConfigGroupArgs.builder().files("app").transform(RenderedObject::skipAwait))
                .value();
        assertThat(entries).noneMatch(entry -> entry.get("json").stringValue().contains("hunter2"));

        run(
                cluster,
                ctx -> new Directory(
                        "app", app().transform(RenderedObject::skipAwait).build()));
        assertThat(cluster.deployed(Secret.class))
                .isNotEmpty()
                .allMatch(secret -> secret.getStringData().equals(Map.of("password", "hunter2")));
    }

    @Test
    void secretYamlStaysSecretAndWhatLiesAtASecretAddressIsNot() {
        var entries = rendered(
                        cluster,
                        () -> ConfigGroupArgs.builder()
                                .files(Output.ofSecret(List.of("web.yaml")))
                                .yaml(Output.ofSecret("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"))
                                .transform(RenderedObject::skipAwait))
                .value();

        assertThat(entries)
                .extracting(entry -> entry.has(PulumiInternals.SIGNATURE_KEY))
                .containsExactly(false, true);
    }

    @Test
    void whatCannotBeRenderedYetIsUnknownRatherThanEmpty() {
        assertThat(rendered(
                                cluster,
                                () -> ConfigGroupArgs.builder()
                                        .yaml(PulumiInternals.unknown())
                                        .transform(RenderedObject::skipAwait))
                        .known())
                .isFalse();
        assertThat(rendered(
                                new EmptyMocks(),
                                () -> ConfigGroupArgs.builder()
                                        .files("web.yaml")
                                        .transform(RenderedObject::skipAwait))
                        .known())
                .isFalse();
        assertThat(failure(
                        new EmptyMocks(),
                        ctx -> new Directory(
                                "app",
                                app().transform(RenderedObject::skipAwait).build())))
                .isEqualTo("Directory \"app\": the provider rendered nothing. In a unit test, use KubessaMocks.");
    }

    @Test
    void aDroppedObjectIsNeitherSeenAgainNorDeployed() {
        run(
                cluster,
                ctx -> new Directory(
                        "app",
                        app().transform(object -> {
                                    if (object.get("spec.type", String.class)
                                            .filter("NodePort"::equals)
                                            .isPresent()) {
                                        object.drop();
                                    }
                                })
                                .transform(
                                        Service.class,
                                        service -> assertThat(service.getSpec()).isNull())
                                .build()));

        assertThat(cluster.deployed(Service.class))
                .extracting(service -> service.getMetadata().getNamespace())
                .containsExactly("blog");
    }

    @Test
    void rendersOnlyAfterItsDependencies() {
        var written = new CompletableFuture<List<Resource>>();
        var engine = new RecordingMocks(cluster);
        var renderedEarly = new AtomicBoolean();

        run(engine, ctx -> {
            var options = ComponentResourceOptions.builder()
                    .dependsOn(Output.of(written))
                    .build();
            new Directory("app", app().transform(RenderedObject::skipAwait).build(), options);
            renderedEarly.set(engine.invokes.stream().anyMatch(invoke -> invoke.token.equals(SdkContract.RENDER)));
            written.complete(List.of());
        });

        assertThat(renderedEarly).isFalse();
        assertThat(cluster.deployed(Deployment.class)).hasSize(1);
    }

    @Test
    void aFailingTransformationNamesTheObjectButNoSecretValue() {
        assertThat(failure(
                        cluster,
                        ctx -> new Directory(
                                "app",
                                app().transform(
                                                Secret.class,
                                                secret -> Integer.parseInt(
                                                        secret.getStringData().get("password")))
                                        .build())))
                .startsWith(
                        "Directory \"app\": the transformation of Secret db from app threw java.lang.NumberFormatException")
                .doesNotContain("hunter2");
        assertThat(failure(
                        cluster,
                        ctx -> new Directory(
                                "app",
                                app().transform(
                                                Deployment.class,
                                                web -> web.getSpec()
                                                        .getTemplate()
                                                        .getSpec()
                                                        .setActiveDeadlineSeconds(Long.MAX_VALUE))
                                        .build())))
                .contains("spec.template.spec.activeDeadlineSeconds is a number that Pulumi cannot carry");
        assertThat(failure(
                        cluster.source("app", DEPLOYMENT.replace("replicas: 1", "replicas: many")),
                        ctx -> new Directory(
                                "app",
                                app().transform(Deployment.class, web -> web.setStatus(null))
                                        .build())))
                .contains("Deployment web: spec.replicas does not fit the class");
    }

    @Test
    void looksUpChildren() {
        var result = run(cluster, ctx -> {
            var app = new Directory("app", app().namespace("shop").build());
            var frontend = app.get(Service.class, "shop", "frontend");
            ctx.export("type", frontend.live().applyValue(live -> live.getSpec().getType()));
            ctx.export("cluster-scoped", app.get(Namespace.class, "shop").id());
            ctx.export(
                    "defaulted", app.get("apps/v1", "Deployment", "shop", "web").namespace());
        });

        assertThat(value(result, "type")).isEqualTo("NodePort");
        assertThat(value(result, "cluster-scoped")).isEqualTo("shop");
        assertThat(value(result, "defaulted")).isEqualTo("shop");
    }

    @Test
    void aMissListsTheNearestNames() {
        assertThat(failure(cluster, ctx -> new Directory("app", app().build()).get(Service.class, "shop", "fronted")))
                .startsWith("Directory \"app\" has no Service shop/fronted (v1). "
                        + "The nearest are: Service shop/frontend (v1), Service blog/frontend (v1), ");
        assertThat(failure(cluster, ctx -> new Directory("app", app().build()).get(Service.class, "frontend")))
                .contains("more than one Service frontend", "Give the namespace");
    }

    @Test
    void saysWhatIsMissing() {
        assertThat(failure(cluster, ctx -> DirectoryArgs.builder().build())).contains("needs a directory");
        assertThat(failure(
                        cluster,
                        ctx -> new ConfigFile(
                                "db", ConfigFileArgs.builder().file("db.yaml").build())))
                .contains("no objects for \"db.yaml\", only for [app, web.yaml]");
    }
}
