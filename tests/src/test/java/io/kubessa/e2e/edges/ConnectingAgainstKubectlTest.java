package io.kubessa.e2e.edges;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Scratch;
import io.kubessa.kubeconfig.Connection;
import io.kubessa.kubeconfig.KubeconfigChoice;
import io.kubessa.support.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.interfaces.ECPrivateKey;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLException;
import okhttp3.Request;
import okhttp3.Response;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Gives kubectl and Kubessa the same kubeconfig, and has each ask a real API server for something forbidden. The
 * refusal names the user, in every version of Kubernetes.
 */
class ConnectingAgainstKubectlTest {
    private static final Authority AUTHORITY = new Authority();
    private static final String FORBIDDEN = "api/v1/nodes";
    private static final String TRUST = "certificate-authority: ca.crt";
    private static final String ADMIN = "token: " + ControlPlane.ADMIN_TOKEN;
    private static final String EXEC =
            "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: bin/login%s}";

    private static ControlPlane cluster;

    private final Sources home = new Sources();
    private final List<String> masked = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void start() {
        Path folder = Scratch.folder("logins");
        cluster = new ControlPlane(
                "--client-ca-file=" + Scratch.write(folder.resolve("ca.crt"), AUTHORITY.rootPem()),
                "--token-auth-file="
                        + Scratch.write(
                                folder.resolve("tokens"),
                                ControlPlane.ADMIN_TOKEN
                                        + ",admin,1,system:masters\nann-token,ann,2\nbob-token,bob,3\n"),
                // As if a front for several clusters: only a client that announces this name gets this certificate.
                "--tls-sni-cert-key=" + serving(folder) + ":api.test");
    }

