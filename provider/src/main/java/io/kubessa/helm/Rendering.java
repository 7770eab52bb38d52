package io.kubessa.helm;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json;
import io.kubessa.common.JsonText;
import java.util.List;
import java.util.Optional;

/**
 * One request to render a chart.
 *
 * @param cluster what {@code lookup} and the capabilities come from; empty to render without one
 * @param flags further flags for helm
 */
public record Rendering(
        ChartFiles chart,
        String name,
        String namespace,
        Json values,
        Optional<ClusterView> cluster,
        List<String> flags) {
    public Rendering withValues(Json others) {
        return new Rendering(chart, name, namespace, others, cluster, flags);
    }

    /** All that helm may run as a template. The values count, since a chart can pass them to {@code tpl}. */
    public String templateText() {
        return chart.text() + JsonText.print(values);
    }
}
