package io.kubessa.sdk;

import static io.kubessa.sdk.Programs.failure;
import static io.kubessa.sdk.Programs.run;
import static io.kubessa.sdk.Programs.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.core.Output;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class WorkloadsTest {
    private static final String POD = "{containers: [{name: app, image: 'shop:1', args: []}]}";

    private final KubessaMocks cluster = new KubessaMocks().source("app", """
            {apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: web}, spec: {template: {spec: POD}}}
            ---
            {apiVersion: apps/v1, kind: Deployment, metadata: {namespace: blog, name: web}, spec: {template: {spec: POD}}}
            ---
            {apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {jobTemplate: {spec: {template: {spec: POD}}}}}
            ---
            {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: ray}, spec: {workers: [{template: {spec: POD}}]}}
            """.replace("POD", POD));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1       | Pod         | spec: POD                                              | [spec]
            v1       | PodTemplate | template: {spec: POD}                                  | [template.spec]
            apps/v1  | DaemonSet   | spec: {template: {spec: {}}}                           | [spec.template.spec]
            apps/v1  | Deployment  | spec: {}                                               | []
            a.io/v1  | Cluster     | spec: {head: {spec: POD}, more: [{template: {spec: POD}}]} | [spec.head.spec, spec.more[0].template.spec]
            a.io/v1  | Prometheus  | spec: POD                                              | []
            a.io/v1  | Policy      | spec: {pattern: {spec: {containers: [{image: '!*:latest'}]}}} | []
            a.io/v1  | Job         | status: {template: {spec: POD}}                        | []
            """)
    void findsThePodSpecsOfAnyKind(String apiVersion, String kind, String body, String paths) {
        var object = yaml("{apiVersion: %s, kind: %s, %s}".formatted(apiVersion, kind, body.replace("POD", POD)));

        assertThat(PodTemplates.specsIn(object)).hasToString(paths);
    }

    @Test
    void oneLambdaChangesEveryPodSpec() {
        deploy(app -> app.transformPodSpecs(
                pod -> pod.getContainers().forEach(it -> it.setImage("mirror/" + it.getImage()))));

        assertThat(cluster.deployed())
                .hasSize(4)
                .allSatisfy(object -> assertThat(Models.tree(object, "").findValue("containers"))
                        .isEqualTo(yaml("[{name: app, image: 'mirror/shop:1', args: []}]")));
    }

    @Test
    void aTransformationByNameChangesOnlyThatObject() {
        deploy(app -> app.transform(
                        Deployment.class, "shop/web", web -> web.getSpec().setReplicas(3))
                .transform("ray.io/v1", "RayCluster", "ray", ray -> ray.set("spec.suspend", true))
                .transform("ray.io/v1", "RayCluster", ray -> ray.set("spec.size", 2)));

        assertThat(cluster.deployed(Deployment.class))
                .extracting(web -> web.getSpec().getReplicas())
                .containsExactly(null, 3);
        assertThat(cluster.deployed("ray.io/v1", "RayCluster").get(0).<Map<String, Object>>get("spec"))
                .containsEntry("suspend", true)
                .containsEntry("size", 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop/wbe | has no Deployment shop/wbe (apps/v1). The nearest are: Deployment shop/web
            web      | has more than one Deployment web
            """)
    void aNameThatIsNotOneObjectDeploysNothing(String name, String message) {
        assertThat(failure(
                        cluster,
                        ctx -> new Directory(
                                "app",
                                DirectoryArgs.builder()
                                        .directory("app")
                                        .transform(
                                                Deployment.class,
                                                name,
                                                web -> web.getSpec().setReplicas(3))
                                        .build())))
                .startsWith("Directory \"app\" " + message);
        assertThat(cluster.deployed()).isEmpty();
    }

    @Test
    void ignoreChangesByKeyFollowsTheItemToItsLastPosition() {
        var object = new RenderedObject(
                (ObjectNode) yaml("{apiVersion: v1, kind: Pod, spec: %s}".formatted(POD)), "app", false);

        object.survives(
                List.of(
                        pod -> pod.ignoreChanges("spec.containers[name=app].image"),
                        pod -> pod.jsonPatch("[{op: add, path: /spec/containers/0, value: {name: first}}]")),
                "app",
                text -> false);

        assertThat(object.options).isEqualTo(yaml("{ignoreChanges: ['spec.containers[1].image']}"));
    }

    @Test
    void podsRestartWhenDataChangesAndOnlyThen() {
        var first = checksumOnPods("fast", "hunter2", "a");

        assertThat(first).matches("[0-9a-f]{32}").isEqualTo(checksumOnPods("fast", "hunter2", "b"));
        assertThat(List.of(first, checksumOnPods("slow", "hunter2", "a"), checksumOnPods("fast", "hunter3", "a")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theChecksumOfSecretDataIsSecretAndDiffersForEachObject() {
        var secret = "{apiVersion: v1, kind: Secret, metadata: {uid: %s}, data: {password: aHVudGVyMg==}}";
        var map = (ObjectNode) yaml("{apiVersion: v1, kind: ConfigMap, metadata: {uid: a}, data: {mode: fast}}");
        var one = Programs.resolved(Checksums.of(yaml(secret.formatted("a"))));

        assertThat(one.secret()).isTrue();
        assertThat(one.value())
                .isNotEqualTo(Programs.resolved(Checksums.of(yaml(secret.formatted("b"))))
                        .value());
        assertThat(Programs.resolved(Checksums.of(map)).secret()).isFalse();
        map.withObjectProperty("data").set("token", EngineValues.secret(yaml("hunter2")));
        assertThat(Programs.resolved(Checksums.of(map)).secret()).isTrue();
    }

    @Test
    void restartOnChangeNeedsPodsAndData() {
        assertThat(failure(
                        cluster,
                        ctx -> Manifest.of(new Service()).restartOnChange(new KubeResource<>("a", new ConfigMap()))))
                .startsWith("Service has no pod template");
        assertThat(failure(cluster, ctx -> new KubeResource<>("a", new Service()).checksum()))
                .startsWith("Only a ConfigMap or a Secret has a checksum");
    }

    private static String checksumOnPods(String mode, String password, String label) {
        var mocks = new KubessaMocks();
        run(mocks, ctx -> {
            var settings = new KubeResource<>(
                    "settings",
                    Manifest.of(new ConfigMap()).set("data.mode", mode).set("metadata.labels.a", label));
            var login = new KubeResource<>(
                    "login", Manifest.of(new Secret()).set("stringData.password", Output.ofSecret(password)));
            new KubeResource<>(
                    "web",
                    Manifest.of(new Deployment())
                            .set("spec.template.spec", yaml(POD))
                            .restartOnChange(settings)
                            .restartOnChange(login));
        });
        return mocks.deployed(Deployment.class)
                .get(0)
                .getSpec()
                .getTemplate()
                .getMetadata()
                .getAnnotations()
                .get("kubessa.io/checksum");
    }

    private void deploy(UnaryOperator<DirectoryArgs.Builder> transformations) {
        run(
                cluster,
                ctx -> new Directory(
                        "app",
                        transformations
                                .apply(DirectoryArgs.builder().directory("app"))
                                .build()));
    }
}
