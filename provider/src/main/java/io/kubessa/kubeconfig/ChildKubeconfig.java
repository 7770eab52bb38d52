package io.kubessa.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * A kubeconfig by which another program reaches the same cluster as the same user.
 *
 * @param variables for that program: the token or key is in one of these, and not in the file
 */
public record ChildKubeconfig(Obj file, Map<String, String> variables) {
    private static final String VARIABLE = "KUBESSA_EXEC_CREDENTIAL";
    private static final String API_VERSION = "client.authentication.k8s.io/v1";
    private static final String BEARER = "Bearer ";

    static ChildKubeconfig of(
            SelectedContext target, HttpUrl server, Optional<byte[]> authority, Credential credential) {
        Obj cluster = copy(target.cluster(), "insecure-skip-tls-verify", "tls-server-name", "proxy-url")
                .with("server", server.toString())
                .with(
                        "certificate-authority-data",
                        authority
                                .map(pem -> Json.of(Base64.getEncoder()
                                        .encodeToString(Pem.text(pem).getBytes(UTF_8))))
                                .orElse(Json.ABSENT));
        Obj status = Obj.EMPTY
                .with(
                        "token",
                        credential.authorization().startsWith(BEARER)
                                ? Json.of(credential.authorization().substring(BEARER.length()))
                                : Json.ABSENT)
                .with(
                        "clientCertificateData",
                        credential
                                .certificate()
                                .map(pair -> Json.of(pair.chain()))
                                .orElse(Json.ABSENT))
                .with(
                        "clientKeyData",
                        credential
                                .certificate()
                                .map(pair -> Json.of(pair.key()))
                                .orElse(Json.ABSENT));
        Obj exec = Obj.EMPTY
                .with("apiVersion", API_VERSION)
                .with("command", "printenv")
                .with("args", Json.array(Stream.of(Json.of(VARIABLE))))
                .with("interactiveMode", "Never");
        // An exec credential has no place for a password.
        Obj user = copy(target.user(), "as", "as-uid", "as-groups", "as-user-extra", "username", "password")
                .with("exec", status.fields().isEmpty() ? Json.ABSENT : exec);
        Obj file = Obj.EMPTY
                .with("apiVersion", "v1")
                .with("kind", "Config")
                .with("current-context", "context")
                .with("clusters", only("cluster", cluster))
                .with("users", only("user", user))
                .with(
                        "contexts",
                        only("context", Obj.EMPTY.with("cluster", "cluster").with("user", "user")));
        return new ChildKubeconfig(
                file,
                Map.of(
                        VARIABLE,
                        JsonText.print(Obj.EMPTY
                                .with("apiVersion", API_VERSION)
                                .with("kind", "ExecCredential")
                                .with("status", status))));
    }

    private static Obj copy(KubeconfigEntry entry, String... keys) {
        Obj copy = Obj.EMPTY;
        for (String key : keys) {
            copy = copy.with(key, entry.fields().get(key));
        }
        return copy;
    }

    private static Json only(String name, Obj entry) {
        return Json.array(Stream.of(Obj.EMPTY.with("name", name).with(name, entry)));
    }

    @Override
    public String toString() {
        return "[kubeconfig]";
    }
}
