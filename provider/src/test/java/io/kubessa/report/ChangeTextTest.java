package io.kubessa.report;

import static io.kubessa.common.Literals.path;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.Change;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Role;
import io.kubessa.plan.RunFacts;
import io.kubessa.ssa.Difference;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeTextTest {
    private static final DesiredObject DESIRED = new DesiredObject(
            new ObjectRef("v1", "ConfigMap", "shop", "a"),
            Obj.EMPTY,
            Optional.empty(),
            "us",
            new Role.Patches(""),
            List.of(),
            RunFacts.NONE);

    @ParameterizedTest
    @ValueSource(ints = {0, 399, 400, 5000})
    void thePlaceWhereLongValuesDifferIsShown(int position) {
        String line =
                text("x".repeat(position) + "OLD" + "y".repeat(900), "x".repeat(position) + "NEW" + "y".repeat(900));

        assertThat(line).containsPattern("OLDy+… => .*NEWy+…").hasSizeLessThan(900);
    }

    @Test
    void aChangeFarDownALongTextKeepsItsLineNumber() {
        String before =
                IntStream.rangeClosed(1, 9000).mapToObj(i -> "line " + i).collect(joining("\n"));

        assertThat(text(before, before.replace("line 5000", "other"))
                        .lines()
                        .skip(1)
                        .map(String::strip))
                .containsExactly(
                        "@@ -4998,5 +4998,5 @@",
                        "line 4998",
                        "line 4999",
                        "-line 5000",
                        "+other",
                        "line 5001",
                        "line 5002");
    }

    @Test
    void aTextThatChangesThroughoutSaysThatThereIsMore() {
        String before =
                IntStream.rangeClosed(1, 9000).mapToObj(i -> "line " + i).collect(joining("\n"));

        assertThat(text(before, before.replace("line", "  line")))
                .contains("-line 1\n")
                .endsWith("and more, in a text of 9000 lines");
    }

    private static String text(String live, String result) {
        return ChangeText.lines(
                List.of(Change.of(new Difference(path("data.a"), Json.of(live), Json.of(result)), Change.Cause.DRIFT)),
                DESIRED);
    }
}
