package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.fixture.Samples.workload;
import static io.kubessa.e2e.helm.Charts.annotated;
import static io.kubessa.e2e.helm.Charts.history;
import static io.kubessa.e2e.helm.Charts.onlyIf;
import static io.kubessa.e2e.helm.Charts.release;
import static io.kubessa.e2e.helm.Charts.template;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.ssa.Holders;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(3)
class ReleaseTest {
    @AutoClose
    private final Stack stack = new Stack();

    private final String in = " " + stack.namespace() + "/";

    @Test
    void everyObjectAndHookIsPreviewedFromTheInstallToTheUninstall() {
        Charts.write(
                stack,
                "shop",
                "{data: {a: default, b: default}, image: 'shop:1', extra: true, size: 1, args: [default]}");
        String widgets = "customresourcedefinition/widgets." + stack.apiGroup();
        stack.write(
                "shop/crds/widgets.yaml",
                "---\n" + widgetDefinition(stack.apiGroup(), "{type: object, properties: {size: {type: integer}}}"));
        template(
                stack,
                "shop",
                "web",
                deployment("web").replace("\"shop:1\"", "'{{ .Values.image }}', args: {{ toJson .Values.args }} "));
        template(stack, "shop", "widget", widget(stack.apiGroup(), "one", "{size: {{ .Values.size }} }"));
        template(stack, "shop", "extra", onlyIf("extra", configMap("extra", "{}")));
        template(stack, "shop", "kept", annotated(configMap("kept", "{}"), "{helm.sh/resource-policy: keep}"));
        template(
                stack,
                "shop",
                "migrate",
                annotated(
                        job("'migrate-{{ .Release.Revision }}'"),
                        "{helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-delete-policy: hook-succeeded}"));
        template(stack, "shop", "farewell", annotated(configMap("farewell", "{}"), "{helm.sh/hook: post-delete}"));
        Declared shop = release(stack).set("values", "{data: {a: given}}");

        assertThat(stack.up().output())
                .contains(
                        "installed as revision 1, with shop 1.0.0",
                        "> pre-install hook Job" + in + "migrate-1",
                        "+ Deployment" + in + "web");
        assertThat(stack.live("deployment/web", "status.readyReplicas")).isEqualTo("2");
        assertThat(stack.live("job/migrate-1").isPresent()).isFalse();
        assertThat(Yaml.at(stack.state("shop"), "outputs.status"))
                .contains("\"revision\":1", "\"status\":\"deployed\"", "\"appVersion\":\"7\"");
        assertThat(Yaml.at(stack.state("shop"), "outputs.resourceNames[\"Deployment.apps/apps/v1\"]"))
                .isEqualTo("[\"web\"]");

        stack.patchAs("autoscaler", "deployment/web", "{spec: {replicas: 3}}");
        stack.write(
                "shop/crds/widgets.yaml",
                "---\n"
                        + widgetDefinition(
                                stack.apiGroup(),
                                "{type: object, properties: {size: {type: integer}, colour: {type: string}}}"));
        template(stack, "shop", "widget", widget(stack.apiGroup(), "one", "{size: {{ .Values.size }}, colour: red}"));
        shop.remove("values")
                .set(
                        "valueYamlFiles",
                        "[{'fn::stringAsset': '{image: \"shop:2\", extra: false, args: [], data: {b: null}}'}]");
        assertThat(stack.up().output())
                .contains(
                        "\"shop:1\" => \"shop:2\"",
                        "data.a: \"given\" => \"default\"",
                        "- ConfigMap" + in + "extra",
                        "migrate-2",
                        "changed by autoscaler");
        assertThat(stack.live("deployment/web", "spec.replicas")).isEqualTo("3");
        assertThat(stack.live("deployment/web", "spec.template.spec.containers[0].args"))
                .isEmpty();
        assertThat(stack.live("configmap/shop-settings", "data")).isEqualTo("{\"a\":\"default\"}");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec.colour"))
                .isEqualTo("red");

        stack.patchAs("kubectl-edit", "widgets." + stack.apiGroup() + "/one", "{spec: {size: 9}}");
        stack.delete("configmap/shop-settings");
        assertThat(stack.up().output())
                .contains("spec.size: 9 => 1 (changed by kubectl-edit)", "no new revision")
                .doesNotContain("pre-upgrade");
        assertThat(history(stack, "shop")).containsExactly("1 superseded", "2 deployed");

        stack.destroy();
        assertThat(List.of("deployment/web", "configmap/shop-settings", "widgets." + stack.apiGroup() + "/one"))
                .noneMatch(object -> stack.live(object).isPresent());
        assertThat(List.of(widgets, "configmap/kept", "configmap/farewell"))
                .allMatch(object -> stack.live(object).isPresent()
                        && Holders.of(stack.live(object)).isEmpty());
        assertThat(history(stack, "shop")).isEmpty();
    }

