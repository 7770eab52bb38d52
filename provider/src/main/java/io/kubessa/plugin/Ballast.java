package io.kubessa.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Makes every hundredth message large, by a field that no reader knows.
 *
 * <p>grpc-okhttp 1.82 closes a connection that has 10,000 control frames queued, but counts them as sent only when it
 * writes 8 kB at once. The engine pings on each call, so a stack of 5,000 small objects would lose its plugin.
 */
final class Ballast implements ServerInterceptor, ClientInterceptor {
    private static final int EVERY = 100;
    private static final int BYTES = 17 * 1024;
    private static final int HIGHEST_FIELD_NUMBER = (1 << 29) - 1;

    private final AtomicLong messages = new AtomicLong();

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        return next.startCall(
                new SimpleForwardingServerCall<Q, R>(call) {
                    @Override
                    public void sendMessage(R message) {
                        super.sendMessage(weighted(message));
                    }
                },
                headers);
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        return new SimpleForwardingClientCall<Q, R>(next.newCall(method, options)) {
            @Override
            public void sendMessage(Q message) {
                super.sendMessage(weighted(message));
            }
        };
    }

    @SuppressWarnings("unchecked") // A message's builder builds the message's own type.
    private <T> T weighted(T message) {
        if (messages.incrementAndGet() % EVERY != 0 || !(message instanceof Message light)) {
            return message;
        }
        var field = UnknownFieldSet.Field.newBuilder().addLengthDelimited(ByteString.copyFrom(new byte[BYTES]));
        return (T) light.toBuilder()
                .mergeUnknownFields(UnknownFieldSet.newBuilder()
                        .addField(HIGHEST_FIELD_NUMBER, field.build())
                        .build())
                .build();
    }
}
