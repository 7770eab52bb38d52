package io.kubessa.sdk;

import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Not for programs. The SDK has to act before {@code Pulumi.run} starts the program's lambda, and the only code of others
 * that runs then is what gRPC finds as a service. This one resolves no names, and gRPC drops it at once.
 */
public final class StartupHook extends NameResolverProvider {
    /** For the service loader. */
    public StartupHook() {
        CommonPool.widen();
    }

    @Override
    protected boolean isAvailable() {
        return false;
    }

    @Override
    protected int priority() {
        return 0;
    }

    @Override
    public @Nullable NameResolver newNameResolver(URI target, NameResolver.Args args) {
        return null;
    }

    @Override
    public String getDefaultScheme() {
        return "kubessa";
    }
}
