package io.kubessa.sdk;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.collect.MapMaker;
import com.pulumi.deployment.internal.DeploymentImpl;
import com.pulumi.deployment.internal.DeploymentInternal;
import com.pulumi.deployment.internal.EngineLogger;
import com.pulumi.deployment.internal.Monitor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/**
 * Wraps private parts of a running deployment, for what Pulumi's SDK has no setting. Each fix stands alone, and a program
 * runs without one that another version of that SDK does not admit.
 */
final class DeploymentFixes {
    private static final Set<DeploymentImpl> FIXED =
            Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

    private interface Fix {
        void applyTo(DeploymentImpl deployment) throws ReflectiveOperationException;
    }

    private DeploymentFixes() {}

    /** Fixes this thread's deployment, if there is one, and only once. */
    static synchronized void apply() {
        if (DeploymentInternal.getInstanceOptional().orElse(null) instanceof DeploymentImpl deployment
                && FIXED.add(deployment)) {
            attempt(deployment, DeploymentFixes::hideValues, "may write secrets to --debug and --event-log");
            attempt(deployment, DeploymentFixes::filterMonitor, "hides keys that start with __ from live()");
            attempt(deployment, DeploymentFixes::pausePolling, "may keep a processor busy while it waits");
            attempt(deployment, DeploymentFixes::shortenFailures, "prints whole stack traces");
        }
    }

    private static void attempt(DeploymentImpl deployment, Fix fix, String otherwise) {
        try {
            fix.applyTo(deployment);
        } catch (ReflectiveOperationException | ClassCastException | IllegalArgumentException e) {
            deployment
                    .getLog()
                    .warn("This version of Pulumi's SDK " + otherwise + ". Use the version that Kubessa depends on.");
        }
    }

    /** Each registration and its result go to the engine's debug log, with their secrets in clear. */
    private static void hideValues(DeploymentImpl deployment) throws ReflectiveOperationException {
        var values = Pattern.compile("(?s)\\A(Registering resource monitor .*?), (?:request|result)=.*");
        wrap(deployment.getLog(), "logger", EngineLogger.class, logger -> (proxy, method, arguments) -> {
            if (method.getName().equals("debugAsync") && arguments[0] instanceof String message) {
                arguments[0] = values.matcher(message).replaceFirst("$1");
            }
            return method.invoke(logger, arguments);
        });
    }

    private static void filterMonitor(DeploymentImpl deployment) throws ReflectiveOperationException {
        for (var part : List.of("invoke", "registerResource")) {
            wrap(field(deployment, part).get(deployment), "monitor", Monitor.class, MonitorFilter::new);
        }
    }

    private static void pausePolling(DeploymentImpl deployment) throws ReflectiveOperationException {
        var runner = deployment.getRunner();
        var field = field(runner, "inFlightTasks");
        @SuppressWarnings("unchecked") // As Pulumi declares it.
        var tasks = (Map<CompletableFuture<Void>, List<String>>) field.get(runner);
        field.set(runner, new PausingTasks(tasks));
    }

    private static void shortenFailures(DeploymentImpl deployment) throws ReflectiveOperationException {
        var runner = deployment.getRunner();
        var failures = (Collection<?>) field(runner, "swallowedExceptions").get(runner);
        wrap(runner, "engineLogger", EngineLogger.class, logger -> (proxy, method, arguments) -> {
            if (method.getName().equals("errorAsync")
                    && arguments.length == 1
                    && Iterables.getLast(failures, null) instanceof Throwable failure) {
                var report = FailureReport.of(failure);
                if (report.isPresent() && !report.get().equals(arguments[0])) {
                    var unused = logger.debugAsync(Throwables.getStackTraceAsString(failure));
                }
                if (report.isPresent()) {
                    return reportOnce(logger, report.get());
                }
            }
            return method.invoke(logger, arguments);
        });
    }

    /** Pulumi's SDK also logs an error to the console, and the CLI then shows both. */
    private static CompletableFuture<Void> reportOnce(EngineLogger logger, String report) {
        var console = Logger.getLogger(DeploymentImpl.class.getName());
        var filter = console.getFilter();
        console.setFilter(
                record -> !report.equals(record.getMessage()) && (filter == null || filter.isLoggable(record)));
        try {
            return logger.errorAsync(report);
        } finally {
            console.setFilter(filter);
        }
    }

    private static <T> void wrap(Object owner, String name, Class<T> type, Function<T, InvocationHandler> wrapper)
            throws ReflectiveOperationException {
        var field = field(owner, name);
        var handler = wrapper.apply(type.cast(field.get(owner)));
        field.set(owner, Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        var field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