    private static String serving(Path folder) {
        KeyPair keys = Authority.keys("EC", 256);
        return Scratch.write(folder.resolve("sni.crt"), AUTHORITY.certify("server", keys)) + ","
                + Scratch.write(folder.resolve("sni.key"), pkcs8(keys));
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @BeforeEach
    void writeAuthorities() {
        home.write("kube/ca.crt", Scratch.read(cluster.certificate()));
        home.write("kube/front.crt", AUTHORITY.rootPem());
        home.write("kube/bob", "bob-token\n");
    }

    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource(delimiter = '|', textBlock = """
            token: ann-token                                               | ann
            tokenFile: bob                                                 | bob
            token: ann-token, tokenFile: bob                               | bob
            token: ann-token, tokenFile: missing                           | ann
            token: ann-token, exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: missing} | ann
            token: admin-token-for-tests, as: zoë                          | zoë
            """)
    void tokensAndImpersonation(String user, String expected) throws IOException {
        configure(TRUST, user);
        assertBothAre(expected);
    }

    @Test
    void impersonatedGroupsAndExtrasCount() throws IOException {
        configure(
                TRUST,
                ADMIN
                        + ", as: ann, as-uid: '7', as-groups: [x, 'system:masters'], as-user-extra: {example.com/a b: [c]}");
        assertBothAre("someone with access");
    }

    @ParameterizedTest(name = "{0} of {1} bits as {2}")
    @CsvSource({
        "RSA, 2048, PKCS8",
        "RSA, 2048, PKCS1",
        "EC, 256, PKCS8",
        "EC, 256, SEC1",
        "EC, 521, SEC1",
        "Ed25519, 255, PKCS8"
    })
    void clientKeys(String algorithm, int bits, String format) throws IOException {
        KeyPair keys = Authority.keys(algorithm, bits);
        PrivateKeyInfo info = PrivateKeyInfo.getInstance(keys.getPrivate().getEncoded());
        String key = switch (format) {
            case "PKCS1" ->
                Authority.pem("RSA PRIVATE KEY", info.getPrivateKey().getOctets());
            case "SEC1" -> {
                var curve = info.getPrivateKeyAlgorithm().getParameters().toASN1Primitive();
                var sec1 = new org.bouncycastle.asn1.sec.ECPrivateKey(
                        bits, ((ECPrivateKey) keys.getPrivate()).getS(), curve);
                yield Authority.pem("EC PARAMETERS", curve.getEncoded())
                        + Authority.pem("EC PRIVATE KEY", sec1.getEncoded());
            }
            default -> pkcs8(keys);
        };
        home.write("kube/me.crt", AUTHORITY.certify("carl", keys).replace("\n", "\r\n"));
        configure(
                "certificate-authority-data: " + base64(Scratch.read(cluster.certificate())),
                "client-certificate: me.crt, client-key-data: " + base64(key));
        assertBothAre("carl");
        assertThat(masked).contains(key, base64(key));
    }

    @Test
    void theKeyOfAnotherCertificateIsRefusedByName() {
        home.write("kube/me.crt", AUTHORITY.certify("carl", Authority.keys("EC", 256)));
        home.write("kube/me.key", pkcs8(Authority.keys("EC", 256)));
        configure(TRUST, "client-certificate: me.crt, client-key: me.key");
        assertThat(kubectlsAnswer()).contains("private key does not match");
        assertThatThrownBy(() -> ask(connect()))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("does not belong to the client certificate");
    }

    @Test
    void anExecPluginGetsWhatKubectlGivesIt() throws IOException {
        plugin("""
                printf '%s\\n' "$KUBERNETES_EXEC_INFO" >"$HOME/info"
                printf '%s|%s' "$1" "$REGION" >"$HOME/arguments"
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "bob-token"}}'
                """);
        configure(
                TRUST + ", extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: shop}}]",
                EXEC.formatted(", provideClusterInfo: true, args: ['$HOME *'], env: [{name: REGION, value: north}]"));
        assertThat(kubectlsAnswer()).contains("User \"bob\"");
        Json fromKubectl = JsonText.parse(Scratch.read(home.folder.resolve("info")));
        assertThat(ask(connect())).isEqualTo("bob");
        assertThat(JsonText.parse(Scratch.read(home.folder.resolve("info")))).isEqualTo(fromKubectl);
        assertThat(home.folder.resolve("arguments")).hasContent("$HOME *|north");
    }

    @Test
    void aCertificateFromAnExecPluginIsRenewedOnAnOpenConnection() throws IOException {
        plugin("cat \"$HOME/reply\"");
        configure(TRUST, EXEC.formatted(""));
        replyWithExpiredCertificate("dora");
        assertBothAre("dora");
        Connection connection = connect();
        assertThat(ask(connection)).isEqualTo("dora");
        replyWithExpiredCertificate("emil");
        assertThat(ask(connection)).isEqualTo("emil");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insecure-skip-tls-verify: true",
                TRUST + ", tls-server-name: kubernetes",
                "certificate-authority: front.crt, tls-server-name: api.test"
            })
    void serversThatAreTrusted(String trust) throws IOException {
        configure(trust, "token: ann-token");
        assertBothAre("ann");
    }

