package io.kubessa.e2e;

import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import pulumirpc.CallbackOuterClass.Callback;
import pulumirpc.CallbackOuterClass.CallbackInvokeRequest;
import pulumirpc.CallbackOuterClass.CallbackInvokeResponse;
import pulumirpc.CallbacksGrpc;
import pulumirpc.Resource.RegisterResourceHookRequest;
import pulumirpc.Resource.RegisterResourceRequest;
import pulumirpc.Resource.ResourceHookResponse;
import pulumirpc.ResourceMonitorGrpc;

/** A component with a hook that forbids its creation. The Java SDK has no hooks, so this speaks to the engine itself. */
public final class HookProgram extends CallbacksGrpc.CallbacksImplBase {
    static final String OBJECTION = "no deployments on Fridays";

    public static void main(String[] args) throws IOException {
        Server hooks = NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
                .addService(new HookProgram())
                .build()
                .start();
        ManagedChannel channel = Grpc.newChannelBuilder(
                        System.getenv("PULUMI_MONITOR"), InsecureChannelCredentials.create())
                .build();
        var monitor = ResourceMonitorGrpc.newBlockingStub(channel);
        try {
            monitor.registerResourceHook(RegisterResourceHookRequest.newBuilder()
                    .setName("forbid")
                    .setCallback(Callback.newBuilder()
                            .setTarget("127.0.0.1:" + hooks.getPort())
                            .setToken("forbid"))
                    .build());
            monitor.registerResource(RegisterResourceRequest.newBuilder()
                    .setType("kubernetes:yaml/v2:ConfigFile")
                    .setName("app")
                    .setRemote(true)
                    .setObject(Struct.newBuilder()
                            .putFields(
                                    "file",
                                    Value.newBuilder()
                                            .setStringValue("app.yaml")
                                            .build()))
                    .setHooks(RegisterResourceRequest.ResourceHooksBinding.newBuilder()
                            .addBeforeCreate("forbid"))
                    .build());
        } finally {
            channel.shutdownNow();
            hooks.shutdownNow();
        }
    }

    @Override
    public void invoke(CallbackInvokeRequest request, StreamObserver<CallbackInvokeResponse> reply) {
        reply.onNext(CallbackInvokeResponse.newBuilder()
                .setResponse(ResourceHookResponse.newBuilder()
                        .setError(OBJECTION)
                        .build()
                        .toByteString())
                .build());
        reply.onCompleted();
    }
}
