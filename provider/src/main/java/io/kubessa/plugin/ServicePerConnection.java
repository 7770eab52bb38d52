package io.kubessa.plugin;

import static java.util.Objects.requireNonNull;

import io.grpc.BindableService;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import java.net.SocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * For a plugin that engines attach to. An engine connects once for each provider and each phase of a run, where it would
 * otherwise start a process, so each connection gets a provider of its own: none may use another's cluster.
 */
final class ServicePerConnection implements BindableService, ServerInterceptor {
    private final Supplier<BindableService> newService;
    private final Map<SocketAddress, ServerServiceDefinition> services = new ConcurrentHashMap<>();

    ServicePerConnection(Supplier<BindableService> newService) {
        this.newService = newService;
    }

    @Override
    public ServerServiceDefinition bindService() {
        return ServerInterceptors.intercept(newService.get(), this);
    }

    @Override
    @SuppressWarnings("unchecked") // All the services are of one class, so a method's name settles its types.
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> unused) {
        SocketAddress engine = requireNonNull(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
        String method = call.getMethodDescriptor().getFullMethodName();
        if (method.endsWith("/Handshake")) {
            // The port may be that of an earlier connection.
            services.remove(engine);
        }
        ServerServiceDefinition service =
                services.computeIfAbsent(engine, address -> newService.get().bindService());
        return ((ServerCallHandler<Q, R>) service.getMethod(method).getServerCallHandler()).startCall(call, headers);
    }
}
