package io.kubessa.kubeconfig;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.kubeconfig.Credential.ClientCertificate;
import io.kubessa.process.ChildProcess;
import io.kubessa.support.Cancellation;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gets credentials from the program that a kubeconfig's {@code exec} names. Requests that wait together share a run. */
final class ExecPlugin implements CredentialSource {
    private static final List<String> VERSIONS =
            List.of("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1");

    /** Long enough for a login in the browser. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private final KubeconfigEntry user;
    private final KubeconfigEntry cluster;
    private final Json exec;
    private final Map<String, String> env;
    private final Cancellation cancellation;
    private final Consumer<String> mask;

    private Credential credential = Credential.NONE;
    private Instant expiry = Instant.MIN;
    private @Nullable UserError failure;
    private volatile Object lastRun = new Object();

    ExecPlugin(SelectedContext target, Map<String, String> env, Cancellation cancellation, Consumer<String> mask) {
        this.user = target.user();
        this.cluster = target.cluster();
        this.exec = user.fields().get("exec");
        this.env = env;
        this.cancellation = cancellation;
        this.mask = mask;
        if (exec.text("command").isEmpty()) {
            throw user.error("exec has no command. Add one.");
        }
        if (!VERSIONS.contains(exec.text("apiVersion"))) {
            throw user.error("exec.apiVersion must be " + String.join(" or ", VERSIONS)
                    + ". Have your cloud's tool write the kubeconfig again.");
        }
        if (exec.text("interactiveMode").equals("Always")) {
            throw user.error(
                    "exec.interactiveMode is Always, but Pulumi gives its plugins no terminal. Log in first, and set it to IfAvailable.");
        }
    }

    @Override
    public Credential current() {
        Object seen = lastRun;
        synchronized (this) {
            if (seen.equals(lastRun) && Instant.now().isAfter(expiry)) {
                renew();
            }
            if (failure != null) {
                throw failure;
            }
            return credential;
        }
    }

    @Override
    public synchronized void rejected(Credential refused) {
        if (refused.equals(credential)) {
            expiry = Instant.MIN;
        }
    }

    private void renew() {
        try {
            accept(run());
            failure = null;
        } catch (UserError e) {
            failure = e;
        }
        lastRun = new Object();
    }

    private Json run() {
        var variables = new HashMap<>(env);
        for (Json variable : exec.get("env").items()) {
            variables.put(variable.text("name"), variable.text("value"));
            // The program's stderr is shown, and may repeat what it was given.
            if (variable.text("name").matches("(?i).*(SECRET|TOKEN|PASSWORD|KEY)")) {
                mask.accept(variable.text("value"));
            }
        }
        variables.put("KUBERNETES_EXEC_INFO", JsonText.print(request()));
        var command = new ArrayList<>(List.of(program()));
        exec.get("args").items().forEach(argument -> command.add(argument.text()));

        ChildProcess.Result result = new ChildProcess(subject(), command, variables).run(TIME_LIMIT, cancellation);
        if (result.exitCode() != 0) {
            throw new UserError(
                    subject() + " failed with exit code " + result.exitCode() + ". Log in again, then retry."
                            + (result.errors().isBlank()
                                    ? ""
                                    : " It said:\n" + result.errors().strip()));
        }
        var documents = YamlText.read(YamlFile.decode(result.output(), subject() + ", output"), subject() + ", output");
        return documents.isEmpty() ? Json.ABSENT : documents.get(0).value();
    }

    private void accept(Json reply) {
        Json status = reply.get("status");
        String token = status.text("token");
        String chain = status.text("clientCertificateData");
        String key = status.text("clientKeyData");
        mask.accept(token);
        mask.accept(key);
        if (!reply.text("apiVersion").equals(exec.text("apiVersion"))) {
            throw new UserError(subject() + " printed no ExecCredential of " + exec.text("apiVersion")
                    + ". Update the program, or exec.apiVersion.");
        }
        if (chain.isEmpty() != key.isEmpty() || (token.isEmpty() && key.isEmpty())) {
            throw new UserError(subject() + " returned neither a token nor a certificate with its key.");
        }
        credential = new Credential(
                Credential.bearer(token, user),
                key.isEmpty() ? Optional.empty() : Optional.of(new ClientCertificate(chain, key)));
        try {
            String until = status.text("expirationTimestamp");
            expiry = until.isEmpty() ? Instant.MAX : OffsetDateTime.parse(until).toInstant();
        } catch (DateTimeParseException e) {
            throw new UserError(subject() + " returned an expirationTimestamp that is not an RFC 3339 time.");
        }
    }

    private String program() {
        String command = exec.text("command");
        String wanted = command.contains("/")
                ? user.folder().resolve(YamlFile.path(command)).toAbsolutePath().toString()
                : command;
        return ChildProcess.find(wanted, env)
                .orElseThrow(
                        () -> new UserError((subject() + " was not found, or is not executable. Install it, or correct"
                                        + " exec.command or the PATH.\n" + exec.text("installHint"))
                                .strip()));
    }

    private Json request() {
        Obj spec = Obj.EMPTY.with("interactive", Json.of(false));
        return Obj.EMPTY
                .with("kind", "ExecCredential")
                .with("apiVersion", exec.text("apiVersion"))
                .with("spec", exec.flag("provideClusterInfo") ? spec.with("cluster", clusterInfo()) : spec);
    }

    private Json clusterInfo() {
        Obj info = Obj.EMPTY;
        for (String key :
                List.of("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url", "disable-compression")) {
            info = info.with(key, cluster.fields().get(key));
        }
        Json authority = cluster.dataOrFile("certificate-authority")
                .map(pem -> Json.of(Base64.getEncoder().encodeToString(pem)))
                .orElse(Json.ABSENT);
        Json config = cluster.fields().get("extensions").items().stream()
                .filter(extension -> extension.text("name").equals("client.authentication.k8s.io/exec"))
                .map(extension -> extension.get("extension"))
                .findFirst()
                .orElse(Json.NULL);
        return info.with("certificate-authority-data", authority).with("config", config);
    }

    private String subject() {
        return user.place() + ": the credential plugin \"" + exec.text("command") + "\"";
    }
}
