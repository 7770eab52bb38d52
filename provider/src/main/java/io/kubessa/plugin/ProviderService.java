package io.kubessa.plugin;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Empty;
import com.google.protobuf.Struct;
import io.grpc.stub.StreamObserver;
import io.kubessa.cluster.Cluster;
import io.kubessa.common.Json.Obj;
import io.kubessa.component.Components;
import io.kubessa.release.Releases;
import io.kubessa.resource.Checker;
import io.kubessa.resource.Lister;
import io.kubessa.resource.ProviderConfig;
import io.kubessa.resource.ProviderConfigDiff;
import io.kubessa.resource.Resources;
import io.kubessa.run.EngineWorkers;
import io.kubessa.run.PreviewRecord;
import io.kubessa.run.ProviderContext;
import io.kubessa.run.RunLedger;
import io.kubessa.settings.Settings;
import io.kubessa.support.Bundled;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Urn;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pulumirpc.Plugin.PluginAttach;
import pulumirpc.Plugin.PluginInfo;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.ConfigureResponse;
import pulumirpc.Provider.ConstructRequest;
import pulumirpc.Provider.ConstructResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.GetMappingRequest;
import pulumirpc.Provider.GetMappingResponse;
import pulumirpc.Provider.GetSchemaRequest;
import pulumirpc.Provider.GetSchemaResponse;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.Provider.InvokeResponse;
import pulumirpc.Provider.ListRequest;
import pulumirpc.Provider.ListResponse;
import pulumirpc.Provider.ParameterizeRequest;
import pulumirpc.Provider.ParameterizeResponse;
import pulumirpc.Provider.ProviderHandshakeRequest;
import pulumirpc.Provider.ProviderHandshakeResponse;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.Provider.UpdateRequest;
import pulumirpc.Provider.UpdateResponse;
import pulumirpc.ResourceProviderGrpc;

/** The provider protocol. Each method converts, delegates, and converts back. */
final class ProviderService extends ResourceProviderGrpc.ResourceProviderImplBase {
    /** The engine warns unless a plugin is at least as new as the SDK that asks for it. */
    private static final String ABOVE_ALL_OFFICIAL = "4.999.0";

    private static final Struct NOTHING = Struct.getDefaultInstance();

    private final EngineLog log;
    private final Cancellation cancellation;
    private final Executor threads;
    private final SiblingPlugins siblings;
    private final ClusterCache clusters;
    private final RunLedger ledger;
    private volatile @Nullable ConfiguredProvider configured;

    ProviderService(EngineLog log, SiblingPlugins siblings, Cancellation cancellation, Executor threads) {
        this.siblings = siblings;
        ledger = new RunLedger(Optional.of(new PreviewRecord(siblings.folder())));
        clusters = new ClusterCache(log, cancellation, threads);
        this.log = log;
        this.cancellation = cancellation;
        this.threads = threads;
    }

    @Override
    public void handshake(ProviderHandshakeRequest request, StreamObserver<ProviderHandshakeResponse> reply) {
        answer(
                reply,
                () -> ProviderHandshakeResponse.newBuilder()
                        .setAcceptSecrets(true)
                        .setAcceptResources(true)
                        .setSupportsAutonamingConfiguration(true)
                        .build());
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<PluginInfo> reply) {
        answer(
                reply,
                () -> PluginInfo.newBuilder()
                        .setVersion(ABOVE_ALL_OFFICIAL + "+kubessa." + Bundled.version())
                        .build());
    }

    @Override
    public void getSchema(GetSchemaRequest request, StreamObserver<GetSchemaResponse> reply) {
        answer(
                reply,
                () -> GetSchemaResponse.newBuilder()
                        .setSchema(Packages.schema(request))
                        .build());
    }

    @Override
    public void checkConfig(CheckRequest request, StreamObserver<CheckResponse> reply) {
        answer(reply, () -> {
            Settings settings = settings(request.getNews());
            ProviderConfig.check(new Urn(request.getUrn()), settings);
            ledger.noteConfigChecked();
            if (!settings(request.getOlds()).recordedCluster().isEmpty()) {
                clusters.connectEarly(settings);
            }
            Obj checked =
                    ProviderConfig.withCluster(settings(request.getOlds()), settings, () -> clusters.idOf(settings));
            return CheckResponse.newBuilder()
                    .setInputs(PropertyValues.write(ProviderConfig.withSecretsMarked(checked)))
                    .build();
        });
    }

