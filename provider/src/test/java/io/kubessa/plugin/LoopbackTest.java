package io.kubessa.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Empty;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.protobuf.ProtoUtils;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class LoopbackTest {
    private static final MethodDescriptor<Empty, Empty> ECHO = MethodDescriptor.newBuilder(
                    ProtoUtils.marshaller(Empty.getDefaultInstance()),
                    ProtoUtils.marshaller(Empty.getDefaultInstance()))
            .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
            .setFullMethodName("test/echo")
            .build();

    private final Set<SocketAddress> connections = ConcurrentHashMap.newKeySet();

    /** A call that ends while its caller could still send costs each side a control frame, as the engine's pings do. */
    @Test
    void oneConnectionCarriesManyThousandSmallCalls() throws IOException {
        Server server = Loopback.serve(
                () -> ServerServiceDefinition.builder("test")
                        .addMethod(ECHO, this::answerOnce)
                        .build(),
                Runnable::run);
        ManagedChannel channel = Loopback.connect("127.0.0.1:" + server.getPort());
        try {
            for (int i = 0; i < 11_000; i++) {
                assertThat(call(channel)).as("Call " + i).isEqualTo(Status.Code.OK);
            }
            assertThat(connections).hasSize(1);
        } finally {
            channel.shutdownNow();
            server.shutdownNow();
        }
    }

    private ServerCall.Listener<Empty> answerOnce(ServerCall<Empty, Empty> call, Metadata headers) {
        connections.add(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
        call.request(1);
        return new ServerCall.Listener<>() {
            @Override
            public void onMessage(Empty message) {
                call.sendHeaders(new Metadata());
                call.sendMessage(Empty.getDefaultInstance());
                call.close(Status.OK, new Metadata());
            }
        };
    }

    private static Status.Code call(ManagedChannel channel) {
        var outcome = new CompletableFuture<Status.Code>();
        ClientCall<Empty, Empty> call = channel.newCall(ECHO, CallOptions.DEFAULT);
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        outcome.complete(status.getCode());
                    }
                },
                new Metadata());
        call.request(1);
        call.sendMessage(Empty.getDefaultInstance());
        return outcome.join();
    }
}
