package io.kubessa.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Role;
import io.kubessa.plan.RunFacts;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunLedgerTest {
    private static final ObjectRef WEB = new ObjectRef("v1", "ConfigMap", "shop", "web");
    private static final Urn OLD = urn("old");

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nothing was declared            | ''                         | ''        | ''
            an update is no replacement     | old:web>web                | ''        | ''
            a replacement                   | old:web>web old:>web       | ''        | old
            --replace                       | old:>web                   | ''        | old
            a replacement that is done      | old:>web old:written       | ''        | ''
            an alias and a replacement      | new:web>web new:>web       | ''        | new
            an alias and a new auto-name    | new:web>web new:>other new:written | '' | ''
            a move                          | new:>web                   | new=false | ''
            a second holder                 | new:web>web                | new=true  | ''
            a rename onto the object        | new:other>web new:>web     | new=false | ''
            a child that is not targeted    | new:child                  | new=false | ''
            a child that a transform renames | new:child new:>other      | ''        | ''
            a child that is destroyed too   | new:child new:deleting     | ''        | ''
            """)
    void whoElseMeansTheObjectOfADelete(String rule, String calls, String declarers, String successor) {
        var ledger = new RunLedger(Optional.empty());
        for (String call : calls.isEmpty() ? new String[0] : calls.split(" ")) {
            Urn urn = urn(call.split(":")[0]);
            String[] objects = call.split(":")[1].split(">");
            switch (objects[0]) {
                case "child" -> ledger.expectChild(new RunLedger.Child(urn, WEB, "", "", false, Optional.empty()));
                case "deleting" -> ledger.noteDeleting(urn);
                case "written" ->
                    ledger.noteWritten(
                            urn,
                            new DesiredObject(
                                    WEB,
                                    Obj.EMPTY,
                                    Optional.empty(),
                                    "",
                                    Role.Patches.of(urn),
                                    List.of(),
                                    RunFacts.NONE));
                default -> ledger.noteChecked(urn, identity(objects[0]), identity(objects[1]), Obj.EMPTY);
            }
        }

        assertThat(ledger.otherDeclarersOf(WEB, OLD).stream()
                        .map(declarer -> declarer.urn().name() + "=" + declarer.alreadyHolds())
                        .collect(joining(" ")))
                .isEqualTo(declarers);
        assertThat(ledger.successorOf(OLD, WEB)
                        .map(found -> found.getKey().name())
                        .orElse(""))
                .isEqualTo(successor);
    }

    private static Optional<ObjectRef.Identity> identity(String name) {
        return Optional.of(name)
                .filter(given -> !given.isEmpty())
                .map(given -> new ObjectRef("v1", "ConfigMap", "shop", given).identity());
    }

    private static Urn urn(String name) {
        return new Urn("urn:pulumi:dev::app::t::" + name);
    }
}
