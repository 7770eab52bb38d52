package io.kubessa.run;

/** How a component's child leaves the rest of its wait to the component, and frees the engine's worker. */
public interface WaitHandover {
    /** Whether objects that nobody told to wait for this one are held back until its step ends. */
    boolean holdsBackOthers();

    /** The component runs the wait once the step has ended. It throws if the object does not become ready. */
    void accept(Runnable restOfWait);
}
