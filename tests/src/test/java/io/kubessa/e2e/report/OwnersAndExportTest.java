package io.kubessa.e2e.report;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static io.kubessa.e2e.fixture.Samples.workload;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.YamlText;
import io.kubessa.e2e.fixture.Command;
import io.kubessa.e2e.fixture.Reported;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Yaml;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OwnersAndExportTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void ownersNamesEachFieldsManagerAndTheStacksThatHoldTheObject() {
        stack.declare("web", deployment("web"));
        stack.declare(
                "login",
                "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: %s}}"
                        .formatted(stack.secret("the-password")));
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("set", "env", "deployment/web", "DEBUG=true");
        String ours = "pulumi-kubernetes/app/" + stack.stackName();

        assertThat(stack.kubessa("owners", "deploy/web", "-n", stack.namespace())
                        .succeeded()
                        .stdout())
                .startsWith(
                        "Deployment " + stack.namespace() + "/web, held by the stack app/" + stack.stackName() + "\n")
                .containsPattern("(?m)^kubectl through /scale .* replicas: 5$")
                .containsPattern("(?m)^kubectl-set +20\\S+Z +- name: DEBUG$")
                .containsPattern("(?m)^" + ours + " +20\\S+Z +image: shop:1$")
                .containsPattern("(?m)^ +dnsPolicy: ClusterFirst$");
        assertThat(stack.kubessa("owners", "secret", "login").succeeded().stdout())
                .containsPattern(ours + " .* password: .\\[secret]");
        assertThat(stack.kubessa("owners", "deployments.apps/none").failed().stderr())
                .contains("/none does not exist");
        assertThat(stack.kubessa("owners", "gadget/one").failed().stderr()).contains("serves no kind \"gadget\"");
    }

    @Test
    void whatIsExportedIsWhatPeopleDeclaredAndAStackAdoptsItUnchanged() {
        stack.createAs(
                "kubectl-create",
                widgetDefinition(
                        stack.apiGroup(),
                        "{type: object, properties: {size: {type: integer}, colour: {type: string, default: blue}}}"));
        Map<String, String> declared = new LinkedHashMap<>();
        declared.put(
                "deployment/created",
                JsonText.print(Yaml.path("spec.template.spec.containers[0]")
                        .set(Yaml.parse(deployment("created")).asObj(), Yaml.parse("""
                {name: app, image: shop, ports: [{containerPort: 80}], readinessProbe: {httpGet: {path: /, port: 80}},
                 env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}"""))));
        declared.put("statefulset/db", workload("StatefulSet", "db", "serviceName: db, replicas: 0"));
        declared.put("daemonset/agent", workload("DaemonSet", "agent", "minReadySeconds: 1"));
        declared.put("job/task", job("task"));
        declared.put("service/web", service("web"));
        declared.put("widgets." + stack.apiGroup() + "/one", widget(stack.apiGroup(), "one", "{size: 1}"));
        declared.values().forEach(object -> stack.createAs("kubectl-create", object));
        stack.createAs("helm", configMap("charted", "{a: b}"));
        stack.kubectlWith(workload("Deployment", "applied", "revisionHistoryLimit: 10"), "apply", "--filename=-");
        stack.kubectl("set", "env", "deployment/applied", "DEBUG=true");
        stack.patchAs("some-controller", "deployment/applied", "{metadata: {annotations: {noted: 'yes'}}}");
        stack.kubectl("create", "secret", "generic", "login", "--from-literal=password=hunter2-hunter2");
        stack.kubectl("create", "role", "read only", "--verb=get", "--resource=pods");
        stack.createAs("my operator", configMap("generated", "{a: b}"));

        Command masked = stack.kubessa("export", "-n", stack.namespace()).succeeded();

        Map<String, Json> exported = YamlText.read(masked.stdout(), "the export").stream()
                .map(YamlText.Document::value)
                .collect(toMap(object -> object.text("metadata", "name"), object -> object));
        assertThat(exported)
                .containsOnlyKeys(
                        "created", "db", "agent", "task", "web", "one", "charted", "applied", "login", "read only");
        declared.values().stream()
                .map(Yaml::parse)
                .forEach(object -> assertThat(
                                exported.get(object.text("metadata", "name")).get("spec"))
                        .isEqualTo(object.get("spec")));
        assertThat(Yaml.at(exported.get("applied"), "spec"))
                .contains("\"revisionHistoryLimit\":10", "DEBUG")
                .doesNotContain("dnsPolicy");
        assertThat(masked.stdout())
                .contains("password: [secret]")
                .doesNotContain("aHVudGVy", "noted", "status", "last-applied", "uid");
        assertThat(masked.stderr())
                .contains("ConfigMap " + stack.namespace() + "/generated", "--manager='my operator'");
        assertThat(stack.kubessa("export", "cm", "--manager=my operator")
                        .succeeded()
                        .stdout())
                .contains("name: generated", "name: charted")
                .doesNotContain("Deployment");
        assertThat(stack.kubessa("export", "-l", "no=such").failed().stderr()).contains("nothing to export");

        stack.write(
                "exported.yaml",
                stack.kubessa("export", "--show-secrets").succeeded().stdout());
        stack.declare("all", "kubernetes:yaml/v2:ConfigFile", "{file: exported.yaml, adopt: true, skipAwait: true}");
        Reported report = Reported.preview(stack).exitedWith(0);
        Run up = stack.upWithoutPreview().succeeded();

        assertThat(report.actions()).hasSize(10).allMatch(action -> action.startsWith("adopted "));
        assertThat(up.writes())
                .isNotEmpty()
                .allSatisfy(write -> assertThat(write.after().asObj().without("metadata", "status"))
                        .isEqualTo(write.before().asObj().without("metadata", "status")));
        report.assertTrueOf(up);
    }
}
