package io.kubessa.run;

import static io.kubessa.common.Literals.object;
import static io.kubessa.common.Literals.path;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.support.Urn;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratedValuesTest {
    private static final Urn URN = new Urn("urn:pulumi:dev::app::kubernetes:core/v1:ConfigMap::shop:a");

    @Test
    void aValueIsKeptWhileTheDigestStays() {
        Obj first = checked("digest", "one", Obj.EMPTY);

        assertThat(checked("digest", "two", first)).isEqualTo(first);
        assertThat(checked("other", "two", first).text("data", "key")).isEqualTo("two");
    }

    @Test
    void aValueOfTheOfficialPluginIsKeptButNotOneThatTheChartUsedToFix() {
        Obj old = object("{data: {key: old}}");

        assertThat(checked("digest", "new", old).text("data", "key")).isEqualTo("old");
        assertThat(checked("digest", "new", old.with(GeneratedValues.NOTE, "{}"))
                        .text("data", "key"))
                .isEqualTo("new");
    }

    @Test
    void aFileWithAPasswordInItIsKeptOnlyIfItsOtherWordsStand() {
        Obj old = object("{data: {key: level info password old}}");

        assertThat(checked("digest", "level info password new", old).text("data", "key"))
                .isEqualTo("level info password old");
        assertThat(checked("digest", "level debug password new", old).text("data", "key"))
                .isEqualTo("level debug password new");
    }

    @Test
    void aKeptValueComesFromTheNoteWhereverItStoodBefore() {
        Obj moved = path("data.key").set(checked("digest", "one", Obj.EMPTY), Json.of("a neighbour's"));

        assertThat(checked("digest", "two", moved).text("data", "key")).isEqualTo("one");
    }

    /** One run, in which a transformation has renamed the object. */
    private static Obj checked(String digest, String generated, Obj old) {
        var values = new GeneratedValues();
        Obj rendered =
                object("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {key: %s}}".formatted(generated));
        values.noteRendered(
                digest,
                "a.yaml",
                rendered,
                path("data.key").set(rendered, Json.of(generated.replaceFirst("\\w+$", "again"))),
                List.of(path("data.key")));
        Obj child = path("metadata.name").set(rendered, Json.of("renamed"));
        assertThat(values.expectChild(URN, "a.yaml", child)).isTrue();
        return values.withNote(URN, values.keep(URN, child, old));
    }
}
