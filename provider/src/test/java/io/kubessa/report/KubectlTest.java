package io.kubessa.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.ObjectRef;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubectlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            web       | kubectl delete Role.rbac.authorization.k8s.io/web -n shop
            read only | kubectl delete 'Role.rbac.authorization.k8s.io/read only' -n shop
            x';y      | kubectl delete 'Role.rbac.authorization.k8s.io/x'\\'';y' -n shop
            """)
    void aNameStaysOneArgument(String name, String command) {
        assertThat(Kubectl.delete(new ObjectRef("rbac.authorization.k8s.io/v1", "Role", "shop", name)))
                .isEqualTo(command);
    }
}
