package io.kubessa.resource;

import static io.kubessa.common.Literals.json;
import static io.kubessa.common.Literals.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListerTest {
    private static final String TYPE = "kubernetes:core/v1:ConfigMap";

    private final ClusterView cluster = mock(ClusterView.class);
    private final Lister lister = new Lister(cluster);

    ListerTest() {
        when(cluster.isNamespaced(any()))
                .then(call -> BuiltInKinds.find(call.<ObjectRef>getArgument(0).groupKind())
                        .map(BuiltInKinds.Kind::namespaced));
        when(cluster.listMetadata(any(), any(), anyLong(), any())).then(call -> {
            int from = call.<String>getArgument(3).length();
            int to = (int) Math.min(5, from + call.<Long>getArgument(2));
            return new ClusterView.Page(
                    IntStream.range(from, to)
                            .mapToObj(i -> json("{metadata: {name: n" + i + "}}"))
                            .toList(),
                    to < 5 ? "x".repeat(to) : "");
        });
    }

    @ParameterizedTest(name = "limit {0} in pages of {1}: {2}")
    @CsvSource({"0, 0, 5", "0, 2, 2 2 1", "3, 2, 2 1", "4, 2, 2 2", "2, 0, 2", "9, 4, 4 1"})
    void theLimitHoldsForAllPagesTogether(long limit, long pageSize, String sizes) {
        var pages = new ArrayList<String>();
        String continuation = "";
        do {
            Lister.Found found = lister.list(TYPE, Obj.EMPTY, limit, pageSize, continuation);
            pages.add(String.valueOf(found.objects().size()));
            continuation = found.continuation();
        } while (!continuation.isEmpty());

        assertThat(String.join(" ", pages)).isEqualTo(sizes);
    }

    @Test
    void aNameStaysANameAndAPatchListsItsTargets() {
        lister.list(
                TYPE + "Patch",
                object("{metadata: {name: 'a,b=c', namespace: outer}, namespace: shop, fieldSelector: x=y}"),
                0,
                7,
                "");

        verify(cluster)
                .listMetadata(
                        new ObjectRef("v1", "ConfigMap", "shop", ""),
                        new ClusterView.Selectors("", "metadata.name=a\\,b\\=c,x=y"),
                        7,
                        "");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            core/v1:ConfigMap     | {labels: a}       | ''   | cannot be filtered by this labels
            core/v1:ConfigMap     | {name: 1}         | ''   | as text
            core/v1:ConfigMap     | {}                | junk | Start the list again
            core/v1:Namespace     | {namespace: shop} | ''   | Namespace is not namespaced
            example.com/v1:Widget | {}                | ''   | serves no kind Widget
            """)
    void aQueryThatCannotBeHonouredIsRefused(String type, String query, String continuation, String message) {
        assertThatThrownBy(() -> lister.list("kubernetes:" + type, object(query), 0, 0, continuation))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }
}
