package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.common.ObjectRef;
import io.kubessa.report.FieldChange.Cause;
import io.kubessa.support.Urn;
import java.time.Instant;
import java.util.List;

/** Reports for tests. */
final class Reports {
    static final String STACK = "urn:pulumi:prod::shop::";

    private Reports() {}

    static Report of(ObjectReport... objects) {
        return of(List.of(objects), List.of());
    }

    static Report of(List<ObjectReport> objects, List<Report.Problem> problems) {
        return new Report(Report.Source.PREVIEW, "shop/prod", Instant.EPOCH, problems, objects, List.of());
    }

    static ObjectReport object(Action action, String name, Reason... reasons) {
        var ref = new ObjectRef("v1", "ConfigMap", "shop", name);
        return ObjectReport.of(new Urn(STACK + ref.token() + "::" + name), ref, action, reasons);
    }

    static ObjectReport deleted(String name) {
        return object(Action.DELETED, name, Reason.of(Reason.Code.DELETE, "The program no longer declares it."));
    }

    static ObjectReport updated(String name, FieldChange... changes) {
        ObjectReport plain = object(Action.UPDATED, name);
        return new ObjectReport(plain.ref(), plain.urn(), Action.UPDATED, List.of(), List.of(changes), List.of());
    }

    static FieldChange change(String path, String before, String after) {
        return change(path, Json.of(before), Json.of(after));
    }

    static FieldChange change(String path, Json before, Json after) {
        return new FieldChange(path, before, after, Cause.PROGRAM, true, List.of());
    }

    static FieldChange drift(String path, String manager) {
        return new FieldChange(
                path,
                Json.of(5),
                Json.of(2),
                Cause.DRIFT,
                true,
                List.of(new FieldChange.Writer(manager, "2026-01-02T03:04:05Z")));
    }
}
