package io.kubessa.kinds;

import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionRulesTest {
    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {kind: StorageClass, metadata: {name: fast}, allowVolumeExpansion: true} | the storageclass must support resize | true
            {kind: StorageClass, metadata: {name: fast}}                             | the storageclass must support resize | false
            {kind: StorageClass, metadata: {name: slow}, allowVolumeExpansion: true} | the storageclass must support resize | false
            {kind: StorageClass, metadata: {name: fast}, allowVolumeExpansion: true} | spec.resources: Invalid value        | false
            {kind: LimitRange, metadata: {namespace: shop}}                          | maximum cpu usage per Container is 1 | true
            {kind: LimitRange, metadata: {namespace: other}}                         | maximum cpu usage per Container is 1 | false
            {kind: Namespace, metadata: {name: shop}}                                | violates PodSecurity "restricted"    | true
            {kind: ValidatingAdmissionPolicy, metadata: {name: p}}                   | ValidatingAdmissionPolicy 'p' with binding 'b' denied request | true
            {kind: ValidatingWebhookConfiguration, webhooks: [{name: a.b}]}          | admission webhook "a.b" denied the request | true
            {kind: ValidatingWebhookConfiguration, webhooks: [{name: a.b}]}          | admission webhook "c.d" denied the request | false
            """)
    void aRuleIsBehindOnlyItsOwnRefusals(String rule, String message, boolean behind) {
        assertThat(AdmissionRules.isBehind(
                        object(rule), object("{metadata: {namespace: shop}, spec: {storageClassName: fast}}"), message))
                .isEqualTo(behind);
    }
}
