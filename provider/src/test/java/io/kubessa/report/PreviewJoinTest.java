package io.kubessa.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import io.kubessa.common.Literals;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewJoinTest {
    private static final String CONFIG_MAP = "kubernetes:core/v1:ConfigMap";

    /** The cluster's answer is tested end to end. Here whatever leaves is deleted. */
    private static final class Deleting implements PreviewJoin.Deletes {
        @Override
        public List<ObjectReport> of(
                EngineEvents.State resource, List<EngineEvents.State> leaving, List<PlanSink.Entry> staying) {
            return List.of(DeleteReport.deleted(resource.urn(), resource.ref()));
        }

        @Override
        public List<ObjectReport> ofRelease(
                EngineEvents.State resource,
                boolean deletesFirst,
                List<EngineEvents.State> leaving,
                List<PlanSink.Entry> staying) {
            return of(resource, leaving, staying);
        }

        @Override
        public List<Reason> contentsOf(EngineEvents.State resource, List<EngineEvents.State> leaving) {
            return List.of();
        }
    }

    @ParameterizedTest(name = "the new resource finds the uid \"{0}\"")
    @CsvSource({"ours, moved", "another, deleted adopted", "'', deleted adopted"})
    void onlyTheVerySameObjectIsMoved(String uid, String actions) {
        var taker =
                new PlanSink.Entry(Reports.object(Action.ADOPTED, "settings"), PlanSink.Purpose.TAKE, uid, Json.ABSENT);

        Report report =
                join(List.of(taker), step("create", CONFIG_MAP, "settings"), step("delete", CONFIG_MAP, "former"));

        assertThat(report.objects())
                .extracting(object -> Codes.of(object.action()))
                .containsExactly(actions.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "delete, aws:s3/bucket:Bucket, logs, delete change",
        "replace, aws:s3/bucket:Bucket, logs, replace change",
        "update, aws:s3/bucket:Bucket, logs, change",
        "same, aws:s3/bucket:Bucket, logs, ''",
        "delete, pulumi:providers:aws, mine, change",
        "delete, pulumi:providers:aws, default_6_0_0, ''",
        "update, kubernetes:core/v1:ConfigMap, settings, unchecked change",
        "replace, kubernetes:core/v1:ConfigMap, settings, replace unchecked change",
        "update, kubernetes:helm.sh/v3:Release, shop, unchecked change",
        "replace, kubernetes:helm.sh/v3:Release, shop, delete change"
    })
    void conditionsOfAStepWithoutAPlan(String op, String type, String name, String conditions) {
        Report report = join(List.of(), step(op, type, name));

        assertThat(Stream.of(Condition.values())
                        .filter(condition -> condition.holdsFor(report))
                        .map(Condition::toString)
                        .collect(joining(" ")))
                .isEqualTo(conditions);
    }

    @ParameterizedTest
    @CsvSource({
        "warning, It is deprecated, 0, true, false, COMPLETE",
        "warning, The preview is incomplete since yaml is not known yet, 0, true, false, PARTIAL",
        "warning, The objects of this release cannot be previewed, 0, true, false, PARTIAL",
        "info, '', 0, true, true, PARTIAL",
        "info, '', 0, false, false, PARTIAL",
        "info, '', 1, true, false, FAILED",
        "error, It is invalid, 1, true, true, FAILED"
    })
    void aReportSaysAtTheTopThatItIsNotComplete(
            String severity,
            String message,
            int exitCode,
            boolean ranOnKubessa,
            boolean targeted,
            Report.Status status) {
        EngineEvents events = EngineEvents.read(Stream.of(
                step("same", CONFIG_MAP, "settings"),
                diagnostic(CONFIG_MAP, severity, message),
                "{\"diagnosticEvent\":{\"urn"));

        Report report = Reports.of(List.of(), PreviewProblems.of(events, exitCode, ranOnKubessa, targeted));

        assertThat(report.status()).isEqualTo(status);
        assertThat(MarkdownReport.of(report).lines().toList().get(2))
                .isEqualTo(status == Report.Status.COMPLETE ? "No changes." : "> [!CAUTION]");
    }

    @Test
    void textThatKubessaHasNotMaskedStaysOutOfTheReport() {
        EngineEvents events = EngineEvents.read(Stream.of(
                diagnostic("aws:s3/bucket:Bucket", "error", "hunter2"),
                diagnostic("pulumi:pulumi:Stack", "error", "hunter2"),
                diagnostic(CONFIG_MAP, "debug", "hunter2")));

        assertThat(JsonReport.of(Reports.of(List.of(), PreviewProblems.of(events, 1, true, false))))
                .contains("It failed.")
                .doesNotContain("hunter2");
    }

    private static Report join(List<PlanSink.Entry> plans, String... events) {
        var join = new PreviewJoin(EngineEvents.read(Stream.of(events)), plans, new Deleting(), Runnable::run);
        return new Report(Report.Source.PREVIEW, "", Instant.EPOCH, List.of(), join.objects(), join.otherResources());
    }

    private static String step(String op, String type, String name) {
        String urn = Reports.STACK + type + "::" + name;
        String object = "{kind: %s, metadata: {name: settings, namespace: shop, uid: ours}}"
                .formatted(type.equals(CONFIG_MAP) ? "ConfigMap" : "''");
        String state = "{urn: '%s', custom: true, id: one, provider: default, inputs: %s, outputs: %2$s}"
                .formatted(urn, object);
        return JsonText.print(Literals.json("{resourcePreEvent: {metadata: {op: %s, urn: '%s', old: %s, new: %s}}}"
                .formatted(op, urn, op.equals("create") ? "null" : state, op.equals("delete") ? "null" : state)));
    }

    private static String diagnostic(String type, String severity, String message) {
        return JsonText.print(Literals.json("{diagnosticEvent: {urn: '%s', severity: %s, message: '%s'}}"
                .formatted(Reports.STACK + type + "::one", severity, message)));
    }
}
