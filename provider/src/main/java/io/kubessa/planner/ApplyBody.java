package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.CrdSchemas;
import io.kubessa.kinds.Placeholders;
import io.kubessa.kinds.SecretData;
import io.kubessa.support.Metadata;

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
}
