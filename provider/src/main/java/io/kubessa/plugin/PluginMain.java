package io.kubessa.plugin;

import com.google.protobuf.CodedInputStream;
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
import io.kubessa.model.Cancellation;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The plugin's process. The engine passes its own address, and reads ours from the first line of output. */
public final class PluginMain {
    private static final int LARGEST_MESSAGE = 400 * 1024 * 1024;

    /** Real CRDs nest deeper than protobuf's 100 levels. */
    private static final int DEEPEST_MESSAGE = 1000;

    private static final Duration PARENT_CHECK = Duration.ofMillis(500);

    private PluginMain() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException, InterruptedException {
        Optional<String> engine = Arrays.stream(arguments)
                .filter(argument -> argument.matches("[^-].*:\\d+"))
                .reduce((first, last) -> last);
        if (engine.isEmpty()) {
            System.err.println(
                    "This is Kubessa's plugin, which the Pulumi CLI starts. To use it in a project, run `kubessa enable` there.");
            System.exit(2);
        }
        // Read before the port is told: after that the engine may die, and another process be the parent.
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        Field limit = CodedInputStream.class.getDeclaredField("defaultRecursionLimit");
        limit.setAccessible(true);
        limit.setInt(null, DEEPEST_MESSAGE);

        ExecutorService threads = Executors.newCachedThreadPool();
        var cancellation = new Cancellation();
        var service = new ProviderService(new Door(engine.get()), cancellation, threads);
        Server server = OkHttpServerBuilder.forPort(
                        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0),
                        InsecureServerCredentials.create())
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .flowControlWindow(4 * 1024 * 1024)
                .executor(threads)
                .addService(service)
                .build()
                .start();
        System.out.println(server.getPort());
        System.out.flush();

        // An engine that is killed says nothing to its plugins.
        while (ProcessHandle.current().parent().equals(parent)) {
            Thread.sleep(PARENT_CHECK.toMillis());
        }
        cancellation.cancel();
        Runtime.getRuntime().halt(1);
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
                .flowControlWindow(4 * 1024 * 1024)
                .disableRetry()
                .intercept(new Detached())
                .build();
    }
}
