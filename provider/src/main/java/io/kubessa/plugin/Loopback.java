package io.kubessa.plugin;

import io.grpc.BindableService;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.InsecureChannelCredentials;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.okhttp.OkHttpServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;

/** The gRPC connections to and from the engine. OkHttp's transport starts faster than Netty's. */
final class Loopback {
    private static final int LARGEST_MESSAGE = 400 * 1024 * 1024;
    private static final int WINDOW = 4 * 1024 * 1024;

    private Loopback() {}

    static Server serve(BindableService service, Executor threads) throws IOException {
        return OkHttpServerBuilder.forPort(
                        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0),
                        InsecureServerCredentials.create())
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .flowControlWindow(WINDOW)
                .executor(threads)
                .intercept(new Ballast())
                .addService(service)
                .build()
                .start();
    }

    /** Keeps a call from being cancelled when the engine's call that happened to run on its thread ends. */
    private static final class Detached implements ClientInterceptor {
        @Override
        public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
            Context caller = Context.ROOT.attach();
            try {
                return next.newCall(method, options);
            } finally {
                Context.ROOT.detach(caller);
            }
        }
    }

    static ManagedChannel connect(String address) {
        int colon = address.lastIndexOf(':');
        return OkHttpChannelBuilder.forAddress(
                        address.substring(0, colon),
                        Integer.parseInt(address.substring(colon + 1)),
                        InsecureChannelCredentials.create())
                .proxyDetector(target -> null)
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .flowControlWindow(WINDOW)
                .disableRetry()
                .intercept(new Detached(), new Ballast())
                .build();
    }
}
