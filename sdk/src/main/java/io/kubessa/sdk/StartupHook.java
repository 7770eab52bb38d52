package io.kubessa.sdk;

import io.fabric8.kubernetes.api.model.ObjectMeta;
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
        if (System.getenv("PULUMI_MONITOR") != null) {
            var thread = new Thread(StartupHook::startTheSerialiser, "kubessa-start");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** That is most of what the first resource costs, and Pulumi's own start leaves a processor idle. */
    private static void startTheSerialiser() {
        try {
            ModelMapper.forClass(ObjectMeta.class).serialization().asJson(new ObjectMeta());
        } catch (RuntimeException | LinkageError e) {
            // The program meets the same error if it has a model object, and can then say where.
        }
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
