package io.kubessa.kinds;

import java.util.function.Supplier;

/** How far an object is from being ready. */
@SuppressWarnings("ClassInitializationDeadlock") // Nothing but READY makes a Ready.
public sealed interface Verdict {
    Verdict READY = new Ready();

    record Ready() implements Verdict {}

    record Waiting(String progress) implements Verdict {}

    /** It will not recover by itself. */
    record Failed(String reason) implements Verdict {}

    static Verdict readyIf(boolean ready, String progress) {
        return ready ? READY : new Waiting(progress);
    }

    /** This verdict, or the next one if this is ready. */
    default Verdict and(Supplier<Verdict> next) {
        return this instanceof Ready ? next.get() : this;
    }
}
