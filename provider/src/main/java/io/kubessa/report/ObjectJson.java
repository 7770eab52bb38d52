package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Urn;

/** An object's report on its way from the plugin to the command. Loading data binding for it would slow each preview. */
final class ObjectJson {
    private ObjectJson() {}

    static Obj write(ObjectReport object) {
        ObjectRef ref = object.ref();
        return Obj.EMPTY
                .with("apiVersion", ref.apiVersion())
                .with("kind", ref.kind())
                .with("namespace", ref.namespace())
                .with("name", ref.name())
                .with("urn", object.urn().text())
                .with("action", Codes.of(object.action()))
                .with("reasons", Json.array(object.reasons().stream().map(ObjectJson::write)))
                .with("changes", Json.array(object.changes().stream().map(ObjectJson::write)))
                .with("patch", new Arr(object.patch()));
    }

    static ObjectReport read(Json object) {
        return new ObjectReport(
                new ObjectRef(
                        object.text("apiVersion"), object.text("kind"), object.text("namespace"), object.text("name")),
                new Urn(object.text("urn")),
                Codes.parse(Action.class, object.text("action")),
                object.get("reasons").items().stream()
                        .map(ObjectJson::readReason)
                        .toList(),
                object.get("changes").items().stream()
                        .map(ObjectJson::readChange)
                        .toList(),
                object.get("patch").items());
    }

    private static Obj write(Reason reason) {
        return Obj.EMPTY
                .with("code", Codes.of(reason.code()))
                .with("detail", reason.detail())
                .with("message", reason.message())
                .with("items", Json.array(reason.items().stream().map(Json::of)));
    }

    private static Reason readReason(Json reason) {
        return new Reason(
                Codes.parse(Reason.Code.class, reason.text("code")),
                reason.text("detail"),
                reason.text("message"),
                reason.get("items").items().stream().map(Json::text).toList());
    }

    private static Obj write(FieldChange change) {
        return Obj.EMPTY
                .with("path", change.path())
                .with("before", change.before())
                .with("after", change.after())
                .with("cause", Codes.of(change.cause()))
                .with("applied", Json.of(change.applied()))
                .with(
                        "writers",
                        Json.array(change.writers().stream()
                                .map(writer -> Obj.EMPTY
                                        .with("manager", writer.manager())
                                        .with("time", writer.time()))));
    }

    private static FieldChange readChange(Json change) {
        return new FieldChange(
                change.text("path"),
                change.get("before"),
                change.get("after"),
                Codes.parse(FieldChange.Cause.class, change.text("cause")),
                change.flag("applied"),
                change.get("writers").items().stream()
                        .map(writer -> new FieldChange.Writer(writer.text("manager"), writer.text("time")))
                        .toList());
    }
}
