package io.kubessa.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kubessa.e2e.fixture.Example;
import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Toolchain;
import io.kubessa.e2e.fixture.Yaml;
import io.kubessa.examples.customresource.Backups;
import io.kubessa.examples.helm.Wikis;
import io.kubessa.examples.kustomize.Environments;
import io.kubessa.examples.patch.Autoscaling;
import io.kubessa.examples.webapp.WebApp;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the projects in examples/. They name their own namespaces, which no other test may use. */
class ExamplesTest {
    private final Stack stack = new Stack();

    @AfterEach
    void close() {
        stack.close();
    }

    @Test
    void webApp() {
        useJava("web-app", WebApp.class);

        Run up = stack.upWithoutPreview().succeeded();

        assertThat(up.output()).doesNotContain("SLF4J");
        assertThat(live("shop", "deployment/web", "status.readyReplicas")).isEqualTo("2");
        assertThat(stack.outputs().text("url")).isEqualTo("http://web.shop.svc");
        assertThat(stack.outputs().text("clusterIP")).isEqualTo(live("shop", "service/web", "spec.clusterIP"));
    }

    @Test
    void kustomize() {
        useJava("kustomize", Environments.class);
        stack.set("config.mirror", "registry.example.com/");

        stack.given();

        String image = "spec.template.spec.containers[0].image";
        assertThat(live("staging", "deployment/frontend", image)).isEqualTo("registry.example.com/nginx:1.28");
        assertThat(live("production", "deployment/frontend", image)).isEqualTo("registry.example.com/nginx:1.27");
        assertThat(stack.kubectl(
                        "get",
                        "pdb",
                        "--all-namespaces",
                        "--selector=team=storefront",
                        "--output=jsonpath={..namespace}"))
                .isEqualTo("production");
        assertThat(stack.outputs().text("productionIP"))
                .isEqualTo(live("production", "service/frontend", "spec.clusterIP"));
    }

    @Test
    void customResource() {
        useJava("custom-resource", Backups.class);

        stack.up();

        assertThat(stack.live("backups.example.kubessa.io/nightly", "spec.maxBytes"))
                .isEqualTo("50000000000");
        assertThat(stack.outputs().get("keepDays").numberOr(0)).isEqualTo(30);
    }

    @Test
    void patch() {
        useJava("patch", Autoscaling.class);
        stack.cluster()
                .kubectl("apply", "-f", stack.folder().resolve("theirs.yaml").toString());
        stack.given();
        await().atMost(Duration.ofMinutes(2))
                .until(() -> live("billing", "deployment/api", "spec.replicas").equals("3"));

        stack.set("config.cpu", "500m");
        Run update = stack.upWithoutPreview().succeeded();

        String cpu = "spec.template.spec.containers[0].resources.requests.cpu";
        assertThat(update.changes()).containsExactly("update api-requests");
        assertThat(update.diff("api-requests")).containsOnlyKeys(cpu);
        assertThat(live("billing", "deployment/api", cpu)).isEqualTo("500m");

        stack.destroy();

        assertThat(live("billing", "deployment/api", cpu)).isEmpty();
        assertThat(live("billing", "deployment/api", "spec.replicas")).isEqualTo("3");
    }

    @Test
    void helm() {
        useJava("helm", Wikis.class);
        stack.pulumi("config", "set", "--secret", "password", stack.plant("password-of-the-wikis"))
                .succeeded();

        Run preview = stack.up();

        assertThat(preview.output()).contains("+ Deployment wikis/handbook");
        assertThat(preview.changes()).contains("create handbook", "create notes:wikis/notes");
        for (String wiki : List.of("handbook", "notes")) {
            assertThat(live("wikis", "configmap/" + wiki, "data"))
                    .contains("wiki:password-of-the-wikis@db.example.com", "title")
                    .doesNotContain("banner");
        }
        assertThat(live("wikis", "deployment/handbook", "status.readyReplicas")).isEqualTo("2");
        assertThat(live("wikis", "deployment/notes", "spec.revisionHistoryLimit"))
                .isEqualTo("3");
        assertThat(stack.outputs().get("handbookRevision").numberOr(0)).isEqualTo(1);
        assertThat(stack.outputs().text("notesIP")).isEqualTo(live("wikis", "service/notes", "spec.clusterIP"));
    }

    @Test
    void yaml() {
        example("yaml").declareIn(stack);
        stack.given();

        stack.set("config.greeting.default", "Welcome");
        Run update = stack.upWithoutPreview().succeeded();

        String pages = stack.outputs().text("pages");
        assertThat(update.changes()).containsExactly("replace pages", "update server");
        assertThat(live("site", "configmap/" + pages, "data")).contains("<h1>Welcome</h1>");
        assertThat(live("site", "deployment/server", "spec.template.spec.volumes[0].configMap.name"))
                .isEqualTo(pages);
        assertThat(live("site", "service/server", "spec.clusterIP")).isNotEmpty();
    }

    @Test
    @Tag("compat")
    void onTheOfficialPluginNothingIsRegistered() {
        useJava("custom-resource", Backups.class);
        stack.usePlugin(Toolchain.officialPlugin());

        Run run = stack.upWithoutPreview().failed();

        assertThat(run.output())
                .contains("official kubernetes plugin", "`kubessa enable`")
                .doesNotContain("\tat ");
        assertThat(stack.state())
                .extracting(resource -> resource.text("type"))
                .noneMatch(type -> type.startsWith("kubernetes:"));
        assertThat(run.writes()).isEmpty();
    }

    /** Runs the classes that this build compiled, to spare a Maven run in each phase. */
    private void useJava(String example, Class<?> program) {
        assertThat(example(example).copyTo(stack).mainClass()).isEqualTo(program.getName());
        stack.runJava(program, JavaProgram.locationOf(program));
    }

    private static Example example(String name) {
        return new Example(Toolchain.ROOT.resolve("examples").resolve(name));
    }

    private String live(String namespace, String kindAndName, String path) {
        return Yaml.at(stack.cluster().live(namespace, kindAndName), path);
    }
}