    @Override
    public void diffConfig(DiffRequest request, StreamObserver<DiffResponse> reply) {
        answer(
                reply,
                () -> DiffResponses.of(ProviderConfigDiff.of(
                        settings(
                                request.getOldInputs().getFieldsCount() > 0
                                        ? request.getOldInputs()
                                        : request.getOlds()),
                        log.admit(request.getOlds()),
                        settings(request.getNews()))));
    }

    @Override
    public void configure(ConfigureRequest request, StreamObserver<ConfigureResponse> reply) {
        answer(reply, () -> {
            String reference = request.getUrn().isEmpty()
                    ? ""
                    : request.getUrn() + "::" + (request.getId().isEmpty() ? PropertyValues.UNKNOWN : request.getId());
            Settings settings = settings(request.getArgs());
            Cluster cluster = clusters.of(settings);
            settings.warnings().forEach(warning -> log.about("").warnOnce(warning, warning));
            var context =
                    new ProviderContext(settings, cluster, log.secrets(), cancellation, ledger, new EngineWorkers());
            configured = ConfiguredProvider.of(context, cluster, siblings, reference, threads);
            ledger.noteCommand(EngineCommand.ofParent().facts());
            if (ledger.isConfigChecked()) {
                siblings.announce(log.about(""));
                threads.execute(siblings::removeOldRuns);
            }
            return ConfigureResponse.newBuilder()
                    .setAcceptSecrets(true)
                    .setAcceptResources(true)
                    .setSupportsPreview(true)
                    .setSupportsAutonamingConfiguration(true)
                    .build();
        });
    }

    @Override
    public void check(CheckRequest request, StreamObserver<CheckResponse> reply) {
        answer(reply, () -> {
            boolean disabled = request.getAutonaming().getMode() == CheckRequest.AutonamingOptions.Mode.DISABLE;
            var naming = new Checker.Naming(
                    HexFormat.of().formatHex(request.getRandomSeed().toByteArray()),
                    request.getAutonaming().getProposedName(),
                    disabled);
            Obj inputs = provider()
                    .check(
                            request.getUrn(),
                            log.admit(request.getNews()),
                            log.admit(request.getOlds()),
                            naming,
                            log.about(request.getUrn()));
            return CheckResponse.newBuilder()
                    .setInputs(PropertyValues.write(inputs))
                    .build();
        });
    }

    @Override
    public void diff(DiffRequest request, StreamObserver<DiffResponse> reply) {
        answer(
                reply,
                () -> DiffResponses.of(provider()
                        .serving(request.getUrn())
                        .diff(call(
                                request.getUrn(),
                                request.getId(),
                                request.getNews(),
                                request.getOlds(),
                                request.getOldInputs(),
                                request.getIgnoreChangesList(),
                                0,
                                true))));
    }

    @Override
    public void create(CreateRequest request, StreamObserver<CreateResponse> reply) {
        answer(reply, () -> {
            Resources.State state = provider()
                    .serving(request.getUrn())
                    .create(call(
                            request.getUrn(),
                            "",
                            request.getProperties(),
                            NOTHING,
                            NOTHING,
                            List.of(),
                            request.getTimeout(),
                            request.getPreview()));
            log.clearStatus(request.getUrn());
            return CreateResponse.newBuilder()
                    .setId(request.getPreview() ? "" : state.id())
                    .setProperties(PropertyValues.write(state.outputs()))
                    .build();
        });
    }

    @Override
    public void update(UpdateRequest request, StreamObserver<UpdateResponse> reply) {
        answer(reply, () -> {
            Resources.Call call = call(
                    request.getUrn(),
                    request.getId(),
                    request.getNews(),
                    request.getOlds(),
                    request.getOldInputs(),
                    request.getIgnoreChangesList(),
                    request.getTimeout(),
                    request.getPreview());
            Obj outputs = provider().serving(request.getUrn()).update(call).outputs();
            log.clearStatus(request.getUrn());
            return UpdateResponse.newBuilder()
                    .setProperties(PropertyValues.write(outputs))
                    .build();
        });
    }

