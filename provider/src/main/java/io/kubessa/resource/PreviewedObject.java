package io.kubessa.resource;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.kinds.ServerAllocatedFields;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import java.util.LinkedHashMap;

/** What a resource's dependents get to see of its object in a preview. */
final class PreviewedObject {
    private PreviewedObject() {}

    static Obj of(Plan plan, DesiredObject desired) {
        if (plan instanceof Plan.Update update) {
            return update.write().isPresent()
                    ? ServerAllocatedFields.withNextVersion(update.result())
                    : update.result();
        }
        if (plan instanceof Plan.Create create) {
            return ServerAllocatedFields.onNewObject(create.result());
        }
        return desired.saved()
                .map(saved -> ServerAllocatedFields.withNextVersion(
                        overlay(saved.object(), desired.inputs()).asObj()))
                .orElseGet(() -> ServerAllocatedFields.onNewObject(desired.inputs()));
    }

    private static Json overlay(Json below, Json above) {
        if (!(below instanceof Obj) || !(above instanceof Obj)) {
            return above;
        }
        var fields = new LinkedHashMap<>(below.fields());
        above.fields().forEach((key, value) -> fields.put(key, overlay(below.get(key), value)));
        return new Obj(fields);
    }
}
