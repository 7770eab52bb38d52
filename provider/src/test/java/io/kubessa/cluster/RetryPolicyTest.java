package io.kubessa.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.cluster.RetryPolicy.Attempt;
import io.kubessa.cluster.RetryPolicy.Fault;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {
    private RetryPolicy policy = new RetryPolicy(Duration.ofSeconds(60));
    private Duration now = Duration.ZERO;

    @ParameterizedTest(name = "{0}, answered before: {1}, timeout {2} s")
    @CsvSource(delimiter = '|', textBlock = """
            # fault     | answered | timeout | each try | given up after | only silence
            NO_LISTENER | false    | 60      | 0        | 2              | true
            BROKEN      | false    | 60      | 0        | 2              | false
            NO_API      | false    | 60      | 0        | 2              | false
            BUSY        | false    | 60      | 0        | 60             | false
            TIMED_OUT   | false    | 60      | 60       | 60             | true
            # A connection or a handshake gives up before the timeout, and is tried until that is full.
            TIMED_OUT   | false    | 60      | 10       | 65             | true
            TIMED_OUT   | false    | 120     | 30       | 123            | true
            TIMED_OUT   | false    | 5       | 5        | 5              | true
            NO_LISTENER | true     | 60      | 0        | 60             | false
            NO_LISTENER | true     | 10      | 0        | 60             | false
            TIMED_OUT   | true     | 60      | 60       | 121            | false
            NO_API      | true     | 60      | 0        | 10             | false
            BUSY        | true     | 2       | 0        | 12             | false
            FORBIDDEN   | true     | 60      | 0        | 0              | false
            FINAL       | false    | 60      | 0        | 0              | false
            """)
    void aFaultIsTriedForItsTime(
            Fault fault, boolean answered, int timeout, int eachTry, int givenUp, boolean silence) {
        policy = new RetryPolicy(Duration.ofSeconds(timeout));
        if (answered) {
            policy.noteAnswer();
        }

        assertThat(secondsSpentOn(fault, eachTry, false)).isEqualTo(givenUp);
        assertThat(policy.hasMetOnlySilence()).isEqualTo(silence);
    }

    @Test
    void anOutageCostsOneWaitUntilTheServerAnswersAgainOrTimeHasPassed() {
        assertThat(IntStream.range(0, 50)
                        .mapToLong(object -> secondsSpentOn(Fault.BUSY, 0, false))
                        .sum())
                .isEqualTo(60);

        policy.noteAnswer();
        assertThat(secondsSpentOn(Fault.BUSY, 0, false)).isEqualTo(60);

        now = now.plusMinutes(1);
        assertThat(secondsSpentOn(Fault.BUSY, 0, false)).isEqualTo(60);
    }

    @Test
    void oneRequestIsGivenUpAlthoughOthersAreAnswered() {
        policy.noteAnswer();
        Duration minute = Duration.ofMinutes(1);

        assertThat(policy.triesAgain(new Attempt(Fault.TIMED_OUT, minute, minute, Duration.ZERO, false)))
                .isFalse();
        assertThat(policy.isKnownSilent(minute)).isFalse();
    }

    @Test
    void aServerThatNeverAnsweredIsNotWaitedForAgainWhileRequestsKeepComing() {
        secondsSpentOn(Fault.TIMED_OUT, 60, false);

        assertThat(IntStream.range(0, 100)).allMatch(second -> policy.isKnownSilent(now.plusSeconds(second)));
        assertThat(policy.isKnownSilent(now.plusSeconds(200))).isFalse();
    }

    @Test
    void aGatewayThatAnsweredOnceShowsThatSomethingIsThere() {
        policy.triesAgain(new Attempt(Fault.BUSY, now, now, now, false));
        secondsSpentOn(Fault.NO_LISTENER, 0, false);

        assertThat(policy.hasMetOnlySilence()).isFalse();
    }

    @Test
    void a403IsOutwaitedOnlyWhereItIsNewsOrFollowsALostConnection() {
        policy.noteAnswer();
        assertThat(secondsSpentOn(Fault.FORBIDDEN, 0, true)).isEqualTo(20);
        assertThat(secondsSpentOn(Fault.FORBIDDEN, 0, false)).isZero();

        policy.triesAgain(new Attempt(Fault.NO_LISTENER, now, now, now, false));
        assertThat(secondsSpentOn(Fault.FORBIDDEN, 0, false)).isEqualTo(20);
        assertThat(secondsSpentOn(Fault.FORBIDDEN, 0, false)).isZero();
    }

    @Test
    void onlyARefusalOrAnUnknownHostMeansThatNothingListens() {
        List<IOException> nothing = List.of(new ConnectException(), new UnknownHostException());
        List<IOException> something =
                List.of(new SSLHandshakeException(""), new SocketException(), new NoRouteToHostException());

        assertThat(nothing).allMatch(failure -> Exchange.faultOf(failure, false) == Fault.NO_LISTENER);
        assertThat(nothing).allMatch(failure -> Exchange.faultOf(failure, true) == Fault.BROKEN);
        assertThat(something).allMatch(failure -> Exchange.faultOf(failure, false) == Fault.BROKEN);
        assertThat(Exchange.faultOf(new SocketTimeoutException(), false)).isEqualTo(Fault.TIMED_OUT);
    }

    /** One request that always fails so, with a second between its tries. */
    private long secondsSpentOn(Fault fault, int eachTry, boolean allowedBefore) {
        Duration start = now;
        Duration firstFailed = now.plusSeconds(eachTry);
        while (true) {
            Duration started = now;
            now = now.plusSeconds(eachTry);
            if (!policy.triesAgain(new Attempt(fault, started, now, firstFailed, allowedBefore))) {
                return now.minus(start).toSeconds();
            }
            now = now.plusSeconds(1);
        }
    }
}
