package io.kubessa.report;

import static io.kubessa.report.Reports.change;
import static io.kubessa.report.Reports.deleted;
import static io.kubessa.report.Reports.drift;
import static io.kubessa.report.Reports.updated;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.Literals;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.UncheckedReason;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Urn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonReportTest {
    private static final Path MANUAL = Path.of("../docs/reports.md");

    @Test
    void itIsAsTheManualsExampleShowsIt() throws IOException {
        var web = new ObjectRef("apps/v1", "Deployment", "shop", "web");
        var restored = new ObjectReport(
                web,
                new Urn(Reports.STACK + web.token() + "::web"),
                Action.RESTORED,
                List.of(),
                List.of(drift("spec.replicas", "kubectl-edit")),
                List.of(io.kubessa.support.JsonPatch.replace("/spec/replicas", Json.of(2))));
        ObjectReport old = deleted("old");
        var bucket = new Report.OtherResource(new Urn(Reports.STACK + "aws:s3/bucket:Bucket::logs"), Action.CREATED);
        var report = new Report(
                Report.Source.PREVIEW,
                "shop/prod",
                Instant.parse("2026-01-02T09:00:00Z"),
                List.of(),
                List.of(restored, DeleteReport.deleted(old.urn(), old.ref())),
                List.of(bucket));

        String example = Files.readString(MANUAL).split("```json\n", -1)[1].split("```", -1)[0];

        assertThat(JsonText.parse(JsonReport.of(report))).isEqualTo(JsonText.parse(example));
    }

    @Test
    void theManualListsEveryCode() throws IOException {
        Stream<Enum<?>> codes = Stream.of(
                        Action.values(),
                        Reason.Code.values(),
                        FieldChange.Cause.values(),
                        Condition.values(),
                        Report.Status.values(),
                        UncheckedReason.Kind.values())
                .flatMap(Stream::of);

        assertThat(Files.readString(MANUAL))
                .contains(codes.map(code -> "`" + Codes.of(code) + "`").toList());
    }

    @Test
    void aPlanReachesTheCommandAsItWasEvenFromAPluginThatWasKilled(@TempDir Path folder) throws IOException {
        ObjectReport object = updated(
                        "a\"\n",
                        change("data.a", Json.ABSENT, Json.NULL),
                        change("data.b", Literals.json("[1.5, {}]"), Json.ABSENT),
                        change("data.c", "", "x"),
                        drift("data.d", "k9s"))
                .as(Action.HANDED_OVER)
                .with(List.of(Reason.of(Reason.Code.TAKES_ALONG, "These:")
                        .about(List.of("one"))
                        .detailed("why")));
        var entry = new PlanSink.Entry(object, PlanSink.Purpose.KEEP, "uid", Json.ABSENT);
        assertThat(PlanSink.read(folder)).isEmpty();

        new PlanSink(Map.of(PlanSink.FOLDER_VARIABLE, folder.toString()), new SecretMask()).record(entry);
        Files.writeString(folder.toFile().listFiles()[0].toPath(), "{\"report\": {", StandardOpenOption.APPEND);

        assertThat(PlanSink.read(folder)).contains(List.of(entry));
    }
}
