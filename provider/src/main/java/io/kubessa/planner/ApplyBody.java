package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Placeholders;
import io.kubessa.kinds.SecretData;
import io.kubessa.support.Metadata;
import tools.jackson.core.JacksonException;

/** Turns inputs into what is sent to the server. */
final class ApplyBody {
    private ApplyBody() {}

    static Obj of(Obj inputs) {
        Obj body = SecretData.foldStringData(CrdSchemas.unpack(inputs).plain().asObj());
        return Placeholders.removeFrom(Annotation.LAST_APPLIED.removeFrom(Metadata.VERSION.set(body, Json.ABSENT)));
    }

    static Obj withoutNulls(Obj inputs) {
        return inputs.rewrite(value -> value.isNull() ? Json.ABSENT : value).asObj();
    }

    /** What kubectl last applied client-side; empty if the annotation is missing or damaged. */
    static Obj lastApplied(Obj live) {
        try {
            return of(JsonText.parse(Annotation.LAST_APPLIED.on(live)).asObj());
        } catch (JacksonException missingOrDamaged) {
            return Obj.EMPTY;
        }
    }
}
