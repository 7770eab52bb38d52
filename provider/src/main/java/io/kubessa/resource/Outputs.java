package io.kubessa.resource;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.SavedState;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.OutputSecrets;
import io.kubessa.state.ResourceState;
import io.kubessa.state.StateCodec;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;

/** Turns a resource's state into outputs, with every secret marked that this run knows of. */
final class Outputs {
    private Outputs() {}

    static Obj afterWrite(Urn urn, ResourceState state, Optional<SavedState> before, ProviderContext context) {
        return StateCodec.write(
                state,
                secrets(
                        urn,
                        state.saved().ref(),
                        before.map(SavedState::inputs).orElse(Obj.EMPTY),
                        before.map(SavedState::object).orElse(Obj.EMPTY),
                        false,
                        context));
    }

    static OutputSecrets secretsAfterRead(Urn urn, ObjectRef ref, Obj before, ProviderContext context) {
        return secrets(urn, ref, before, before, true, context);
    }

    private static OutputSecrets secrets(
            Urn urn, ObjectRef ref, Obj lingering, Obj stored, boolean onlyRead, ProviderContext context) {
        return new OutputSecrets(
                urn,
                context.secrets(),
                List.copyOf(context.ledger().declarationsOf(ref.identity()).values()),
                lingering,
                stored,
                onlyRead);
    }
}
