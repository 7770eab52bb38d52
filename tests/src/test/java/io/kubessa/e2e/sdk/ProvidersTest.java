package io.kubessa.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.JavaProgram;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One deployment of {@link ProvidersProgram} to two clusters. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProvidersTest {
    private final Stack stack = new Stack();
    private final ControlPlane other = ControlPlane.second();
    private Run preview;

    @BeforeAll
    void deploy() {
        List.of(ProvidersProgram.PASSWORD, ControlPlane.ADMIN_TOKEN).forEach(stack::plant);
        stack.write("other.kubeconfig", other.kubeconfigFor(other.server(), "default"));
        stack.write("app/kustomization.yaml", "resources: [copy.yaml]\n");
        stack.write("app/copy.yaml", "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: copy}\n");
        stack.write("crd.yaml", DeepCrd.yaml("example.com"));
        stack.runJava(ProvidersProgram.class, JavaProgram.locationOf(com.pulumi.kubernetes.Provider.class));
        preview = stack.preview();
        stack.upWithoutPreview().succeeded();
    }

    @AfterAll
    void close() {
        stack.close();
    }

    @Test
    void aProviderReachesTheChildrenHoweverItIsGiven() {
        var expected = List.of("by-provider", "by-providers", "by-parent", "single-by-parent");

        assertThat(accounts(other, "default")).containsAll(expected);
        assertThat(accounts(stack.cluster(), stack.namespace())).doesNotContainAnyElementsOf(expected);
    }

    @Test
    void oneDirectoryIsOnTwoClustersAndInTwoNamespaces() {
        assertThat(accounts(stack.cluster(), stack.namespace())).contains("copy");
        assertThat(accounts(other, "default")).contains("copy");
        assertThat(accounts(other, "kube-public")).contains("copy");
    }

    @Test
    void eitherSdksProviderServesTheOthersResources() {
        assertThat(accounts(other, "default")).contains("official-on-ours", "ours-on-official", "group-on-official");
    }

    @Test
    void aCrdChildDoesNotTroubleTheOfficialSdk() {
        assertThat(stack.outputs().text("crd")).isEqualTo("gadgets.example.com");
    }

    @Test
    void aProviderWhoseConfigurationIsUnknownPreviewsAndThenDeploys() {
        String namespace = stack.outputs().text("lateNamespace");

        assertThat(preview.changes()).contains("create late-single", "create after-late");
        assertThat(namespace).startsWith("generated-");
        assertThat(stack.cluster()
                        .kubectl(
                                "get",
                                "secrets,serviceaccounts",
                                "--namespace=" + namespace,
                                "--selector=seen=yes",
                                "--output=name")
                        .lines())
                .containsExactly("secret/transformed", "serviceaccount/copy");
    }

    private static List<String> accounts(ControlPlane cluster, String namespace) {
        return cluster.api().serviceAccounts().inNamespace(namespace).list().getItems().stream()
                .map(account -> account.getMetadata().getName())
                .toList();
    }
}
