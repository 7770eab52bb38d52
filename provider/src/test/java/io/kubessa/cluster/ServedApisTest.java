package io.kubessa.cluster;

import static io.kubessa.common.Literals.json;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServedApisTest {
    private static final Map<String, Json> DISCOVERY = Map.of(
            "api/v1",
                    json(
                            "{resources: [{name: namespaces, kind: Namespace}, {name: pods, kind: Pod, namespaced: true}]}"),
            "apis", json("{groups: [{name: a.io, versions: [{groupVersion: a.io/v2}, {groupVersion: a.io/v1}]}]}"),
            "apis/a.io/v2", json("{resources: [{name: gadgets, kind: Gadget}, {name: gadgets/widget, kind: Widget}]}"),
            "apis/a.io/v1",
                    json(
                            "{resources: [{name: gadgets, kind: Gadget}, {name: widgets, kind: Widget, namespaced: true}]}"));

    private final ServedApis served = new ServedApis(path -> requireNonNull(DISCOVERY.get(String.join("/", path))));

    @ParameterizedTest
    @CsvSource(textBlock = """
            api/v1/namespaces/shop,                   true
            api/v1/namespaces/shop/pods,              true
            api/v1/namespaces/shop/pods/web,          true
            api/v1/pods,                              true
            api/v1/pods/web,                          false
            api/v2/namespaces/shop/pods/web,          false
            apis/a.io/v1/namespaces/shop/widgets/one, true
            apis/a.io/v2/namespaces/shop/widgets/one, false
            apis/a.io/v3/gadgets/one,                 false
            apis/a.io/v2/gadgets/one,                 true
            apis/a.io/v2/namespaces/shop/gadgets/one, false
            apis/b.io/v1/gadgets/one,                 false
            """)
    void aPathIsServedInItsVersionAndScope(String path, boolean expected) {
        assertThat(served.serves(ResourcePath.of(List.of(path.split("/"))).orElseThrow()))
                .isEqualTo(expected);
    }

    @Test
    void aKindIsFoundInEachVersionThatServesIt() {
        assertThat(served.versionsServing(GroupKind.of("a.io/v9", "Gadget"))).containsExactly("a.io/v2", "a.io/v1");
        assertThat(served.versionsServing(GroupKind.of("a.io/v2", "Widget"))).containsExactly("a.io/v1");
        assertThat(served.versionsServing(GroupKind.of("b.io/v1", "Widget"))).isEmpty();
    }
}
