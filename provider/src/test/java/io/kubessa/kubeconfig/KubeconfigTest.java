package io.kubessa.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.UserError;
import io.kubessa.net.ProxyServer;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KubeconfigTest {
    private static final String TWO_CONTEXTS = """
            current-context: dev
            clusters:
            - {name: dev, cluster: {server: "https://127.0.0.1:1"}}
            - {name: prod, cluster: {server: "https://127.0.0.1:2/prefix"}}
            contexts:
            - {name: dev, context: {cluster: dev, user: me}}
            - {name: prod, context: {cluster: prod, user: me, namespace: shop}}
            users:
            - {name: me, user: {token: hunter2}}
            """;

    private final Map<String, String> env = new HashMap<>();
    private final List<String> masked = new ArrayList<>();

    @TempDir
    Path home;

    @BeforeEach
    void runInAPod() throws IOException {
        env.putAll(Map.of("HOME", home.toString(), "KUBERNETES_SERVICE_HOST", "::1", "KUBERNETES_SERVICE_PORT", "3"));
        write("pod/token", "pod-token\n");
        write("pod/namespace", "ci");
    }

    @Test
    void theChoiceOverridesContextAndCluster() {
        assertThat(describe(open(TWO_CONTEXTS, "", ""))).isEqualTo("dev https://127.0.0.1:1/ default");
        assertThat(describe(open(TWO_CONTEXTS, "prod", ""))).isEqualTo("prod https://127.0.0.1:2/prefix shop");
        assertThat(describe(open(TWO_CONTEXTS, "prod", "dev"))).isEqualTo("prod https://127.0.0.1:1/ shop");
        assertThat(masked).containsOnly("hunter2");
    }

    @Test
    void looksAtTheSettingThenTheVariableThenHomeThenThePod() throws IOException {
        assertThat(describe(open("", "", ""))).isEqualTo("in-cluster https://[::1]:3/ ci");
        assertThat(masked).containsExactly("pod-token");
        write(".kube/config", TWO_CONTEXTS);
        assertThat(open("", "", "").context()).isEqualTo("dev");
        env.put("KUBECONFIG", write("prod", "current-context: prod") + ":" + home + "/missing::~/.kube/config");
        assertThat(open("", "", "").context()).isEqualTo("prod");
        assertThat(open("~/.kube/config", "", "").context()).isEqualTo("dev");
    }

    @Test
    void inAPodAnAmbientContextWithoutANamespaceGetsThePods() throws IOException {
        String file = write(".kube/config", TWO_CONTEXTS);
        assertThat(describe(open("", "", ""))).isEqualTo("dev https://127.0.0.1:1/ ci");
        assertThat(open("", "prod", "").namespace()).isEqualTo("shop");
        assertThat(open(file, "", "").namespace())
                .as("The provider's own kubeconfig")
                .isEqualTo("default");

        env.put("KUBECONFIG", write("explicit", TWO_CONTEXTS.replace("shop", "default")));
        assertThat(open("", "prod", "").namespace()).isEqualTo("default");
        env.put("POD_NAMESPACE", "runner");
        assertThat(open("", "", "").namespace()).isEqualTo("runner");
        env.remove("KUBERNETES_SERVICE_PORT");
        assertThat(open("", "", "").namespace()).as("Outside a pod").isEqualTo("default");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{apiVersion: v1, kind: Config, clusters: null, current-context: ''}"})
    void inAPodAHomeKubeconfigThatChoosesNothingLeavesThePodsAccount(String text) throws IOException {
        write(".kube/config", text);
        assertThat(describe(open("", "", ""))).isEqualTo("in-cluster https://[::1]:3/ ci");
        assertThatThrownBy(() -> open("", "prod", "")).hasMessageContaining("no context \"prod\"");

        env.remove("KUBERNETES_SERVICE_HOST");
        assertThatThrownBy(() -> open("", "", "")).hasMessageContaining("no current-context");
    }

    @Test
    void whatIsMissingNeverLeadsToAnotherCluster() throws IOException {
        assertThatThrownBy(() -> open("", "prod", "")).hasMessageContaining("There is no kubeconfig");
        write(".kube/config", TWO_CONTEXTS);
        assertThatThrownBy(() -> open("~/missing", "", "")).hasMessageContaining("~/missing: no such file");
        assertThatThrownBy(() -> open("", "prd", ""))
                .hasMessageContaining("no context \"prd\". Its contexts are: dev, prod.");
        assertThatThrownBy(() -> open("", "", "prd")).hasMessageContaining("no cluster \"prd\"");
        env.put("KUBECONFIG", home + "/missing");
        assertThatThrownBy(() -> open("", "", "")).hasMessageContainingAll("missing: no such file", "KUBECONFIG");
        env.put("KUBECONFIG", write("empty", ""));
        assertThatThrownBy(() -> open("", "", "")).hasMessageContaining("no current-context");
    }

    @Test
    void aKubeconfigThatIsNoYamlIsNotEchoed() {
        String encoded = Base64.getEncoder().encodeToString(TWO_CONTEXTS.getBytes());
        assertThatThrownBy(() -> open(encoded, "", ""))
                .hasMessageContaining("base64")
                .hasMessageNotContaining(encoded.substring(0, 12));
        assertThatThrownBy(() -> open(TWO_CONTEXTS.replace("\n", " "), "", ""))
                .hasMessageStartingWith("the text of the kubeconfig setting:1: ")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            certificate-authority-data: "hunter2!"                               | as: x                                   | is not base64
            certificate-authority-data: aGk=                                     | as: x                                   | holds no certificate
            certificate-authority: missing.crt                                   | as: x                                   | missing.crt: no such file
            `certificate-authority: a, certificate-authority-data: aGk=`         | as: x                                   | are both set
            `insecure-skip-tls-verify: true, certificate-authority-data: aGk=`   | as: x                                   | are both set
            proxy-url: "ftp://me:hunter2@proxy"                                  | as: x                                   | not the address of a proxy
            insecure-skip-tls-verify: true                                       | token: "hunter2\\nx"                    | line break
            insecure-skip-tls-verify: true                                       | tokenFile: missing                      | no such file
            insecure-skip-tls-verify: true                                       | `token: hunter2, username: me`          | are both set
            insecure-skip-tls-verify: true                                       | client-certificate-data: aGk=           | without its key
            insecure-skip-tls-verify: true                                       | `client-certificate-data: aGk=, client-key: "-----BEGIN hunter2"` | must be a path
            insecure-skip-tls-verify: true                                       | as-groups: [admins]                     | need "as"
            insecure-skip-tls-verify: true                                       | auth-provider: {name: gcp}              | Use an exec plugin
            insecure-skip-tls-verify: true                                       | `auth-provider: {name: oidc, config: {id-token: a.eyJleHAiOjF9.hunter2}}` | has expired
            insecure-skip-tls-verify: true                                       | `exec: {command: x, apiVersion: client.authentication.k8s.io/v1alpha1}` | exec.apiVersion must be
            """)
    void aBadEntryIsNamedWithItsCause(String cluster, String user, String cause) {
        String text = TWO_CONTEXTS.replace(":1\"", ":1\", " + cluster).replace("token: hunter2", user);
        assertThatThrownBy(() -> {
                    Connection connection = open(text, "", "");
                    connection
                            .client()
                            .newCall(new Request.Builder()
                                    .url(connection.server())
                                    .build())
                            .execute();
                })
                .isInstanceOf(UserError.class)
                .hasMessageMatching("(?s).*(cluster \"dev\"|user \"me\"): .*")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest(name = "NO_PROXY={0} covers {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            ''                 | https://localhost        | true
            ''                 | https://127.0.0.9        | true
            ' , '              | https://api.example      | false
            *                  | https://api.example      | true
            other, API.example | https://api.example      | true
            example            | https://api.example      | true
            ample              | https://api.example      | false
            .api.example       | https://api.example      | false
            *.example          | https://api.example      | true
            api.example:6443   | https://api.example:6443 | true
            api.example:6443   | https://api.example      | false
            192.0.2.0/25       | https://192.0.2.127      | true
            192.0.2.0/25       | https://192.0.2.128      | false
            0.2.1              | https://192.0.2.1        | false
            2001:db8::/32      | https://[2001:db8::1]    | true
            [2001:db8::1]:443  | https://[2001:db8::1]    | true
            """)
    void noProxyFollowsKubectlsRules(String list, String url, boolean direct) {
        var variables = Map.of("https_proxy", "127.0.0.1:1", "no_proxy", list);
        assertThat(ProxyServer.forUrl(HttpUrl.get(url), variables).isEmpty()).isEqualTo(direct);
    }

    private Connection open(String kubeconfig, String context, String cluster) {
        SelectedContext target =
                new KubeconfigLookup(env, home.resolve("pod")).find(new KubeconfigChoice(kubeconfig, context, cluster));
        return new Connection(target, env, new Cancellation(), masked::add);
    }

    private static String describe(Connection connection) {
        return connection.context() + " " + connection.server() + " " + connection.namespace();
    }

    private String write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        return Files.writeString(home.resolve(name), text).toString();
    }
}
