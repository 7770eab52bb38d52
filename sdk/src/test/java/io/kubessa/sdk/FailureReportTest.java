package io.kubessa.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureReportTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resource monitor shut down while waiting on a step | The program was stopped, since the run has failed or was cancelled.
            rpc error: code = Unknown desc = Chart "a": no such folder | Chart "a": no such folder
            Duplicate resource URN | Duplicate resource URN
            """)
    void whatTheEngineRefusesIsOneLine(String said, String report) {
        var refusal = Status.UNKNOWN.withDescription(said).asRuntimeException();
        refusal.setStackTrace(new StackTraceElement[0]);

        assertThat(FailureReport.of(new CompletionException(refusal))).contains(report);
    }
}
