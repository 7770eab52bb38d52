package io.kubessa.manifest;

import io.kubessa.common.FieldPath;
import io.kubessa.common.UserError;
import io.kubessa.helm.HelmValues;
import io.kubessa.helm.Rendering;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Renders a chart with other values in place of its secret ones. Whatever then differs was made from a secret. */
record StandInRenders(Rendering rendering, Function<Rendering, List<Manifest>> render) {
    /**
     * One render, unless the chart refuses a stand-in. A secret that it always refuses gives a render without
     * objects, from which all differs.
     */
    List<List<Manifest>> all() {
        List<FieldPath> secrets = HelmValues.secretLeaves(rendering.values());
        return secrets.isEmpty()
                ? List.of()
                : attempt(secrets).map(List::of).orElseGet(() -> inHalves(notInTheChart(secrets)));
    }

    /** A secret file of values also holds choices that the chart itself lists, such as a pull policy. */
    private List<FieldPath> notInTheChart(List<FieldPath> secrets) {
        Set<String> words = Set.copyOf(List.of(rendering.chart().text().split("[^\\w.-]+")));
        return secrets.stream()
                .filter(path -> !words.contains(path.in(rendering.values()).text()))
                .toList();
    }

    private List<List<Manifest>> inHalves(List<FieldPath> secrets) {
        if (secrets.isEmpty()) {
            return List.of();
        }
        int half = secrets.size() / 2;
        return attempt(secrets)
                .map(List::of)
                .orElseGet(() -> half == 0
                        ? List.of(List.of())
                        : Stream.of(secrets.subList(0, half), secrets.subList(half, secrets.size()))
                                .flatMap(part -> inHalves(part).stream())
                                .toList());
    }

    private Optional<List<Manifest>> attempt(List<FieldPath> secrets) {
        try {
            return Optional.of(
                    render.apply(rendering.withValues(HelmValues.withStandIns(rendering.values(), secrets))));
        } catch (UserError refused) {
            return Optional.empty();
        }
    }
}
