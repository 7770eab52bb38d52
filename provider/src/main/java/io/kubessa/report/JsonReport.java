package io.kubessa.report;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import java.util.stream.Stream;

/** The report for programs. docs/report-json.md describes it, and a change that could break a reader raises the version. */
public final class JsonReport {
    private static final int VERSION = 1;

    private JsonReport() {}

    public static String of(Report report) {
        Obj counts = Obj.EMPTY;
        for (Action action : Action.values()) {
            counts = counts.with(Codes.of(action), Json.of(report.count(action)));
        }
        Obj json = Obj.EMPTY
                .with("version", Json.of(VERSION))
                .with("command", Codes.of(report.source()))
                .with("stack", report.stack())
                .with("time", report.time().toString())
                .with("status", Codes.of(report.status()))
                .with(
                        "problems",
                        Json.array(report.problems().stream()
                                .map(problem ->
                                        Obj.EMPTY.with("urn", problem.urn()).with("message", problem.message()))))
                .with(
                        "conditions",
                        Json.array(Stream.of(Condition.values())
                                .filter(condition -> condition.holdsFor(report))
                                .map(condition -> Json.of(condition.toString()))))
                .with("counts", counts)
                .with("objects", Json.array(report.objects().stream().map(ObjectJson::write)))
                .with(
                        "otherResources",
                        Json.array(report.otherResources().stream()
                                .map(other -> Obj.EMPTY
                                        .with("urn", other.urn().text())
                                        .with("type", other.urn().type())
                                        .with("name", other.urn().name())
                                        .with("action", Codes.of(other.action())))));
        return JsonText.print(json) + "\n";
    }
}
