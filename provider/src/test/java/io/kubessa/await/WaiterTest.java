package io.kubessa.await;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.settings.Settings;
import io.kubessa.support.Messages;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a real server does only in a race. */
class WaiterTest {
    @ParameterizedTest(name = "{0} {1} as {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            batch/v1 Job       | DELETED  | `{conditions: [{type: Complete, status: 'True'}]}`             | Ready
            batch/v1 Job       | DELETED  | `{conditions: [{type: Failed, status: 'True', reason: Late}]}` | the Job failed: Late
            batch/v1 Job       | DELETED  | `{active: 1}`                                                  | it was deleted before it was ready
            batch/v1 Job       | VANISHED | `{}`                                                           | its outcome is unknown. Let this user watch Jobs
            v1 Pod             | DELETED  | `{phase: Succeeded}`                                           | it was deleted before it was ready
            """)
    void whatGoesDuringItsWaitIsReadyOnlyAsAJobThatWasSeenToComplete(
            String kind, ClusterView.Observation.Presence presence, String status, String verdict) {
        Obj written = object("{apiVersion: %s, kind: %s, metadata: {name: task}, spec: {ttlSecondsAfterFinished: 0}}"
                .formatted((Object[]) kind.split(" ")));
        Obj last = written.with("status", json(status));
        ClusterView cluster = mock(ClusterView.class);
        when(cluster.awaitChange(any(), any())).thenReturn(new ClusterView.Observation(last, presence));

        Waiter.Outcome outcome = new Waiter(cluster, new Settings(Obj.EMPTY, Map.of()), mock(Messages.class))
                .untilReady(written, written, Waiter.Limit.fromNow(Duration.ZERO, written, written), () -> false);

        assertThat(outcome.verdict().toString()).contains(verdict);
        assertThat(outcome.object()).isEqualTo(last);
    }
}