    @Test
    void whatTheServerWouldRefuseFailsThePreviewAndNothingIsWritten() {
        Charts.write(stack, "shop", "{data: {a: b}, replicas: 1, image: 'task:1', annotations: {}, policy: Never}");
        template(stack, "shop", "web", workload("Deployment", "web", "replicas: {{ .Values.replicas }} "));
        template(
                stack,
                "shop",
                "task",
                annotated(job("task"), "{{ toJson .Values.annotations }} ")
                        .replace("\"task:1\"", "'{{ .Values.image }}'"));
        template(
                stack,
                "shop",
                "hook",
                annotated(job("hook"), "{helm.sh/hook: post-upgrade}").replace("Never", "'{{ .Values.policy }}'"));
        Declared shop = release(stack)
                .set("namespace", stack.namespace() + "-new")
                .set("createNamespace", "true")
                .set("values", "{replicas: -1}");
        assertThat(stack.tryPreview().failed().output())
                .contains("Deployment " + stack.namespace() + "-new/web", "spec.replicas");

        stack.kubectl("create", "configmap", "shop-settings");
        shop.remove("namespace").remove("values").set("skipAwait", "true");
        assertThat(stack.tryPreview().failed().output())
                .contains("ConfigMap" + in + "shop-settings: It already exists", "takeOwnership");
        shop.set("takeOwnership", "true");
        stack.given();

        shop.set("values", "{data: {a: c}, replicas: -1, image: 'task:2', policy: Sometimes}");
        Run refused = stack.upWithoutPreview().failed();
        assertThat(refused.output())
                .contains(
                        "Deployment" + in + "web",
                        "Job" + in + "task: Only a new object",
                        "The hook Job" + in + "hook",
                        "None of its objects was written");
        assertThat(refused.writes()).isEmpty();

        shop.set("values", "{image: 'task:2', annotations: {kubessa.io/allowReplace: 'true'}}");
        assertThat(stack.up().output()).contains("+- Job" + in + "task");
    }

