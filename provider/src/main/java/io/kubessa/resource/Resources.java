package io.kubessa.resource;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.TypeToken;
import io.kubessa.run.GeneratedValues;
import io.kubessa.state.ResourceState;
import io.kubessa.state.StateCodec;
import io.kubessa.support.Messages;
import io.kubessa.support.Urn;
import java.time.Duration;
import java.util.List;

/** What the engine asks about a resource. Failures are {@link UserError}s. */
public interface Resources {
    /**
     * One request about one resource.
     *
     * @param inputs the new inputs; empty in Read and Delete
     * @param outputs the saved outputs; empty if the resource is new
     * @param oldInputs the inputs that the engine saved
     * @param timeout zero unless the program set one
     */
    record Call(
            Urn urn,
            String id,
            Obj inputs,
            Obj outputs,
            Obj oldInputs,
            List<String> ignoreChanges,
            Duration timeout,
            boolean preview,
            Messages messages) {
        public Call {
            inputs = inputs.without(GeneratedValues.NOTE);
        }

        TypeToken token() {
            return TypeToken.parse(urn.type());
        }

        /** What the saved outputs record. */
        ResourceState state() {
            return StateCodec.read(urn, outputs, oldInputs, inputs);
        }

        /** The reply that leaves the saved outputs as they are. */
        State unchanged() {
            return new State(id, outputs, inputs);
        }

        Call withInputs(Obj other) {
            return new Call(urn, id, other, outputs, oldInputs, ignoreChanges, timeout, preview, messages);
        }
    }

    /** The ID is "" for an object that is gone, and in a preview. */
    record State(String id, Obj outputs, Obj inputs) {
        public static final State GONE = new State("", Obj.EMPTY, Obj.EMPTY);
    }

    /** The object exists but is not ready. The stack keeps it, and the next run waits again. */
    final class NotReady extends UserError {
        private static final long serialVersionUID = 1L;

        private final transient State state;

        public NotReady(State state, String message) {
            super(message);
            this.state = state;
        }

        public State state() {
            return state;
        }
    }

    DiffAnswer diff(Call call);

    State create(Call call);

    State update(Call call);

    State read(Call call);

    void delete(Call call);
}
