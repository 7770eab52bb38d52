package io.kubessa.sdk;

import com.pulumi.test.Mocks;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Records the requests that reach the engine, and lets a test answer the invokes. */
final class RecordingMocks implements Mocks {
    final List<ResourceArgs> resources = new CopyOnWriteArrayList<>();
    final List<CallArgs> invokes = new CopyOnWriteArrayList<>();

    private final Mocks mocks;
    private Function<CallArgs, CompletableFuture<Map<String, Object>>> answer;

    RecordingMocks(Mocks mocks) {
        this.mocks = mocks;
        this.answer = mocks::callAsync;
    }

    RecordingMocks answering(CompletableFuture<Map<String, Object>> reply) {
        answer = unused -> reply;
        return this;
    }

    ResourceArgs resource(String name) {
        return resources.stream().filter(it -> it.name.equals(name)).findFirst().orElseThrow();
    }

    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        resources.add(args);
        return mocks.newResourceAsync(args);
    }

    @Override
    public CompletableFuture<Map<String, Object>> callAsync(CallArgs args) {
        invokes.add(args);
        return answer.apply(args);
    }
}
