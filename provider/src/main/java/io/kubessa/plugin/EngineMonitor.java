package io.kubessa.plugin;

import static java.util.Objects.requireNonNull;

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
import io.kubessa.resource.Resources;
import io.kubessa.support.Messages;
import io.kubessa.support.Tasks;
import io.kubessa.support.Urn;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import pulumirpc.Provider.ConstructRequest;
import pulumirpc.Provider.ConstructResponse;
import pulumirpc.Resource.RegisterResourceOutputsRequest;
import pulumirpc.Resource.RegisterResourceRequest;
import pulumirpc.Resource.RegisterResourceResponse;
import pulumirpc.ResourceMonitorGrpc;

/** The engine's resource monitor, for one Construct. */
final class EngineMonitor implements Monitor, AutoCloseable {
    private final ConstructRequest request;
    private final String provider;
    private final Resources resources;
    private final EngineLog log;
    private final ManagedChannel channel;
    private final Map<String, Struct> outputsByUrn = new ConcurrentHashMap<>();

    EngineMonitor(ConstructRequest request, ConfiguredProvider configured, EngineLog log) {
        this.request = request;
        this.log = log;
        provider = configured.reference().isEmpty()
                ? request.getProvidersOrDefault("kubernetes", "")
                : configured.reference();
        resources = configured.resources();
        channel = Loopback.connect(request.getMonitorEndpoint());
    }

    @Override
    public List<String> dependencies() {
        Stream<String> throughInputs =
                request.getInputDependenciesMap().values().stream().flatMap(input -> input.getUrnsList().stream());
        return Stream.concat(request.getDependenciesList().stream(), throughInputs)
                .distinct()
                .toList();
    }

    @Override
    public boolean skipsOnlyForFailures() {
        return !request.getDryRun() && !EngineCommand.ofParent().skipsByChoice();
    }

    /** Without its inputs, which may hold rendered Secrets and are of no use in state. */
    @Override
    public Registered registerComponent(List<String> dependsOn) {
        RegisterResourceRequest.Builder component = registration(
                        request.getType(), request.getName(), request.getParent())
                .addAllDependencies(dependsOn);
        return Tasks.join(register(ComponentOptions.forward(request, component).build()));
    }

    @Override
    public CompletableFuture<Registered> registerChild(
            String parent, String type, String name, Obj inputs, List<String> dependsOn, Options options) {
        RegisterResourceRequest.Builder child = registration(type, name, parent)
                .setCustom(true)
                .setObject(PropertyValues.write(inputs))
                // A child inherits no provider, and the default one may lead to another cluster.
                .setProvider(provider)
                .addAllDependencies(dependsOn)
                // With no entry here, every property counts as derived from the dependencies.
                .putPropertyDependencies("kind", RegisterResourceRequest.PropertyDependencies.getDefaultInstance())
                .addAllIgnoreChanges(options.ignoreChanges());
        options.protect().ifPresent(child::setProtect);
        options.retainOnDelete().ifPresent(child::setRetainOnDelete);
        return register(child.build());
    }

    @Override
    public void refreshOutputs(Registered child) {
        Messages messages = log.about(child.urn());
        log.clearStatus(child.urn());
        if (EngineCommand.ofParent().followsPlan()) {
            messages.warn(
                    "It is ready, but its outputs are from before that, since Pulumi does not let them change under an update plan. Run `pulumi refresh`.");
            return;
        }
        Obj early = log.admit(requireNonNull(outputsByUrn.get(child.urn())));
        Resources.State read = resources.read(new Resources.Call(
                new Urn(child.urn()),
                child.id(),
                Obj.EMPTY,
                early,
                Obj.EMPTY,
                List.of(),
                Duration.ZERO,
                false,
                messages));
        if (!read.id().isEmpty()) {
            var outputs = new LinkedHashMap<>(read.outputs().fields());
            // The option additionalSecretOutputs takes effect only in a step.
            outputs.replaceAll((key, value) -> early.get(key) instanceof Json.Secret ? Json.secret(value) : value);
            registerOutputs(child.urn(), new Obj(outputs));
        }
    }

    /** Ends the component, and gives its outputs. */
    ConstructResponse finish(Components.Constructed component) {
        if (component.resource().result() != Result.FAILED) {
            // Only the references are saved: they say all, and the other list would double every diff of the component.
            registerOutputs(
                    component.resource().urn(), Obj.EMPTY.with("resources", each(component, this::savedReference)));
        }
        Obj outputs = Obj.EMPTY
                .with("resources", each(component, EngineMonitor::reference))
                .with("children", each(component, child -> child.skipped() ? Json.ABSENT : describe(child)));
        ConstructResponse.Builder response = ConstructResponse.newBuilder()
                .setUrn(component.resource().urn())
                .setState(PropertyValues.write(outputs));
        if (!component.leftOut().isEmpty()) {
            // So the engine skips whatever is made from these lists.
            var leftOut = ConstructResponse.PropertyDependencies.newBuilder()
                    .addAllUrns(component.leftOut())
                    .build();
            outputs.fields().keySet().forEach(key -> response.putStateDependencies(key, leftOut));
        }
        return response.build();
    }

    @Override
    public void close() {
        channel.shutdown();
    }

    private void registerOutputs(String urn, Obj outputs) {
        var saved = RegisterResourceOutputsRequest.newBuilder().setUrn(urn).setOutputs(PropertyValues.write(outputs));
        try {
            var unused = ResourceMonitorGrpc.newBlockingStub(channel).registerResourceOutputs(saved.build());
        } catch (StatusRuntimeException e) {
            throw stopped();
        }
    }

    private static Json each(Components.Constructed component, Function<Components.Child, Json> value) {
        return component
                .children()
                .<Json>map(all -> Json.array(all.stream().map(value)))
                .orElse(Json.UNKNOWN);
    }

    /** An update plan lets an unknown value become anything, but not a reference get the ID that it lacked. */
    private Json savedReference(Components.Child child) {
        if (child.isLeftOut()) {
            return Json.ABSENT;
        }
        return request.getDryRun() && child.resource().id().isEmpty() ? Json.UNKNOWN : reference(child);
    }

    /** A reference to a skipped child would fail in the program, and without an entry the others would change places. */
    private static Json reference(Components.Child child) {
        return child.skipped()
                ? Json.NULL
                : PropertyValues.reference(
                        child.resource().urn(), child.resource().id());
    }

    private static Result resultOf(RegisterResourceResponse reply) {
        if (reply.getResult() != pulumirpc.Resource.Result.SUCCESS) {
            return Result.FAILED;
        }
        return reply.getUnknown() ? Result.SKIPPED : Result.DONE;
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
                .setSupportsPartialValues(true)
                .setSupportsResultReporting(true);
    }

    private CompletableFuture<Registered> register(RegisterResourceRequest registration) {
        var done = new CompletableFuture<Registered>();
        ResourceMonitorGrpc.newStub(channel).registerResource(registration, new StreamObserver<>() {
            @Override
            public void onNext(RegisterResourceResponse reply) {
                if (!request.getDryRun()) {
                    outputsByUrn.put(reply.getUrn(), reply.getObject());
                }
                done.complete(new Registered(reply.getUrn(), reply.getId(), resultOf(reply)));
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
