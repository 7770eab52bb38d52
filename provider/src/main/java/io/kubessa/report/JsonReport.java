package io.kubessa.report;

import io.kubessa.support.Urn;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The report for programs. docs/reports.md describes it, and a change that could break a reader raises the version. */
public final class JsonReport {
    private static final int VERSION = 1;

    record Document(
            int version,
            Report.Source command,
            String stack,
            String time,
            Report.Status status,
            List<Problem> problems,
            List<Condition> conditions,
            Map<Action, Long> counts,
            List<ObjectReport> objects,
            List<OtherResource> otherResources) {}

    record Problem(String urn, String message) {}

    record OtherResource(Urn urn, String type, String name, Action action) {}

    private JsonReport() {}

    public static String of(Report report) {
        var counts = new EnumMap<Action, Long>(Action.class);
        Stream.of(Action.values()).forEach(action -> counts.put(action, report.count(action)));
        var document = new Document(
                VERSION,
                report.source(),
                report.stack(),
                report.time().toString(),
                report.status(),
                report.problems().stream()
                        .map(problem -> new Problem(problem.urn(), problem.message()))
                        .toList(),
                Stream.of(Condition.values())
                        .filter(condition -> condition.holdsFor(report))
                        .toList(),
                counts,
                report.objects(),
                report.otherResources().stream()
                        .map(other -> new OtherResource(
                                other.urn(), other.urn().type(), other.urn().name(), other.action()))
                        .toList());
        return ReportMapper.INSTANCE.writeValueAsString(document) + "\n";
    }
}
