package io.kubessa.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.YamlText;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenderedYamlTest {
    @Test
    void masksASecretsContentsWhereverTheyStand() {
        Obj secret = YamlText.read("""
                apiVersion: v1
                kind: Secret
                metadata:
                  name: db
                  annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}
                data: {a: aHVudGVyMg==}
                stringData: {b: hunter2}
                """, "f").get(0).value().asObj();
        assertThat(RenderedYaml.masked(List.of(new Manifest(secret, "db.yaml:1"))))
                .isEqualTo("""
                ---
                # Source: db.yaml:1
                apiVersion: v1
                kind: Secret
                metadata:
                  name: db
                  annotations:
                    kubectl.kubernetes.io/last-applied-configuration: [secret]
                data:
                  a: [secret]
                stringData:
                  b: [secret]
                """);
    }

    @Test
    void masksMarkedValuesAndShowsUnknowns() {
        Json nested =
                Json.secret(Obj.EMPTY.with("b", Json.secret(Json.of("hunter2"))).with("c", Json.of(42)));
        String text = RenderedYaml.masked(
                List.of(new Manifest(Obj.EMPTY.with("a", nested).with("d", Json.UNKNOWN), "objs[0]")));
        assertThat(text).endsWith("a:\n  b: [secret]\n  c: [secret]\nd: \"[unknown]\"\n");
    }

    @Test
    void aLineBreakInAFileNameAddsNoField() {
        String text = RenderedYaml.masked(List.of(new Manifest(Obj.EMPTY.with("a", "b"), "odd\nname: x")));
        assertThat(YamlText.read(text, "f").get(0).value()).isEqualTo(Obj.EMPTY.with("a", "b"));
    }
}
