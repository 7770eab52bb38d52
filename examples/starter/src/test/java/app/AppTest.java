package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kubessa.sdk.KubessaMocks;
import org.junit.jupiter.api.Test;

class AppTest {
    @Test
    void theServiceSelectsPodsThatRunTheConfiguredImage() {
        var mocks = new KubessaMocks();

        mocks.stack("test").config("image", "shop:2").run(App::stack);

        var pods = mocks.deployed(Deployment.class).get(0).getSpec().getTemplate();
        assertEquals("shop:2", pods.getSpec().getContainers().get(0).getImage());
        assertEquals(
                pods.getMetadata().getLabels(),
                mocks.deployed(Service.class).get(0).getSpec().getSelector());
    }
}