    @Test
    void secretValuesShowNowhereWhateverATemplateMakesOfThem() {
        Charts.write(stack, "shop", "{data: {}}");
        template(stack, "shop", "login", """
                {apiVersion: v1, kind: ConfigMap, metadata: {name: login}, data: {
                 plain: '{{ .Values.password }}', basic: '{{ printf "me:%s" .Values.password | b64enc }}', url: 'db://me:{{ .Values.pin }}@db', note: '{{ .Values.note }}'}}""");
        template(
                stack,
                "shop",
                "token",
                "{apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {token: '{{ randAlphaNum 20 }}'}}");
        template(
                stack,
                "shop",
                "guard",
                "{{ if .Values.refuse }}{{ fail (printf \"%s is too weak\" .Values.password) }}{{ end }}");
        Stream.of("first", "second")
                .forEach(which ->
                        stack.plant(Base64.getEncoder().encodeToString(("me:" + which + "-password").getBytes(UTF_8))));
        stack.plant("me:q7z@");
        Declared shop = release(stack)
                .set(
                        "values",
                        "{password: %s, pin: {'fn::secret': q7z}, note: one}"
                                .formatted(stack.secret("first-password")));
        stack.up();
        String token = stack.plant(stack.live("secret/token", "data.token"));

        stack.patchAs("kubectl-edit", "configmap/login", "{data: {basic: other, url: other}}");
        assertThat(stack.upAsPreviewed().output()).contains("data.basic: [secret] => [secret]");
        assertThat(stack.live("secret/token", "data.token")).isEqualTo(token);

        shop.set("values", "{password: %s, note: two}".formatted(stack.secret("second-password")));
        assertThat(stack.upAsPreviewed().output())
                .contains("data.note: \"one\" => \"two\"", "generated anew: data.token");
        stack.refresh();
        shop.set("values.refuse", "true");
        assertThat(stack.tryPreview().failed().output()).contains("[secret] is too weak");
    }

    @Test
    void aReleaseIsRenamedGetsAnotherNameAndBecomesAChartWithItsObjectsInPlace() {
        Charts.write(stack, "shop", "{data: {a: b}}");
        template(stack, "shop", "data", claim("data"));
        template(stack, "shop", "farewell", annotated(configMap("farewell", "{}"), "{helm.sh/hook: pre-delete}"));
        Declared shop = release(stack);
        stack.given();
        String uid = stack.live("persistentvolumeclaim/data", "metadata.uid");

        stack.rename("shop", "store");
        Stack.Deployed renamed = stack.upAndReport();
        assertThat(renamed.preview().output()).contains("taken over in place");
        assertThat(renamed.up().writes())
                .allMatch(write -> write.request().path().contains("sh.helm.release"));
        assertThat(history(stack, "shop")).containsExactly("1 deployed");

        shop.set("name", "store");
        assertThat(stack.up().changes()).containsExactly("replace store");
        assertThat(history(stack, "shop")).isEmpty();
        assertThat(stack.live("configmap/shop-settings").isPresent()).isFalse();

        stack.remove("store");
        stack.declare("store", Charts.CHART, "{chart: ./shop}");
        stack.up();
        assertThat(history(stack, "store")).isEmpty();
        assertThat(stack.live("persistentvolumeclaim/data", "metadata.uid")).isEqualTo(uid);
        assertThat(stack.live("configmap/store-settings", "metadata.annotations"))
                .isEmpty();
        assertThat(stack.live("configmap/farewell").isPresent()).isFalse();
        stack.destroy();
        assertThat(stack.live("configmap/store-settings").isPresent()).isFalse();
    }

    @Test
    void nothingIsUninstalledForASuccessorThatIsRefusedNorWithAnotherStacksObjects() {
        Charts.write(stack, "shop", "{data: {}, replicas: 0}");
        String space = stack.namespace() + "-owned";
        template(stack, "shop", "web", workload("Deployment", "web", "replicas: {{ .Values.replicas }} "));
        template(stack, "shop", "space", "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(space));
        Declared shop = release(stack).option("deleteBeforeReplace", "true");
        stack.given();

        shop.set("name", "other").set("values", "{replicas: -1}");
        Run refused = stack.upWithoutPreview().failed();
        assertThat(refused.output()).contains("Nothing of it was deleted", "spec.replicas");
        assertThat(refused.writes()).isEmpty();

        try (var other = new Stack()) {
            other.declare("theirs", configMap("theirs", "{}")).set("metadata.namespace", space);
            other.given();
            Run destroy = stack.pulumi("destroy", "--yes", "--skip-preview").failed();
            assertThat(destroy.output()).contains("ConfigMap " + space + "/theirs, held by another stack");
            assertThat(destroy.writes()).isEmpty();
        }
    }
}
