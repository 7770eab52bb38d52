package io.kubessa.ssa;

import static io.kubessa.common.Literals.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoldersTest {
    private static final ObjectRef WEB = new ObjectRef("apps/v1", "Deployment", "shop", "web");
    private static final Urn URN = new Urn("urn:pulumi:dev::app::kubernetes:apps/v1:Deployment::web");
    private static final Mark MARK = Mark.fresh(URN, WEB);
    private static final FieldSet FIELD = FieldSet.of(path("spec.replicas"));

    @ParameterizedTest
    @ValueSource(strings = {"entry", "pin", "label"})
    void aMarkCountsOnlyOnTheObjectThatItWasMadeFor(String form) {
        Function<ObjectRef, List<Mark>> marksOn = ref ->
                Holders.of(marked(ref, form)).all().stream().map(Holder::mark).toList();

        assertThat(marksOn.apply(WEB)).containsExactly(MARK);
        assertThat(marksOn.apply(new ObjectRef("apps/v2", "Deployment", "shop", "web")))
                .containsExactly(MARK);
        assertThat(marksOn.apply(WEB.inNamespace("copy"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pin", "label"})
    void aMarkKnowsTheManagerThatAppliesForIt(String form) {
        assertThat(Holders.of(marked(WEB, form)).all())
                .singleElement()
                .extracting(Holder::managers)
                .isEqualTo(Set.of("chosen"));
    }

    @Test
    void aMarkTellsItsStackAndItsResource() {
        assertThat(MARK.isOfSameStackAs(Mark.fresh(new Urn("urn:pulumi:dev::app::t::other"), WEB)))
                .isTrue();
        assertThat(MARK.isOfSameStackAs(Mark.fresh(new Urn("urn:pulumi:prod::app::t::web"), WEB)))
                .isFalse();
        Holders toALaterCreate = Holders.of(marked(WEB, "entry"), Optional.of(Mark.fresh(URN, WEB)), Optional.empty());
        assertThat(toALaterCreate.includeOwn()).isFalse();
        assertThat(toALaterCreate.others()).isEmpty();
        assertThat(toALaterCreate.ofThisResource())
                .extracting(Holder::stackName)
                .containsExactly(Optional.of("app/dev"));
    }

    @Test
    void aManagersNameFitsTheServersLimitWhateverTheStackIsCalled() {
        var urn = new Urn("urn:pulumi:" + "s/ä".repeat(50) + "::" + "p".repeat(100) + "::t::web");
        Mark mark = Mark.fresh(urn, WEB);
        String pin = Pin.forMark(mark.manager(urn), "chosen", "v1").manager();

        assertThat(pin.getBytes(UTF_8).length).isLessThanOrEqualTo(128);
        assertThat(Mark.ofManager(pin)).contains(mark);
    }

    private static Obj marked(ObjectRef ref, String form) {
        Owner stranger = Owner.applying("stranger", "v1", FIELD);
        Stream<Owner> entries = switch (form) {
            case "entry" -> Stream.of(Owner.applying(MARK.manager(URN), "v1", FIELD));
            case "pin" ->
                Stream.of(Owner.applying("chosen", "v1", FIELD), Pin.forMark(MARK.manager(URN), "chosen", "v1"));
            default -> Stream.of(Owner.applying("chosen", "v1", FieldSet.of(MARK.labelPath())));
        };
        Obj object = form.equals("label") ? MARK.withLabelOn(ref.skeleton()) : ref.skeleton();
        return Metadata.MANAGED_FIELDS.set(
                object, Json.array(Stream.concat(entries, Stream.of(stranger)).map(Owner::toJson)));
    }
}
