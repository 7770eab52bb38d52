package io.kubessa.cluster;

import static io.kubessa.common.Literals.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiErrorTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            404 | {details: {name: web, kind: deployments}}                        | NOT_FOUND
            404 | {details: {name: shop, kind: namespaces}}                        | NAMESPACE_MISSING
            404 | {details: {}}                                                    | KIND_NOT_SERVED
            403 | {message: 'User "x" cannot patch resource "pods"'}               | FORBIDDEN
            403 | {message: 'serviceaccount "default" not found'}                  | PREREQUISITE_MISSING
            403 | {message: violates PodSecurity}                                  | REFUSED
            409 | {reason: AlreadyExists}                                          | ALREADY_EXISTS
            409 | {reason: Conflict}                                               | STALE
            422 | {details: {causes: [{field: metadata.uid}]}}                     | STALE
            422 | {details: {causes: [{field: spec.selector}]}}                    | INVALID
            422 | {message: 'admission webhook "x" denied the request', details: {causes: [{field: spec}]}} | REFUSED
            500 | {message: 'failed to create typed patch object: .a: field not declared in schema'} | MALFORMED
            500 | {message: '.a: field not declared in schema'}                    | BROKEN_ENTRY
            500 | {message: failed calling webhook}                                | WEBHOOK_DOWN
            500 | {message: 'etcdserver: request is too large'}                    | REFUSED
            500 | {message: 'etcdserver: leader changed'}                          | BUSY
            429 | {}                                                               | BUSY
            """)
    void repliesAreToldApart(int code, String status, ApiError.Kind kind) {
        assertThat(ApiError.of(code, json(status), "").kind()).isEqualTo(kind);
    }

    @Test
    void anEchoedTemplateIsLeftOutAndTheCauseKept() {
        Obj cause = Obj.EMPTY
                .with("field", "spec.template")
                .with("message", "Invalid value: {\"env\":\"" + "x".repeat(200) + "\"}: field is immutable");

        assertThat(ApiError.of(422, Obj.EMPTY.with("details", Obj.EMPTY.with("causes", new Arr(List.of(cause)))), ""))
                .hasMessage("spec.template: Invalid value: field is immutable");
    }
}