    @Test
    void aBundleMayHoldWhatJavaCannotRead() throws IOException {
        var nameless = new ByteArrayInputStream(AUTHORITY.namelessPem().getBytes(UTF_8));
        assertThatThrownBy(() -> CertificateFactory.getInstance("X.509").generateCertificate(nameless))
                .isInstanceOf(CertificateException.class);
        String bundle = "# Zertifikat f\u00FCr Tests\n" + AUTHORITY.namelessPem() + Scratch.read(cluster.certificate());
        Files.writeString(home.folder.resolve("kube/ca.crt"), bundle, ISO_8859_1);
        configure(TRUST, "token: ann-token");

        assertBothAre("ann");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"extensions: []", "certificate-authority: front.crt", TRUST + ", tls-server-name: other.test"})
    void serversThatAreNot(String trust) {
        configure(trust, "token: ann-token");
        assertThat(kubectlsAnswer()).contains("x509");
        assertThatThrownBy(() -> ask(connect()))
                .isInstanceOf(SSLException.class)
                .hasMessageFindingMatch("PKIX path building failed|Hostname .* not verified");
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource({"proxy-url, http", "proxy-url, https", "proxy-url, socks5", "HTTPS_PROXY, http", "https_proxy, http"})
    void proxies(String setting, String scheme) throws IOException {
        var sockets = scheme.equals("https")
                ? AUTHORITY.serverContext().getServerSocketFactory()
                : ServerSocketFactory.getDefault();
        try (var tunnel = new Tunnel(sockets, cluster.port())) {
            boolean inFile = setting.equals("proxy-url");
            home.env.put(inFile ? "NO_PROXY" : setting, inFile ? "*" : tunnel.address(scheme));
            String proxy = inFile ? ", proxy-url: '" + tunnel.address(scheme) + "'" : "";
            configure("https://api.test", "certificate-authority: front.crt" + proxy, "token: ann-token");
            assertBothAre("ann");
            assertThat(tunnel.asked).containsExactly("api.test", "api.test");
            assertThat(masked).contains("proxy-password");
        }
    }

    @Test
    void mergedFilesKeepTheirOwnFoldersAndTheFirstEntryWins() throws IOException {
        configure(TRUST, "token: ann-token");
        home.write("other place/token", "bob-token");
        Path first = home.write("other place/config", "users: [{name: me, user: {tokenFile: token}}]\n");
        home.env.put("KUBECONFIG", home.folder + "/missing:" + first + ":" + home.env.get("KUBECONFIG"));
        assertBothAre("bob");
    }

    @Test
    void anAddressThatLacksItsHttpsReachesNothing() {
        configure("127.0.0.1:" + cluster.port(), TRUST, "token: ann-token");
        assertThat(kubectlsAnswer()).contains("BadRequest");
        assertThatThrownBy(this::connect).hasMessageContaining("Write it as https://HOST:PORT");
    }

    private void assertBothAre(String user) throws IOException {
        assertThat(userIn(kubectlsAnswer())).as("kubectl").isEqualTo(user);
        assertThat(ask(connect())).as("Kubessa").isEqualTo(user);
    }

    private String kubectlsAnswer() {
        return home.kubectl("", "get", "--raw", "/" + FORBIDDEN).output();
    }

    private Connection connect() {
        return Connection.open(new KubeconfigChoice("", "", ""), home.env, new Cancellation(), masked::add);
    }

    private static String ask(Connection connection) throws IOException {
        var request = new Request.Builder()
                .url(connection.server().newBuilder().addPathSegments(FORBIDDEN).build());
        try (Response response = connection.client().newCall(request.build()).execute()) {
            return userIn(response.body().string().replace("\\\"", "\""));
        }
    }

    private static String userIn(String answer) {
        return answer.contains("NodeList")
                ? "someone with access"
                : answer.replaceAll("(?s).*User \"([^\"]*)\" cannot list.*", "$1");
    }

    private void configure(String trust, String user) {
        configure(cluster.server(), trust, user);
    }

    private void configure(String server, String trust, String user) {
        Path file = home.write("kube/config", """
                apiVersion: v1
                kind: Config
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: me}}]
                clusters: [{name: test, cluster: {server: "%s", %s}}]
                users: [{name: me, user: {%s}}]
                """.formatted(server, trust, user));
        home.env.put("KUBECONFIG", file.toString());
    }

    private void plugin(String script) {
        home.write("kube/bin/login", "#!/bin/sh\n" + script).toFile().setExecutable(true);
    }

    private void replyWithExpiredCertificate(String user) {
        KeyPair keys = Authority.keys("EC", 256);
        Json status = Json.Obj.EMPTY
                .with("clientCertificateData", AUTHORITY.certify(user, keys))
                .with("clientKeyData", pkcs8(keys))
                .with("expirationTimestamp", "2001-01-01T00:00:00Z");
        Json reply = Json.Obj.EMPTY
                .with("apiVersion", "client.authentication.k8s.io/v1")
                .with("kind", "ExecCredential")
                .with("status", status);
        home.write("reply", JsonText.print(reply));
    }

    private static String pkcs8(KeyPair keys) {
        return Authority.pem("PRIVATE KEY", keys.getPrivate().getEncoded());
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
