package io.kubessa.cli;

import io.kubessa.support.Cancellation;
import io.kubessa.support.Messages;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** What a command has of its process. Results go to {@code out}, and remarks to {@code err}. */
final class Terminal implements Messages {
    final PrintWriter out;
    final PrintWriter err;
    final Map<String, String> env;
    final Cancellation cancellation = new Cancellation();

    /** For asking a cluster about many objects at once. */
    final Executor workers = Executors.newFixedThreadPool(16);

    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    Terminal(PrintWriter out, PrintWriter err, Map<String, String> env) {
        this.out = out;
        this.err = err;
        this.env = env;
    }

    @Override
    public void info(String text) {
        // Names come from files, and must not steer the terminal.
        err.println(text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?"));
        err.flush();
    }

    @Override
    public void warn(String text) {
        info("warning: " + text);
    }

    @Override
    public void status(String text) {
        info(text);
    }

    @Override
    public void warnOnce(String key, String text) {
        if (warned.add(key)) {
            warn(text);
        }
    }
}
