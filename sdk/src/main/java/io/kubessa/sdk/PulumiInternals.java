package io.kubessa.sdk;

import com.google.common.collect.ImmutableSet;
import com.google.protobuf.CodedInputStream;
import com.pulumi.Context;
import com.pulumi.asset.Asset;
import com.pulumi.asset.AssetOrArchive.AssetOrArchiveInternal;
import com.pulumi.core.Output;
import com.pulumi.core.internal.Constants;
import com.pulumi.core.internal.ContextAwareCompletableFuture;
import com.pulumi.core.internal.Internal;
import com.pulumi.core.internal.OutputData;
import com.pulumi.core.internal.OutputInternal;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.ProviderResource;
import com.pulumi.resources.Resource;
import com.pulumi.test.Mocks;
import com.pulumi.test.TestOptions;
import com.pulumi.test.TestResult;
import com.pulumi.test.internal.PulumiTestInternal;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** With {@link DeploymentFixes}, every use of an API that Pulumi's SDK does not promise to keep. */
final class PulumiInternals {
    static final String UNKNOWN = Constants.UnknownValue;
    static final String SIGNATURE_KEY = Constants.SpecialSigKey;
    static final String SECRET_SIGNATURE = Constants.SpecialSecretSig;

    private static final int MESSAGE_NESTING_LIMIT = 1000;
    private static final int HEAD_START_SECONDS = 10;

    /** What an Output came to. The value is null while it is unknown. */
    record Resolved<T>(
            boolean known, boolean secret, @Nullable T value) {}

    private PulumiInternals() {}

    /** Makes an Output's marks visible. The result is always known and never secret, and keeps the dependencies. */
    static <T> Output<Resolved<T>> resolve(Output<T> output) {
        CompletableFuture<OutputData<Resolved<T>>> resolved = Internal.of(output)
                .getDataAsync()
                .thenApply(data -> OutputData.of(
                        data.getResources(), new Resolved<>(data.isKnown(), data.isSecret(), data.getValueNullable())));
        return new OutputInternal<>(resolved);
    }

    /** Blocks until the Output has resolved. */
    static <T> Resolved<T> await(Output<T> output) {
        var data = Internal.of(output).getDataAsync().join();
        return new Resolved<>(data.isKnown(), data.isSecret(), data.getValueNullable());
    }

    /** Does the work on another thread, which knows the deployment. */
    static <T> Output<T> computedOn(Executor thread, Supplier<Output<T>> work) {
        return Output.of(ContextAwareCompletableFuture.supplyAsync(work, thread))
                .apply(result -> result);
    }

    static JsonNode encode(Asset asset) {
        var parts = AssetOrArchiveInternal.from(asset);
        return JsonTrees.NODES
                .objectNode()
                .put(SIGNATURE_KEY, parts.getSigKey())
                .put(parts.getPropName(), String.valueOf(parts.getValue()));
    }

    static <T> Output<T> unknown() {
        return new OutputInternal<>(OutputData.<T>unknown());
    }

    /** The same value, depending on one resource instead of those that it was computed from. */
    static <T> Output<T> dependingOnlyOn(Resource resource, Output<T> output) {
        UnaryOperator<OutputData<T>> redirect = data -> OutputData.ofNullable(
                ImmutableSet.of(resource), data.getValueNullable(), data.isKnown(), data.isSecret());
        CompletableFuture<OutputData<T>> redirected =
                Internal.of(output).getDataAsync().thenApply(redirect);
        return new OutputInternal<>(redirected);
    }

    /**
     * The same Output, except that a failure reaches whatever uses it late. Pulumi ends the program with the first failed
     * task that it notices; if that is an export or an input downstream, our message comes wrapped in a stack trace.
     */
    static <T> Output<T> reportingFirst(Output<T> output) {
        var relay = new CompletableFuture<OutputData<T>>();
        var unused = Internal.of(output).getDataAsync().whenComplete((data, failure) -> {
            if (failure == null) {
                relay.complete(data);
            } else {
                CompletableFuture.delayedExecutor(HEAD_START_SECONDS, TimeUnit.SECONDS)
                        .execute(() -> relay.completeExceptionally(failure));
            }
        });
        return new OutputInternal<>(relay);
    }

    /** Makes a resource that was never registered stand for one that the engine knows. */
    static void identify(CustomResource handle, Output<String> urn, Output<String> id) {
        Internal.from(handle).setUrn(dependingOnlyOn(handle, urn));
        Internal.from(handle).setId(dependingOnlyOn(handle, id));
    }

    /** Pulumi's public API for tests takes no configuration. */
    static TestResult runTest(
            Mocks mocks,
            TestOptions options,
            Map<String, String> config,
            Set<String> secretKeys,
            Consumer<Context> program) {
        try {
            var test = PulumiTestInternal.builder()
                    .mocks(mocks)
                    .options(options)
                    .config(config, secretKeys)
                    .build();
            DeploymentFixes.apply();
            return test.runTest(program);
        } finally {
            PulumiTestInternal.cleanup();
        }
    }

    static Optional<ProviderResource> providerForChildren(Resource parent, String token) {
        return Internal.from(parent).getProvider(token);
    }

    static String packageOf(ProviderResource provider) {
        return Internal.from(provider).getPackage();
    }

    /**
     * Protobuf parses 100 levels, which is 33 of JSON; cert-manager's CRDs have 38. Pulumi's SDK has no setting for it,
     * and would fail on the reply to a resource that the engine has already created.
     */
    static void allowDeepMessages() {
        try {
            var limit = CodedInputStream.class.getDeclaredField("defaultRecursionLimit");
            limit.setAccessible(true);
            limit.setInt(null, Math.max(limit.getInt(null), MESSAGE_NESTING_LIMIT));
        } catch (ReflectiveOperationException e) {
            throw new ProgramError(
                    "Kubessa cannot raise the nesting limit of this version of protobuf-java. "
                            + "Use the version that com.pulumi:pulumi depends on.",
                    e);
        }
    }
}
