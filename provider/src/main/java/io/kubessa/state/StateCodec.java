package io.kubessa.state;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.KeySpelling;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.Optional;

/** A resource's outputs: the live object, the official plugin's three keys, and {@code __kubessa}. */
public final class StateCodec {
    private static final int FORMAT = 1;
    private static final String OURS = "__kubessa";
    private static final String INPUTS = "__inputs";
    private static final String MANAGER = "__fieldManager";
    private static final String INITIAL_VERSION = "__initialApiVersion";

    private StateCodec() {}

    /**
     * Reads outputs that we or the official plugin's v3 or v4 wrote.
     *
     * @param oldInputs the inputs that the engine saved, for outputs that hold none
     * @param newInputs from which a CRD's omitted schemas come back, if they are the same
     */
    public static ResourceState read(Urn urn, Obj stored, Obj oldInputs, Obj newInputs) {
        Json ours = stored.get(OURS);
        if (ours.get("version").numberOr(FORMAT) > FORMAT) {
            throw new UserError("Its state was written by a newer Kubessa (format " + ours.text("version")
                    + "). Upgrade Kubessa; nothing was changed.");
        }
        Obj outputs = KeySpelling.toKubernetes(stored);
        Obj object = outputs.without(OURS, INPUTS, MANAGER, INITIAL_VERSION);
        Obj inputs = InputNormalizer.normalize(
                outputs.get(INPUTS).isPresent() ? outputs.get(INPUTS).asObj() : oldInputs, TypeToken.parse(urn.type()));
        if (!ours.text("schemas").isEmpty() && ours.text("schemas").equals(CrdSchemas.digest(newInputs))) {
            inputs = CrdSchemas.restore(inputs, newInputs);
        }
        Optional<String> settled =
                Optional.of(ours.get("settled")).filter(Json::isPresent).map(Json::text);
        return new ResourceState(
                new SavedState(
                        object, inputs, outputs.text(MANAGER), mark(urn, ours, object), ours.text("cluster"), settled),
                outputs.text(INITIAL_VERSION).isEmpty() ? object.text("apiVersion") : outputs.text(INITIAL_VERSION),
                ours.text("schemas").isEmpty() ? CrdSchemas.digest(inputs) : ours.text("schemas"),
                ours.flag("unconfirmed"));
    }

    public static Obj write(ResourceState state, OutputSecrets secrets) {
        SavedState saved = state.saved();
        Obj ours = Obj.EMPTY
                .with("version", Json.of(FORMAT))
                .with(
                        "mark",
                        saved.mark()
                                .<Json>map(mark ->
                                        Obj.EMPTY.with("key", mark.key()).with("value", mark.value()))
                                .orElse(Json.ABSENT))
                .with("cluster", saved.cluster().isEmpty() ? Json.ABSENT : Json.of(saved.cluster()))
                .with("settled", saved.settled().map(Json::of).orElse(Json.ABSENT))
                .with("schemas", state.schemas().isEmpty() ? Json.ABSENT : Json.of(state.schemas()))
                .with("unconfirmed", state.unconfirmed() ? Json.of(true) : Json.ABSENT);
        Obj visible = CrdSchemas.omit(Annotation.LAST_APPLIED.removeFrom(Mark.strip(saved.object())));
        return KeySpelling.toSdk(secrets.mark(visible, saved))
                .with(INPUTS, CrdSchemas.omit(saved.inputs()))
                .with(INITIAL_VERSION, state.initialApiVersion())
                .with(MANAGER, saved.manager())
                .with(OURS, ours);
    }

    /** The official plugin drops our key when it writes, but its outputs show the object's marks. */
    private static Optional<Mark> mark(Urn urn, Json ours, Obj object) {
        return ours.get("mark").isPresent()
                ? Optional.of(new Mark(ours.text("mark", "key"), ours.text("mark", "value")))
                : Holders.markOf(urn, object);
    }
}
