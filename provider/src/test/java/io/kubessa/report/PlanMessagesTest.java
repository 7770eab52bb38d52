package io.kubessa.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.plan.Refusal;
import org.junit.jupiter.api.Test;

class PlanMessagesTest {
    @Test
    void theMaskOfAnExportedSecretIsNamed() {
        String said =
                ".data.password: expected string, got &value.valueUnstructured{Value:[]interface {}{\"[secret]\"}}";

        assertThat(PlanMessages.byServer(new Refusal.ByServer(Refusal.Fault.SCHEMA_MISMATCH, said, true)))
                .contains("--show-secrets")
                .doesNotContain("spelling");
    }
}
