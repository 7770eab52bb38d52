package io.kubessa.await;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.kinds.Verdict;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaitForTest {
    private static final Obj OBJECT = object("""
            {metadata: {generation: 2, labels: {a.b/c: x=y}}, status: {phase: Up, ports: [80, 443], conditions: [
              {type: Ready, status: 'True', count: 10}, {type: Old, status: 'True', observedGeneration: 1}, {type: Busy, status: 'False'}]}}""");

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            condition=ready                                                | Ready
            condition=Busy=false                                           | Ready
            condition=Busy                                                 | Waiting
            condition=Old                                                  | Waiting
            jsonpath={.status.phase}                                       | Ready
            jsonpath={$.status.phase}=Down                                 | Waiting
            jsonpath={.status.missing}                                     | Waiting
            jsonpath={.status.ports[-1]}=443                               | Ready
            jsonpath={.status.ports[*]}=443                                | Waiting
            jsonpath={..phase}=Up                                          | Ready
            jsonpath={.metadata.labels.a\\.b/c}=x=y                        | Ready
            jsonpath={.status.conditions[?(@.type=="Busy")].status}=False  | Ready
            jsonpath={.status.conditions[?(@.count >= 9)].type}=Ready      | Ready
            jsonpath={.status.conditions[?(@.type!='Ready')].type}=Old     | Ready
            jsonpath={.status.conditions[?(@.type==Busy)].status}=False    | Ready
            jsonpath={.metadata.labels['a\\.b/c']}=x=y                     | Ready
            jsonpath={.status.ports.[0]}=80                                | Ready
            jsonpath={ $.status.ports[-1:] }=443                           | Ready
            jsonpath={.status.conditions[?@.status=='True' && !@.count].type}=Old | Ready
            jsonpath={$[?match(@.phase, '[A-z]{2}') && length(@.ports)==2]} | Ready
            jsonpath={$[?search(@.phase, 'x{2}=')]}                        | Waiting
            jsonpath={.status.ports}=80                                    | Failed
            ["condition=Ready", "jsonpath={.status.phase}=Up"]             | Ready
            ["condition=Ready", "condition=Busy"]                          | Waiting
            """)
    void anExpressionHoldsOrNot(String annotation, String verdict) {
        assertThat(WaitFor.parse(annotation).on(OBJECT).getClass().getSimpleName())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ready",
                "[]",
                "[oops",
                "condition=",
                "jsonpath=.status",
                "jsonpath='{.status}'",
                "jsonpath={status}",
                "jsonpath={}",
                "jsonpath={.status}=",
                "jsonpath={.a[}"
            })
    void anythingElseIsRefusedWithTheGrammar(String annotation) {
        assertThatThrownBy(() -> WaitFor.parse(annotation))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("condition=Type");
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> WaitFor.parse("jsonpath={$[?" + "(".repeat(100_000) + "]}"))
                .isInstanceOf(UserError.class);
    }

    @Property(seed = "1")
    void anyKeyAndValueCanBeWaitedFor(@ForAll("words") String key, @ForAll("words") String value) {
        WaitFor waitFor = WaitFor.parse("jsonpath={.data['" + key + "']}=" + value);

        assertThat(waitFor.on(Obj.EMPTY.with("data", Obj.EMPTY.with(key, value))))
                .isEqualTo(Verdict.READY);
        assertThat(waitFor.on(Obj.EMPTY.with("data", Obj.EMPTY.with(key, value + "x"))))
                .isInstanceOf(Verdict.Waiting.class);
    }

    @Property(seed = "1")
    void noiseGivesAVerdictOrAUsersError(@ForAll("words") String noise) {
        try {
            assertThat(WaitFor.parse("jsonpath={.status" + noise + "}").on(OBJECT))
                    .isNotInstanceOf(Verdict.Failed.class);
        } catch (UserError refused) {
            assertThat(refused).hasMessageContaining(noise);
        }
    }

    @Provide
    Arbitrary<String> words() {
        return Arbitraries.strings()
                .withChars("a1.[]()?@=!*\" /")
                .ofMinLength(1)
                .ofMaxLength(8);
    }
}
