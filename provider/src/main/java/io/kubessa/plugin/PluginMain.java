package io.kubessa.plugin;

import com.google.protobuf.CodedInputStream;
import io.grpc.BindableService;
import io.grpc.Server;
import io.kubessa.run.RunFolder;
import io.kubessa.support.Cancellation;
import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The plugin's process. The engine passes its own address, and reads ours from the first line of output. Without an
 * address, the plugin waits for engines to attach.
 */
public final class PluginMain {
    /** Real CRDs nest deeper than protobuf's 100 levels. */
    private static final int DEEPEST_MESSAGE = 1000;

    private static final Duration PARENT_CHECK = Duration.ofMillis(500);

    private PluginMain() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException, InterruptedException {
        Optional<String> engine = Arrays.stream(arguments)
                .filter(argument -> argument.matches("[^-].*:\\d+"))
                .reduce((first, last) -> last);
        // Read before the port is told: after that the engine may die, and another process be the parent.
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        Field limit = CodedInputStream.class.getDeclaredField("defaultRecursionLimit");
        limit.setAccessible(true);
        limit.setInt(null, DEEPEST_MESSAGE);

        ExecutorService threads = Executors.newCachedThreadPool();
        var cancellation = new Cancellation();
        // A plugin that engines attach to is no child of theirs, and has no siblings.
        var siblings = new SiblingPlugins(
                RunFolder.of(parent.filter(any -> engine.isPresent()).orElseGet(ProcessHandle::current)));
        BindableService service = engine.isPresent()
                ? new ProviderService(new EngineLog(engine.get()), siblings, cancellation, threads)
                : new ServicePerConnection(
                        () -> new ProviderService(new EngineLog(""), siblings, new Cancellation(), threads));
        Server server = Loopback.serve(service, threads);
        siblings.servesOn(server.getPort());
        System.out.println(server.getPort());
        System.out.flush();
        if (engine.isEmpty()) {
            System.err.println(
                    "This is Kubessa's plugin, which the Pulumi CLI starts. To use it in a project, run `kubessa enable` there."
                            + " To debug it, leave it running and set PULUMI_DEBUG_PROVIDERS=kubernetes:"
                            + server.getPort() + ".");
        }

        // An engine that is killed says nothing to its plugins.
        while (ProcessHandle.current().parent().equals(parent)) {
            Thread.sleep(PARENT_CHECK.toMillis());
        }
        cancellation.cancel();
        Runtime.getRuntime().halt(1);
    }
}
