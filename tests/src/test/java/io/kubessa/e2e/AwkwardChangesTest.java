package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.job;
import static io.kubessa.e2e.fixture.Samples.widget;
import static io.kubessa.e2e.fixture.Samples.widgetDefinition;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import io.kubessa.e2e.fixture.Webhook;
import io.kubessa.e2e.fixture.Yaml;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Valid changes that the server, a webhook or the engine makes awkward. */
class AwkwardChangesTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void aChangeThatAWebhookForbidsIsAReplacementForThoseWhoAskForOne() {
        Declared agreed = stack.declare("agreed", deployment("agreed")).annotate("pulumi.com/skipAwait", "true");
        Declared forced = stack.declare("forced", deployment("forced")).annotate("pulumi.com/skipAwait", "true");
        stack.given();
        String uids = stack.kubectl("get", "deployments", "--output=jsonpath={.items[*].metadata.uid}");
        try (var webhook = new Webhook(stack, object -> "[]")) {
            webhook.denyIf(request -> request.get("oldObject").isContainer()
                            && !request.get("oldObject", "spec", "replicas")
                                    .equals(request.get("object", "spec", "replicas"))
                    ? "replicas are fixed"
                    : "");
            agreed.set("spec.replicas", "1");
            assertThat(stack.tryPreview().failed().output()).contains("replicas are fixed", "kubessa.io/allowReplace");

            agreed.annotate("kubessa.io/allowReplace", "true");
            forced.set("spec.replicas", "1");
            assertThat(stack.up("--replace=**::forced").changes()).containsExactly("replace agreed", "replace forced");
        }
        assertThat(stack.kubectl("get", "deployments", "--output=jsonpath={.items[*].metadata.uid}")
                        .split(" "))
                .hasSize(2)
                .doesNotContain(uids.split(" "));
    }

    @Test
    void aRenameThatAWebhookAllowsOnlyOnceTheOldObjectIsGone() {
        Declared route = stack.declare("route", configMap("before", "{host: shop.example.com}"))
                .option("deleteBeforeReplace", "true");
        stack.given();
        route.set("metadata.name", "after");
        try (var webhook = new Webhook(stack, object -> "[]")) {
            var wording = new AtomicReference<>("the host is taken");
            webhook.denyIf(request -> request.text("name").equals("after")
                            && stack.live("configmap/before").isPresent()
                    ? wording.get()
                    : "");
            Run refused = stack.upWithoutPreview().failed();
            assertThat(refused.output()).contains("It is not deleted", "the host is taken", "kubessa.io/allowReplace");
            assertThat(refused.writes()).isEmpty();

            wording.set("the host is already defined in " + stack.namespace() + "/before");
            assertThat(stack.up().output())
                    .contains("could not check objects that it takes only once those that they replace are gone");
        }
        assertThat(stack.live("configmap/after", "data.host")).isEqualTo("shop.example.com");
    }

    @Test
    void aClaimGrowsInTheRunThatLetsItsClassExpand() {
        String name = stack.namespace();
        stack.declare(
                "volume",
                "{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s}, spec: {storageClassName: %1$s, accessModes: [ReadWriteOnce], capacity: {storage: 2Gi}, csi: {driver: example.com, volumeHandle: a}}}"
                        .formatted(name));
        Declared app = stack.group(
                        "app",
                        claim("data"),
                        "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, provisioner: example.com}"
                                .formatted(name))
                .set("objs[0].spec.storageClassName", name)
                .remove("objs[0].metadata.annotations")
                .option("dependsOn", "['${volume}']");
        stack.given();

        app.set("objs[0].spec.resources.requests.storage", "3Gi").set("objs[1].allowVolumeExpansion", "true");

        assertThat(stack.up().output())
                .contains("could not check objects that it refuses for a rule which changes in this run");
        assertThat(stack.live("pvc/data", "spec.resources.requests.storage")).isEqualTo("3Gi");
        assertThat(Yaml.at(stack.state("app:" + name + "/data"), "dependencies"))
                .contains("StorageClass::app:" + name);
    }

    @Test
    void theEngineReplacesAJobWithoutADiff() {
        Declared settings = stack.declare("settings", configMap("settings", "{a: one}"));
        Declared along = stack.declare("along", job("along"))
                .option("replaceWith", "['${settings}']")
                .option("deleteBeforeReplace", "true");
        Declared tainted = stack.declare("tainted", job("tainted")).option("deleteBeforeReplace", "true");
        stack.given();
        stack.pulumi("state", "taint", stack.state("tainted").text("urn"), "--yes")
                .succeeded();

        settings.set("data.a", "two");
        Stream.of(along, tainted).forEach(task -> task.set("spec.template.spec.containers[0].image", "'task:2'"));

        assertThat(stack.up().changes()).containsExactly("replace along", "replace settings", "replace tainted");
        assertThat(stack.kubectl("get", "jobs", "--output=jsonpath={.items[*].spec.template.spec.containers[0].image}"))
                .isEqualTo("task:2 task:2");
    }

    /** No server that we support lets such a webhook be registered any more. */
    @Test
    void aServerThatTakesNoDryRunGetsTheChangeUnchecked() {
        Declared settings = stack.declare("settings", configMap("settings", "{a: one, b: dropped}"));
        stack.given();
        stack.proxy()
                .misbehave(request -> request.isDryRun()
                        ? new ApiProxy.Refuse(
                                400, "admission webhook \"old.example.com\" does not support dry run", Map.of())
                        : new ApiProxy.Pass());

        settings.set("data", "{a: two}");
        stack.group("app", widgetDefinition(stack.apiGroup()), widget(stack.apiGroup(), "one", "{}"));

        assertThat(stack.up().output()).contains("an admission webhook takes no dry run");
        assertThat(stack.live("configmap/settings", "data")).isEqualTo("{\"a\":\"two\"}");
    }

    /** Without --diff, whose own display of outputs cannot take such a key in Pulumi 3.277.0. */
    @Test
    void aKeyThatPulumisPathsCannotSpellIsUpdated() {
        Declared app = stack.group(
                "app",
                widgetDefinition(stack.apiGroup()),
                widget(stack.apiGroup(), "one", "{drives: {'C:\\': small}}"));
        stack.pulumi("up", "--yes", "--skip-preview").succeeded();

        app.set("objs[1].spec.drives", "{'C:\\': large}");

        assertThat(stack.pulumi("up", "--yes").succeeded().output()).contains("1 updated");
        assertThat(stack.live("widgets." + stack.apiGroup() + "/one", "spec.drives"))
                .contains("large");
    }
}
