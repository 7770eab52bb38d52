package io.kubessa.examples.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.certmanager.api.model.v1.Certificate;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.kubessa.sdk.KubessaMocks;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the program with each stack's own configuration and the real add-ons, and needs no cluster. */
class PlatformTest {
    private static KubessaMocks production;
    private static KubessaMocks staging;

    @BeforeAll
    static void deploy() {
        production = deploy("production", "one password");
        staging = deploy("staging", "one password");
    }

    @Test
    void everyObjectHasATeam() {
        assertThat(production.deployed())
                .isNotEmpty()
                .allSatisfy(object -> assertThat(object.getMetadata().getLabels())
                        .as(object.getKind())
                        .containsKey(Platform.TEAM_LABEL));
    }

    @Test
    void productionSurvivesTheLossOfAPod() {
        assertThat(production
                        .deployed(HorizontalPodAutoscaler.class)
                        .get(0)
                        .getSpec()
                        .getMinReplicas())
                .isGreaterThan(1);
        assertThat(deployment(production, "gateway").getSpec().getReplicas()).isGreaterThan(1);
    }

    @Test
    void theIngressServesItsHostWithTheCertificate() {
        var certificate = staging.deployed(Certificate.class).get(0).getSpec();
        var tls = staging.deployed(Ingress.class).get(0).getSpec().getTls().get(0);

        assertThat(certificate.getDnsNames())
                .containsExactly("shop.staging.example.com")
                .isEqualTo(tls.getHosts());
        assertThat(certificate.getSecretName()).isEqualTo(tls.getSecretName());
    }

    @Test
    void aNewPasswordRestartsThePods() {
        var changed = deploy("staging", "another password");

        assertThat(podAnnotations(changed)).isNotEqualTo(podAnnotations(staging));
    }

    private static KubessaMocks deploy(String stack, String password) {
        var mocks = new KubessaMocks().renderSources();
        mocks.stack(stack).secret("databasePassword", password).run(Platform::stack);
        return mocks;
    }

    private static Map<String, String> podAnnotations(KubessaMocks mocks) {
        return deployment(mocks, "shop").getSpec().getTemplate().getMetadata().getAnnotations();
    }

    private static Deployment deployment(KubessaMocks mocks, String name) {
        return mocks.deployed(Deployment.class).stream()
                .filter(deployment -> deployment.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
