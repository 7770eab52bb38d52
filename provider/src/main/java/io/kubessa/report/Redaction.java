package io.kubessa.report;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.SecretData;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.secrets.SecretMarks;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Metadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes the secrets out of one object's values. It comes before any cutting or escaping, which would hide them from a mask. */
final class Redaction {
    static final Json HIDDEN = Json.of("[hidden]");

    private final ObjectRef ref;
    private final List<Obj> templates;
    private final SecretMask own = new SecretMask();
    private final UnaryOperator<String> runSecrets;

    /** {@code templates} are forms of the object in which its secrets are marked. */
    Redaction(ObjectRef ref, List<Obj> templates, UnaryOperator<String> runSecrets) {
        this.ref = ref;
        this.templates = templates;
        this.runSecrets = runSecrets;
        templates.forEach(own::learn);
    }

    static Redaction of(DesiredObject desired, UnaryOperator<String> runSecrets) {
        Stream<Obj> saved = desired.saved().stream().flatMap(state -> Stream.of(state.inputs(), state.object()));
        return new Redaction(
                desired.ref(), Stream.concat(Stream.of(desired.inputs()), saved).toList(), runSecrets);
    }

    String text(String text) {
        return runSecrets.apply(own.apply(text));
    }

    /** The value at this place, with a mark on each part that is secret there. */
    Json marked(FieldPath path, Json value) {
        Json marked = SecretData.contains(ref, path, value) ? Json.secret(value) : value;
        for (Obj template : templates) {
            marked = SecretMarks.copy(path.in(template), marked);
        }
        return marked;
    }

    /** Keeps the keys and the shape. */
    Json value(FieldPath path, Json value) {
        return masked(marked(path, value), false);
    }

    /** The inputs as they are sent. What names the object stays readable, as it is in the resource's ID. */
    Obj manifest(Obj inputs) {
        Obj manifest = masked(SecretData.markWithCopies(CrdSchemas.unpack(inputs), inputs), false)
                .asObj();
        for (FieldPath path : Metadata.IDENTITY) {
            manifest = path.in(inputs) instanceof Str name ? path.set(manifest, name) : manifest;
        }
        return manifest;
    }

    FieldChange change(Change change, FieldChange.Cause cause, boolean applied) {
        UnaryOperator<Json> shown = side -> listsKeys(change) ? masked(side, false) : value(change.path(), side);
        return new FieldChange(
                text(change.path().toString()),
                change.mayBeSecret() ? HIDDEN : shown.apply(change.live()),
                shown.apply(change.result()),
                cause,
                applied,
                change.owners().stream()
                        .map(owner -> new FieldChange.Writer(
                                text(owner.toString()), owner.entry().text("time")))
                        .distinct()
                        .toList());
    }

    /** A change of order has the keys of a list's entries for its values, and not the secrets that the entries hold. */
    private boolean listsKeys(Change change) {
        return change.live().item(0) instanceof Str
                && change.result().item(0) instanceof Str
                && templates.stream()
                        .map(change.path()::in)
                        .anyMatch(list -> list instanceof Arr && list.item(0) instanceof Obj)
                && templates.stream().map(change.path()::in).noneMatch(Json.Secret.class::isInstance);
    }

    private Json masked(Json value, boolean insideASecret) {
        boolean secret = insideASecret || value instanceof Json.Secret;
        Json plain = value.unwrapped();
        if (plain instanceof Obj) {
            var fields = new LinkedHashMap<String, Json>();
            plain.fields().forEach((key, field) -> fields.put(text(key), masked(field, secret)));
            return new Obj(fields);
        }
        if (plain instanceof Arr) {
            return Json.array(plain.items().stream().map(item -> masked(item, secret)));
        }
        if (secret && !(plain instanceof Json.Special)) {
            return Json.of(SecretMask.MASKED);
        }
        return plain instanceof Str text ? Json.of(text(text.value())) : plain;
    }
}
