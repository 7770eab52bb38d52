package io.kubessa.e2e.helm;

import static io.kubessa.e2e.fixture.Samples.claim;
import static io.kubessa.e2e.fixture.Samples.configMap;
import static io.kubessa.e2e.fixture.Samples.deployment;
import static io.kubessa.e2e.fixture.Samples.service;
import static io.kubessa.e2e.helm.Charts.annotated;
import static io.kubessa.e2e.helm.Charts.onlyIf;
import static io.kubessa.e2e.helm.Charts.release;
import static io.kubessa.e2e.helm.Charts.template;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.Declared;
import io.kubessa.e2e.fixture.Reported;
import io.kubessa.e2e.fixture.Stack;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReleaseReportTest {
    @AutoClose
    private final Stack stack = new Stack();

    @Test
    void anUpgradeAndAnUninstallAreToldObjectByObject() {
        Charts.write(stack, "shop", "{data: {a: b}, image: 'shop:1', extra: true, front: false}");
        template(
                stack,
                "shop",
                "web",
                deployment("web")
                        .replace("\"shop:1\"", "'{{ .Values.image }}', args: ['{{ sha256sum .Values.token }}']"));
        template(stack, "shop", "extra", onlyIf("extra", configMap("extra", "{}")));
        template(stack, "shop", "front", onlyIf("front", service("front")));
        template(stack, "shop", "flags", configMap("flags", "{a: b}"));
        template(stack, "shop", "kept", annotated(configMap("kept", "{a: b}"), "{helm.sh/resource-policy: keep}"));
        template(
                stack,
                "shop",
                "migrate",
                annotated(
                        configMap("migrate", "{}"),
                        "{helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-succeeded}"));
        template(stack, "shop", "farewell", annotated(configMap("farewell", "{}"), "{helm.sh/hook: post-delete}"));
        Declared shop = release(stack).set("skipAwait", "true").set("values.token", stack.secret("the-first-token"));
        stack.given();
        shop.set(
                "values",
                "{image: 'shop:2', extra: false, front: true, token: %s}".formatted(stack.secret("the-second-token")));
        Path manifests = stack.folder().resolve("manifests");

        Reported upgrade = Reported.preview(stack, "--fail-on=delete", "--manifests=" + manifests)
                .exitedWith(3);

        assertThat(upgrade.actions())
                .containsExactly(
                        "deleted ConfigMap/extra",
                        "updated Deployment/web",
                        "updated Release/shop",
                        "created ConfigMap/migrate",
                        "created Service/front");
        assertThat(upgrade.changes("Deployment/web"))
                .containsExactly(
                        "spec.template.spec.containers[name=app].args[0]: [secret] => [secret] (program)",
                        "spec.template.spec.containers[name=app].image: shop:1 => shop:2 (program)");
        assertThat(upgrade.reasons("ConfigMap/migrate")).containsExactly("hook/pre-upgrade");
        assertThat(upgrade.markdown()).contains("upgraded to revision 2, with shop 1.0.0, since its values change");
        assertThat(manifests.toFile().list()).hasSize(5);
        upgrade.assertTrueOf(stack.upWithoutPreview().succeeded());

        stack.remove("shop");
        Reported uninstall = Reported.preview(stack).exitedWith(0);

        assertThat(uninstall.actions())
                .containsExactly(
                        "deleted ConfigMap/flags",
                        "deleted ConfigMap/shop-settings",
                        "deleted Deployment/web",
                        "deleted Release/shop",
                        "deleted Service/front",
                        "created ConfigMap/farewell",
                        "released ConfigMap/kept");
        uninstall.assertTrueOf(stack.upWithoutPreview().succeeded());
    }

    @Test
    void aRenamedReleaseDeletesOnlyWhatTheNewOneLacks() {
        Charts.write(stack, "shop", "{data: {a: b}}");
        template(stack, "shop", "data", claim("data"));
        Declared shop = release(stack).set("skipAwait", "true");
        stack.given();

        stack.rename("shop", "store");
        Reported moved = Reported.preview(stack, "--fail-on=delete,replace").exitedWith(0);
        assertThat(moved.actions()).containsExactly("moved Release/shop");
        stack.rename("store", "shop");

        shop.option("deleteBeforeReplace", "true");
        Reported anew = Reported.preview(
                        stack, "--", "--replace", stack.state("shop").text("urn"))
                .exitedWith(0);
        assertThat(anew.actions())
                .containsExactly(
                        "replaced ConfigMap/shop-settings",
                        "replaced PersistentVolumeClaim/data",
                        "replaced Release/shop");
        assertThat(anew.reasons("PersistentVolumeClaim/data")).containsExactly("data-loss", "replace/option");

        shop.option("deleteBeforeReplace", "false").set("name", "store");
        Reported renamed = Reported.preview(stack).exitedWith(0);
        assertThat(renamed.actions())
                .containsExactly(
                        "deleted ConfigMap/shop-settings",
                        "deleted Release/shop",
                        "created ConfigMap/store-settings",
                        "created Release/store",
                        "moved PersistentVolumeClaim/data");
        renamed.assertTrueOf(stack.upWithoutPreview().succeeded());
    }

    @Test
    void driftShowsWhatPeopleDidWithKubectlAndWithHelm() {
        Charts.write(stack, "shop", "{data: {a: b}}");
        template(stack, "shop", "web", deployment("web"));
        release(stack).set("skipAwait", "true").set("values.data.token", stack.secret("the-token"));
        stack.given();
        stack.kubectl("scale", "deployment/web", "--replicas=5");
        stack.kubectl("set", "env", "deployment/web", "DEBUG=true");
        stack.patchAs(
                "kubectl-edit",
                "configmap/shop-settings",
                "{data: {token: %s}}".formatted(stack.plant("an-edited-token")));

        Reported edited = Reported.drift(stack).exitedWith(3);

        assertThat(edited.actions()).containsExactly("restored ConfigMap/shop-settings", "restored Deployment/web");
        assertThat(edited.changes("Deployment/web"))
                .containsExactly(
                        "spec.replicas: 5 => 2 (drift by kubectl through /scale)",
                        "spec.template.spec.containers[name=app].env[name=DEBUG]: {\"name\":\"DEBUG\",\"value\":\"true\"} =>  (added by kubectl-set)");

        stack.helm(
                        Charts.HELM_4,
                        "upgrade",
                        "shop",
                        "./shop",
                        "--reuse-values",
                        "--force-conflicts",
                        "--set=data.password=" + stack.plant("given-to-helm"))
                .succeeded();
        Reported upgraded = Reported.drift(stack).exitedWith(3);

        assertThat(upgraded.actions()).containsExactly("restored Release/shop", "left Deployment/web");
        assertThat(upgraded.changes("Release/shop"))
                .containsExactly(
                        "revision: 2 => 1 (drift by helm)", "values.data.password: [secret] =>  (drift by helm)");

        stack.helm(Charts.HELM_4, "uninstall", "shop").succeeded();
        assertThat(Reported.drift(stack).exitedWith(3).reasons("Release/shop")).containsExactly("gone");
    }
}
