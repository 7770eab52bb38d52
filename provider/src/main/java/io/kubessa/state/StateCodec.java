package io.kubessa.state;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Jobs;
import io.kubessa.kinds.KeySpelling;
import io.kubessa.kinds.TypeToken;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Holder;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.Optional;

/** A resource's outputs: the live object, the official plugin's three keys, and {@code __kubessa}. */
public final class StateCodec {
    public static final int FORMAT = 2;
    /** The output that holds what only Kubessa saves. */
    public static final String OURS = "__kubessa";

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
        requireKnownFormat(stored);
        Json ours = stored.get(OURS);
        // Format 1 and the official plugin respelt such keys in objects of every kind.
        Obj outputs = ours.get("version").numberOr(1) == 1
                ? KeySpelling.toKubernetesEverywhere(stored)
                : KeySpelling.toKubernetes(stored);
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
                        object,
                        inputs,
                        outputs.text(MANAGER),
                        ours.isPresent() ? mark(ours.get("mark")) : markShownBy(urn, object, outputs.text(MANAGER)),
                        ours.text("cluster"),
                        settled,
                        ours.flag("failed") || Jobs.hasFailed(object)),
                outputs.text(INITIAL_VERSION).isEmpty() ? object.text("apiVersion") : outputs.text(INITIAL_VERSION),
                ours.text("schemas").isEmpty() ? CrdSchemas.digest(inputs) : ours.text("schemas"),
                ours.flag("unconfirmed"));
    }

    public static void requireKnownFormat(Obj outputs) {
        if (outputs.get(OURS, "version").numberOr(FORMAT) > FORMAT) {
            throw new UserError("Its state was written by a newer Kubessa (format " + outputs.text(OURS, "version")
                    + "). Upgrade Kubessa; nothing was changed.");
        }
    }

    public static Obj write(ResourceState state, OutputSecrets secrets) {
        SavedState saved = state.saved();
        Obj ours = Obj.EMPTY
                .with("version", Json.of(FORMAT))
                .with(
                        "mark",
                        saved.mark().<Json>map(mark -> Json.of(mark.toString())).orElse(Json.ABSENT))
                .with("cluster", saved.cluster().isEmpty() ? Json.ABSENT : Json.of(saved.cluster()))
                .with("settled", saved.settled().map(Json::of).orElse(Json.ABSENT))
                .with("schemas", state.schemas().isEmpty() ? Json.ABSENT : Json.of(state.schemas()))
                .with("failed", saved.failed() ? Json.of(true) : Json.ABSENT)
                .with("unconfirmed", state.unconfirmed() ? Json.of(true) : Json.ABSENT);
        Obj visible = CrdSchemas.omitIfLarge(Annotation.LAST_APPLIED.removeFrom(Mark.withoutLabels(saved.object())));
        return KeySpelling.toSdk(secrets.mark(visible, saved))
                .with(INPUTS, CrdSchemas.omit(saved.inputs()))
                .with(INITIAL_VERSION, state.initialApiVersion())
                .with(MANAGER, saved.manager())
                .with(OURS, ours);
    }

    /** Format 1 saved a mark as its label. */
    private static Optional<Mark> mark(Json stored) {
        return stored instanceof Obj label
                ? Mark.ofLabel(label.text("key"), label.text("value"))
                : Mark.parse(stored.text());
    }

    /** The official plugin drops our key when it writes, but its outputs show the object's marks. */
    private static Optional<Mark> markShownBy(Urn urn, Obj object, String manager) {
        return Holders.markOf(urn, object)
                .or(() -> Holders.of(object).applyingAs(manager).stream()
                        .map(Holder::mark)
                        .findFirst());
    }
}