    @Override
    public void read(ReadRequest request, StreamObserver<ReadResponse> reply) {
        answer(reply, () -> {
            Resources.State state = provider()
                    .serving(request.getUrn())
                    .read(call(
                            request.getUrn(),
                            request.getId(),
                            NOTHING,
                            request.getProperties(),
                            request.getInputs(),
                            List.of(),
                            0,
                            false));
            return state.id().isEmpty()
                    ? ReadResponse.getDefaultInstance()
                    : ReadResponse.newBuilder()
                            .setId(state.id())
                            .setProperties(PropertyValues.write(state.outputs()))
                            .setInputs(PropertyValues.write(state.inputs()))
                            .build();
        });
    }

    @Override
    public void delete(DeleteRequest request, StreamObserver<Empty> reply) {
        answer(reply, () -> {
            provider().components().requireUndeclared(new Urn(request.getUrn()));
            provider()
                    .serving(request.getUrn())
                    .delete(call(
                            request.getUrn(),
                            request.getId(),
                            NOTHING,
                            request.getProperties(),
                            request.getOldInputs(),
                            List.of(),
                            request.getTimeout(),
                            false));
            log.clearStatus(request.getUrn());
            return Empty.getDefaultInstance();
        });
    }

    @Override
    public void construct(ConstructRequest request, StreamObserver<ConstructResponse> reply) {
        answer(reply, () -> {
            provider().context().workers().setAvailable(request.getParallel());
            try (var monitor = new EngineMonitor(request, provider(), log)) {
                Components.Constructed component = provider()
                        .components()
                        .construct(
                                request.getType(),
                                request.getName(),
                                log.admit(request.getInputs()),
                                monitor,
                                log::about);
                return monitor.finish(component);
            }
        });
    }

    @Override
    public void invoke(InvokeRequest request, StreamObserver<InvokeResponse> reply) {
        answer(
                reply,
                () -> InvokeResponse.newBuilder()
                        .setReturn(PropertyValues.write(
                                provider().invoke(request.getTok(), log.admit(request.getArgs()), log.about(""))))
                        .build());
    }

    @Override
    public void list(ListRequest request, StreamObserver<ListResponse> reply) {
        answerAll(
                reply,
                () -> ListResponses.answer(
                        request,
                        log.admit(request.getQuery()),
                        new Lister(provider().context().cluster())));
    }

    @Override
    public void attach(PluginAttach request, StreamObserver<Empty> reply) {
        answer(reply, () -> {
            log.attach(request.getAddress());
            return Empty.getDefaultInstance();
        });
    }

    @Override
    public void parameterize(ParameterizeRequest request, StreamObserver<ParameterizeResponse> reply) {
        answer(reply, () -> Packages.parameterize(request));
    }

    @Override
    public void getMapping(GetMappingRequest request, StreamObserver<GetMappingResponse> reply) {
        answer(reply, () -> Packages.mapping(request, log.about("")));
    }

    @Override
    public void cancel(Empty request, StreamObserver<Empty> reply) {
        answer(reply, () -> {
            cancellation.cancel();
            return Empty.getDefaultInstance();
        });
    }

    private ConfiguredProvider provider() {
        return requireNonNull(configured, "The engine calls Configure first");
    }

    private Settings settings(Struct config) {
        return new Settings(log.admit(config), System.getenv());
    }

    private Resources.Call call(
            String urn,
            String id,
            Struct inputs,
            Struct outputs,
            Struct oldInputs,
            List<String> ignoreChanges,
            double timeoutSeconds,
            boolean preview) {
        return new Resources.Call(
                new Urn(urn),
                id,
                log.admit(inputs),
                log.admit(outputs, ConfiguredProvider.isRelease(urn) ? Releases.INPUTS_COPY : ""),
                log.admit(oldInputs),
                ignoreChanges,
                Duration.ofMillis((long) (timeoutSeconds * 1000)),
                preview,
                log.about(urn));
    }

    private <T> void answer(StreamObserver<T> reply, Supplier<T> action) {
        answerAll(reply, () -> List.of(action.get()));
    }

    private <T> void answerAll(StreamObserver<T> reply, Supplier<List<T>> action) {
        List<T> responses;
        try {
            responses = action.get();
        } catch (RuntimeException | StackOverflowError e) {
            reply.onError(log.failure(e));
            return;
        }
        responses.forEach(reply::onNext);
        reply.onCompleted();
    }
}
