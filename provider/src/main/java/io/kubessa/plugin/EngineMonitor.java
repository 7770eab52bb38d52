package io.kubessa.plugin;

import com.google.protobuf.Struct;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.component.Components;
import io.kubessa.component.Monitor;
import io.kubessa.support.Tasks;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import pulumirpc.Provider.ConstructRequest;
import pulumirpc.Resource.RegisterResourceOutputsRequest;
import pulumirpc.Resource.RegisterResourceRequest;
import pulumirpc.Resource.RegisterResourceResponse;
import pulumirpc.ResourceMonitorGrpc;

/** The engine's resource monitor, for one Construct. */
final class EngineMonitor implements Monitor, AutoCloseable {
    private final ConstructRequest request;
    private final String provider;
    private final ManagedChannel channel;

    EngineMonitor(ConstructRequest request, String provider) {
        this.request = request;
        this.provider = provider.isEmpty() ? request.getProvidersOrDefault("kubernetes", "") : provider;
        channel = Loopback.connect(request.getMonitorEndpoint());
    }

    /** Without its inputs, which may hold rendered Secrets and are of no use in state. */
    @Override
    public String registerComponent() {
        Stream<String> throughInputs =
                request.getInputDependenciesMap().values().stream().flatMap(input -> input.getUrnsList().stream());
        RegisterResourceRequest.Builder component = registration(
                        request.getType(), request.getName(), request.getParent())
                .addAllDependencies(Stream.concat(request.getDependenciesList().stream(), throughInputs)
                        .distinct()
                        .toList())
                .putAllProviders(request.getProvidersMap())
                .addAllAliases(request.getAliasesList())
                .setAliasSpecs(true)
                .setDeletedWith(request.getDeletedWith());
        if (request.hasProtect()) {
            component.setProtect(request.getProtect());
        }
        if (request.hasRetainOnDelete()) {
            component.setRetainOnDelete(request.getRetainOnDelete());
        }
        return Tasks.join(register(component.build())).urn();
    }

    @Override
    public CompletableFuture<Registered> registerChild(
            String parent, String type, String name, Obj inputs, List<String> dependsOn, Options options) {
        RegisterResourceRequest.Builder child = registration(type, name, parent)
                .setCustom(true)
                .setObject(PropertyValues.write(inputs))
                // A child inherits no provider by itself: it would go to the default one, and perhaps to another
                // cluster.
                .setProvider(provider)
                .addAllDependencies(dependsOn)
                // With no entry here, every property counts as derived from the dependencies.
                .putPropertyDependencies("kind", RegisterResourceRequest.PropertyDependencies.getDefaultInstance())
                .addAllIgnoreChanges(options.ignoreChanges());
        options.protect().ifPresent(child::setProtect);
        options.retainOnDelete().ifPresent(child::setRetainOnDelete);
        return register(child.build());
    }

    /** Ends the component, and gives its outputs. */
    Struct finish(Components.Constructed component) {
        Json resources = component
                .children()
                .<Json>map(all -> Json.array(all.stream()
                        .map(child -> PropertyValues.reference(
                                child.resource().urn(), child.resource().id()))))
                .orElse(Json.UNKNOWN);
        Json children = component
                .children()
                .<Json>map(all -> Json.array(all.stream().map(EngineMonitor::describe)))
                .orElse(Json.UNKNOWN);
        // Only the references are saved: they say all, and the other list would double every diff of the component.
        var saved = RegisterResourceOutputsRequest.newBuilder()
                .setUrn(component.urn())
                .setOutputs(PropertyValues.write(Obj.EMPTY.with("resources", resources)));
        try {
            var unused = ResourceMonitorGrpc.newBlockingStub(channel).registerResourceOutputs(saved.build());
        } catch (StatusRuntimeException e) {
            throw stopped();
        }
        return PropertyValues.write(Obj.EMPTY.with("resources", resources).with("children", children));
    }

    @Override
    public void close() {
        channel.shutdown();
    }

    private static Obj describe(Components.Child child) {
        ObjectRef ref = child.ref();
        return Obj.EMPTY
                .with("urn", child.resource().urn())
                .with("apiVersion", ref.apiVersion())
                .with("kind", ref.kind())
                .with("namespace", ref.namespace())
                .with("name", ref.name());
    }

    private static RegisterResourceRequest.Builder registration(String type, String name, String parent) {
        return RegisterResourceRequest.newBuilder()
                .setType(type)
                .setName(name)
                .setParent(parent)
                .setAcceptSecrets(true)
                .setAcceptResources(true)
                .setSupportsPartialValues(true);
    }

    private CompletableFuture<Registered> register(RegisterResourceRequest registration) {
        var done = new CompletableFuture<Registered>();
        ResourceMonitorGrpc.newStub(channel).registerResource(registration, new StreamObserver<>() {
            @Override
            public void onNext(RegisterResourceResponse reply) {
                done.complete(new Registered(reply.getUrn(), reply.getId()));
            }

            @Override
            public void onError(Throwable error) {
                String cause = Objects.toString(Status.fromThrowable(error).getDescription());
                done.completeExceptionally(
                        cause.matches("(?s).*(shut down|registration failed|cancel|closed|End of stream|null).*")
                                ? stopped()
                                : new UserError(cause));
            }

            @Override
            public void onCompleted() {}
        });
        return done;
    }

    private static UserError stopped() {
        return new UserError("The run stopped before all its objects were done.");
    }
}
