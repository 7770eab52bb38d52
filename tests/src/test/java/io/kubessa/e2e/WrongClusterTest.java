package io.kubessa.e2e;

import static io.kubessa.e2e.fixture.Samples.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.e2e.fixture.ApiProxy;
import io.kubessa.e2e.fixture.ControlPlane;
import io.kubessa.e2e.fixture.Run;
import io.kubessa.e2e.fixture.Stack;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WrongClusterTest {
    @AutoClose
    private final Stack stack = new Stack();

    /** To the stack, a cluster that was deleted and made again is another one at the same address. */
    @Test
    void nothingIsWrittenOrForgottenOnAnotherClusterUntilItIsAccepted() {
        stack.configure("drift", "ignore");
        stack.declare("settings", configMap("settings", "{a: b}"));
        stack.given();
        ControlPlane elsewhere = ControlPlane.second();
        elsewhere.kubectl("create", "namespace", stack.namespace());
        stack.proxy().forwardTo(elsewhere);
        stack.declare("new", configMap("new", "{}")).annotate("pulumi.com/deletionPropagationPolicy", "background");
        String variable = "KUBESSA_ACCEPT_CLUSTER="
                + elsewhere.live("", "namespace/kube-system").text("metadata", "uid");

        for (String command : List.of("up --target=**::new", "up --refresh", "destroy")) {
            Run run =
                    stack.pulumi((command + " --yes --skip-preview").split(" ")).failed();
            assertThat(run.output()).contains("deployed to another cluster", "context \"test\"", variable);
            assertThat(run.requests()).noneMatch(ApiProxy.Request::isWrite);
            assertThat(stack.state("settings").isPresent()).isTrue();
        }

        stack.env("KUBESSA_ACCEPT_CLUSTER", variable.split("=")[1]);
        assertThat(stack.upWithoutPreview("--refresh").succeeded().changes()).contains("create new", "create settings");
        stack.env("KUBESSA_ACCEPT_CLUSTER", null);
        stack.declare("later", configMap("later", "{}"));
        stack.upWithoutPreview("--target=**::later").succeeded();
        assertThat(elsewhere
                        .kubectl("get", "configmaps", "--namespace=" + stack.namespace(), "--output=name")
                        .lines())
                .hasSize(3);
    }
}
