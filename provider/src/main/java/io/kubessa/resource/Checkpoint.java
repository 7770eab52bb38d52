package io.kubessa.resource;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.CrdSchemas;
import io.kubessa.plan.Saved;
import io.kubessa.ssa.Mark;
import java.util.Optional;

/**
 * A resource's outputs: the live object, the official plugin's three keys, and {@code __kubessa}.
 *
 * @param schemas the digest of a CRD's schemas, which are left out of both the object and the inputs
 * @param unconfirmed whether the wait for readiness had not ended when this was saved
 */
record Checkpoint(Saved saved, String initialApiVersion, String schemas, boolean unconfirmed) {
    private static final int FORMAT = 1;
    private static final String OURS = "__kubessa";
    private static final String INPUTS = "__inputs";
    private static final String MANAGER = "__fieldManager";
    private static final String INITIAL_VERSION = "__initialApiVersion";

    /** Reads outputs that we or any version of the official plugin wrote. */
    static Checkpoint read(Resources.Call call) {
        Obj outputs = KeySpelling.toKubernetes(call.outputs());
        Json ours = outputs.get(OURS);
        if (ours.get("version").numberOr(FORMAT) > FORMAT) {
            throw new UserError("Its state was written by a newer Kubessa (format " + ours.text("version")
                    + "). Upgrade Kubessa; nothing was changed.");
        }
        boolean ancient =
                outputs.get("live").isPresent() && !outputs.get("kind").isPresent();
        Obj object = ancient ? outputs.get("live").asObj() : outputs.without(OURS, INPUTS, MANAGER, INITIAL_VERSION);
        Json written = outputs.get(ancient ? "inputs" : INPUTS);
        Obj inputs = Normalizer.normalize(
                written.isPresent() ? written.asObj() : call.oldInputs(),
                Token.parse(call.urn().type()));
        if (!ours.text("schemas").isEmpty() && ours.text("schemas").equals(CrdSchemas.digest(call.inputs()))) {
            inputs = CrdSchemas.restore(inputs, call.inputs());
        }
        // The official plugin drops our key when it writes, but its outputs show every label.
        Optional<Mark> mark = ours.get("mark").isPresent()
                ? Optional.of(new Mark(ours.text("mark", "key"), ours.text("mark", "value")))
                : Mark.fresh(call.urn(), ObjectRef.of(object)).counterpartOn(object);
        Optional<String> settled =
                Optional.of(ours.get("settled")).filter(Json::isPresent).map(Json::text);
        String initial =
                outputs.text(INITIAL_VERSION).isEmpty() ? object.text("apiVersion") : outputs.text(INITIAL_VERSION);
        String schemas = ours.text("schemas").isEmpty() ? CrdSchemas.digest(inputs) : ours.text("schemas");
        return new Checkpoint(
                new Saved(object, inputs, outputs.text(MANAGER), mark, ours.text("cluster"), settled),
                initial,
                schemas,
                ours.flag("unconfirmed"));
    }

    Obj toOutputs(OutputSecrets secrets) {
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
                .with("schemas", schemas.isEmpty() ? Json.ABSENT : Json.of(schemas))
                .with("unconfirmed", unconfirmed ? Json.of(true) : Json.ABSENT);
        Obj visible = CrdSchemas.omit(Annotation.LAST_APPLIED.removeFrom(Mark.strip(saved.object())));
        return KeySpelling.toSdk(secrets.mark(visible, saved).with(INPUTS, CrdSchemas.omit(saved.inputs())))
                .with(INITIAL_VERSION, initialApiVersion)
                .with(MANAGER, saved.manager())
                .with(OURS, ours);
    }
}
