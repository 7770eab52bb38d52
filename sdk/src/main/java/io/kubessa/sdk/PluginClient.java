package io.kubessa.sdk;

import com.pulumi.core.Output;
import com.pulumi.core.TypeShape;
import com.pulumi.deployment.Deployment;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.InvokeArgs;
import com.pulumi.resources.ProviderResource;
import io.grpc.Status;
import io.kubessa.common.SdkContract;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The plugin behind a provider, or behind the default provider. */
record PluginClient(
        @Nullable ProviderResource provider, @Nullable String version) {
    static final TypeShape<Map<String, Object>> REPLY = TypeShape.map(String.class, Object.class);

    private static final String NOT_KUBESSA = "This program uses the Kubessa SDK, but Pulumi loaded the official "
            + "kubernetes plugin, which would ignore transformations and options. "
            + "Run `kubessa enable` in the project's folder, and try again.";

    // Only the latest run's answers are kept: one JVM may host many runs, in tests or under the Automation API.
    private static final Map<PluginClient, Output<Map<String, Object>>> ANSWERS = new HashMap<>();
    private static @Nullable Deployment answered;

    static {
        PulumiInternals.allowDeepMessages();
    }

    /** Fails unless this is Kubessa. Mocks, and a provider whose configuration is still unknown, pass. */
    Output<Map<String, Object>> verify() {
        synchronized (ANSWERS) {
            if (!Deployment.getInstance().equals(answered)) {
                answered = Deployment.getInstance();
                ANSWERS.clear();
                DeploymentFixes.apply();
            }
            return ANSWERS.computeIfAbsent(
                    this,
                    unused -> invoke(SdkContract.INFO, InvokeArgs.Empty, "The kubernetes provider", CallSite.here("")));
        }
    }

    /** The reply is never secret or unknown. It is empty while the provider's configuration is unknown. */
    Output<Map<String, Object>> invoke(String token, InvokeArgs args, String subject, CallSite site) {
        return Output.of(Deployment.getInstance()
                .invokeAsync(token, REPLY, args, new InvokeOptions(null, provider, version))
                .handle((reply, failure) -> {
                    if (failure != null) {
                        throw new ProgramError(explain(failure, token, subject), site, failure);
                    }
                    return reply == null ? Map.of() : reply;
                }));
    }

    private static String explain(Throwable failure, String token, String subject) {
        var cause = failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        var description = Status.fromThrowable(cause).getDescription();
        var text = description == null ? String.valueOf(cause.getMessage()) : description;
        if (text.contains("unknown Invoke type")) {
            return NOT_KUBESSA;
        }
        return subject + ": " + withoutRpcCode(text.replace("invocation of " + token + " returned an error: ", ""));
    }

    static String withoutRpcCode(String message) {
        return message.replaceFirst("^rpc error: code = \\w+ desc = ", "");
    }
}
