package io.kubessa.release;

import static io.kubessa.common.Literals.object;
import static io.kubessa.common.Literals.path;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.ObjectRef;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReleaseSecretsTest {
    @Test
    void aRecordRemembersWhichOfItsValuesAndFieldsAreSecret() {
        var ref = new ObjectRef("v1", "ConfigMap", "shop", "settings");
        Obj values = path("db.users[1]").set(object("{db: {users: [a, b], host: h}}"), Json.secret(Json.of("b")));
        Obj record = SecretPlaces.ofValues(values)
                .and(SecretPlaces.ofObject(ref, List.of(path("data[\"a.b\"]"))))
                .annotate(Obj.EMPTY);

        assertThat(SecretPlaces.on(record).markValues(values.plain().asObj())).isEqualTo(values);
        assertThat(SecretPlaces.on(record).of(ref)).containsExactly(FieldPath.of("data", "a.b"));
        assertThat(SecretPlaces.ofValues(values.plain()).annotate(Obj.EMPTY)).isEqualTo(Obj.EMPTY);
    }

    @Test
    void aRefreshHidesTextThatTheProgramDidNotGive() {
        Obj declared = object("{same: a, replicas: 1, changed: a}").with("password", Json.secret(Json.of("old")));
        Json marked = ReleaseReader.marked(
                object("{same: a, replicas: 2, changed: b, added: {key: c}, password: new}"), declared);

        assertThat(FieldPath.allWhere(marked, Secret.class::isInstance))
                .extracting(FieldPath::toString)
                .containsExactlyInAnyOrder("changed", "added.key", "password");
    }

    @Test
    void aLoginIsSecretWhateverTheProgramSaid() {
        Obj inputs = ReleaseChecker.withDefaults(object(
                "{chart: a, repositoryOpts: {repo: 'https://me:word@127.0.0.1', username: me, password: word}}"));

        assertThat(FieldPath.allWhere(inputs, Secret.class::isInstance))
                .extracting(FieldPath::toString)
                .containsExactlyInAnyOrder("repositoryOpts.repo", "repositoryOpts.password");
    }
}
