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
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executor;

/**
 * The gRPC connections to and from the engine. OkHttp's transport would start sooner than Netty's, but in 1.82 it
 * closes a connection after 10,000 small calls.
 */
final class Loopback {
    private static final int LARGEST_MESSAGE = 400 * 1024 * 1024;
    private static final int WINDOW = 4 * 1024 * 1024;

    /** What Netty would otherwise look for or set up at each start, to no gain on loopback. */
    private static final Map<String, String> NETTY_SETTINGS = Map.of(
            "transport.noNative", "true",
            "machineId", "00:00:00:00:00:00:00:01",
            "processId", "1",
            "jfr.enabled", "false",
            "leakDetection.level", "disabled",
            "noKeySetOptimization", "true");

    private static final EventLoopGroup EVENTS = eventLoop();

    private Loopback() {}

    static Server serve(BindableService service, Executor threads) throws IOException {
        var address = new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
        return NettyServerBuilder.forAddress(address, InsecureServerCredentials.create())
                .channelType(NioServerSocketChannel.class)
                .bossEventLoopGroup(EVENTS)
                .workerEventLoopGroup(EVENTS)
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .flowControlWindow(WINDOW)
                .executor(threads)
                .addService(service)
                .build()
                .start();
    }

    static ManagedChannel connect(String address) {
        int colon = address.lastIndexOf(':');
        var engine = new InetSocketAddress(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
        return NettyChannelBuilder.forAddress(engine, InsecureChannelCredentials.create())
                .channelType(NioSocketChannel.class)
                .eventLoopGroup(EVENTS)
                .proxyDetector(target -> null)
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .flowControlWindow(WINDOW)
                .disableRetry()
                .intercept(new Detached())
                .build();
    }

    /** One thread is enough, since it only moves bytes: messages are parsed on the threads that serve the calls. */
    private static EventLoopGroup eventLoop() {
        NETTY_SETTINGS.forEach((name, value) -> System.setProperty("io.grpc.netty.shaded.io.netty." + name, value));
        return new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("engine", true), NioIoHandler.newFactory());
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
}
