package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.workload;
import static io.kubessa.e2e.helm.Charts.history;
import static io.kubessa.e2e.helm.Charts.release;
import static io.kubessa.e2e.helm.Charts.template;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Samples;
import io.kubessa.e2e.fixture.Stack;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What we write stays Helm's, and what helm writes can become ours. */
@Order(3)
class HelmProgramTest {
    @AutoClose
    private final Stack stack = new Stack();

    @ParameterizedTest(name = "written with {0}, used by {1}")
    @CsvSource({"helm, helm-oldest", "helm-oldest, helm"})
    void helmWorksOnOurReleaseAndWhatItDoesIsNoticed(String ours, String helm) {
        stack.useHelm(ours);
        Charts.write(stack, "shop", "{data: {a: default}}");
        template(stack, "shop", "web", workload("Deployment", "web", "replicas: 0"));
        stack.write("shop/templates/NOTES.txt", "Welcome to {{ .Release.Name }}");
        Declared shop = release(stack).set("values", "{data: {a: one}}").set("description", "By Pulumi");
        stack.given();
        shop.set("values.data.a", "two");
        stack.given();
        assertThat(stack.helm(helm, "list").succeeded().stdout())
                .containsPattern("shop\\s.*\\s2\\s.*deployed\\s+shop-1.0.0\\s+7");
        assertThat(stack.helm(helm, "history", "shop").succeeded().stdout())
                .containsPattern("(?s)1.*superseded.*2.*deployed.*By Pulumi");
        assertThat(stack.helm(helm, "get", "all", "shop").succeeded().stdout())
                .contains("a: two", "kind: Deployment", "Welcome to shop");

        stack.helm(helm, "rollback", "shop", "1").succeeded();
        assertThat(stack.live("configmap/shop-settings", "data.a")).isEqualTo("one");
        stack.env("KUBESSA_DRIFT", "report");
        Run reported = stack.preview();
        assertThat(reported.changes()).isEmpty();
        assertThat(reported.output()).contains("Its revision 3 was made outside Pulumi");
        stack.env("KUBESSA_DRIFT", null);
        assertThat(stack.upAsPreviewed().output())
                .contains("revision 3 was made outside Pulumi (Rollback to 1)", "data.a: \"one\" => \"two\"");

        stack.helm(helm, "upgrade", "shop", "./shop", "--set=data.a=two").succeeded();
        assertThat(stack.preview().changes()).isEmpty();

        stack.helm(helm, "uninstall", "shop").succeeded();
        assertThat(stack.live("deployment/web").isPresent()).isFalse();
        assertThat(stack.upAsPreviewed().output()).contains("since it is gone from the cluster");
        assertThat(history(stack, "shop")).containsExactly("1 deployed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"helm", "helm-oldest"})
    void aReleaseThatHelmInstalledIsImportedAndUpgradedInPlace(String helm) {
        Charts.write(stack, "shop", "{data: {a: default}}");
        stack.helm(helm, "install", "shop", "./shop", "--set=data.old=" + stack.plant("given-to-helm"))
                .succeeded();
        String uid = stack.live("configmap/shop-settings", "metadata.uid");
        Declared shop = release(stack).set("values.data.old", stack.secret("given-to-helm"));
        assertThat(stack.tryPreview().failed().output())
                .contains("A release of this name exists", "import it as " + stack.namespace() + "/shop");

        shop.option("import", stack.namespace() + "/shop");
        assertThat(stack.upWithoutPreview().succeeded().writes())
                .allMatch(write -> write.request().path().contains("sh.helm.release"));
        assertThat(history(stack, "shop")).containsExactly("1 deployed");

        release(stack).set("values.data.a", "new");
        stack.up();
        assertThat(stack.live("configmap/shop-settings", "data")).isEqualTo("{\"a\":\"new\"}");
        assertThat(stack.live("configmap/shop-settings", "metadata.uid")).isEqualTo(uid);
    }

    @Test
    void aRevisionThatComesBetweenThePreviewAndItsUpdateIsNotOverwritten() {
        stack.configure("helmReleaseSettings", "{\"driver\": \"configmap\"}");
        stack.env("HELM_DRIVER", "configmap");
        Charts.write(stack, "shop", "{data: {a: default}}");
        Declared shop = release(stack);
        stack.given();
        shop.set("values.data.a", "program");
        var lists = new AtomicInteger();
        stack.proxy().misbehave(request -> {
            if (request.query().contains("owner%3Dhelm") && lists.incrementAndGet() == 2) {
                stack.helm(Charts.HELM_4, "upgrade", "shop", "./shop", "--set=data.a=person")
                        .succeeded();
            }
            return new ApiProxy.Pass();
        });
        assertThat(stack.pulumi("up", "--yes").failed().output()).contains("Its revision 2 was made after the preview");
        assertThat(stack.live("configmap/shop-settings", "data.a")).isEqualTo("person");
    }

    @Test
    void anImportedReleaseTakesItsObjectsBackFromAResourceThatHadAdoptedThem() {
        Charts.write(stack, "shop", "{data: {a: default}}");
        stack.helm(Charts.HELM_4, "install", "shop", "./shop").succeeded();
        String uid = stack.live("configmap/shop-settings", "metadata.uid");
        assertThat(stack.kubessa("export", "configmaps").output())
                .contains("The objects of the Helm release " + stack.namespace() + "/shop are left out")
                .doesNotContain("a: default");
        stack.declare("settings", Samples.configMap("shop-settings", "{a: default}"))
                .annotate("kubessa.io/adopt", "true");
        stack.given();

        stack.remove("settings");
        release(stack).option("import", stack.namespace() + "/shop");
        stack.given();

        assertThat(stack.live("configmap/shop-settings", "metadata.uid")).isEqualTo(uid);
        assertThat(history(stack, "shop")).containsExactly("1 deployed");
    }
}
