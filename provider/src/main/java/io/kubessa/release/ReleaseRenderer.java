package io.kubessa.release;

import static java.util.stream.Collectors.toMap;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.helm.ChartDependencies;
import io.kubessa.helm.ChartFiles;
import io.kubessa.helm.ChartSource;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.helm.Rendering;
import io.kubessa.kinds.SecretData;
import io.kubessa.manifest.Assets;
import io.kubessa.manifest.ChartAnalysis;
import io.kubessa.manifest.ChartInputs;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Tasks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Has helm render the chart of one release. */
final class ReleaseRenderer {
    private static final Pattern ASKS_THE_CLUSTER =
            Pattern.compile("Capabilities(?!\\.(Kube|Helm)Version)|\\blookup\\b");

    /** The objects of {@code crds/}, and what the templates give. */
    record Rendered(List<Obj> definitions, ChartAnalysis<ReleaseRecord> templates) {}

    private final ProviderContext context;
    private final ReleaseInputs inputs;
    private final ReleaseManifest manifest;
    private final ChartSource source;
    private @Nullable ChartFiles complete;

    ReleaseRenderer(ProviderContext context, ReleaseInputs inputs, ReleaseManifest manifest) {
        this.context = context;
        this.inputs = inputs;
        this.manifest = manifest;
        source = ChartInputs.source(
                inputs.json(), new Assets(context.settings().env(), context.cancellation()), context.secrets());
    }

    /** "" for a published chart, which is not even fetched for this. */
    String digest() {
        return source.isVersioned()
                ? ""
                : ChartDependencies.digestWithLocalDependencies(
                        context.helm().fetcher().fetch(source));
    }

    /** {@code after} is the revision to upgrade from, or 0 to install. */
    ChartAnalysis<ReleaseRecord> render(Json values, long after) {
        Rendering rendering =
                rendering(values, inputs.is("renderSubchartNotes") ? List.of("--render-subchart-notes") : List.of());
        return ChartAnalysis.of(
                rendering,
                each -> postRendered(context.helm().renderer().release(each, after)),
                manifest::parse,
                context.cancellation());
    }

    Rendered renderWithDefinitions(Json values, long after) {
        CompletableFuture<List<Obj>> definitions = Tasks.start(() -> definitions(values));
        try {
            ChartAnalysis<ReleaseRecord> templates = render(values, after);
            return new Rendered(Tasks.join(definitions), templates);
        } finally {
            // Its files must be gone when this call ends.
            Tasks.awaitEnd(definitions);
        }
    }

    /** Whether a template may ask which kinds or objects the cluster has. */
    boolean asksTheCluster(Json values) {
        return ASKS_THE_CLUSTER
                .matcher(rendering(values, List.of()).templateText())
                .find();
    }

    /** Whether the chart, with these values, gives what the record holds. */
    boolean reproduces(ReleaseRecord record, Json values) {
        ChartAnalysis<ReleaseRecord> fresh = render(values, record.revision() - 1);
        Map<ObjectRef.Identity, Obj> stored = manifest.objects(manifest.parse(record), SecretPlaces.NONE);
        Map<ObjectRef.Identity, List<FieldPath>> generated = byObject(fresh, fresh.generated());
        Map<ObjectRef.Identity, Obj> rendered = manifest.objects(fresh.manifests(), SecretPlaces.NONE);
        return fresh.rendered().chartContents().equals(record.chartContents())
                && stored.keySet().equals(rendered.keySet())
                && rendered.entrySet().stream().allMatch(entry -> {
                    List<FieldPath> places = generated.getOrDefault(entry.getKey(), List.of());
                    return without(places, entry.getValue())
                            .equals(without(places, stored.getOrDefault(entry.getKey(), Obj.EMPTY)));
                });
    }

    /** The objects of {@code crds/}, also of the chart's dependencies. Only {@code helm template} prints those. */
    private List<Obj> definitions(Json values) {
        if (inputs.is("skipCrds") || !chart().hasCrds()) {
            return List.of();
        }
        HelmOutput output =
                HelmOutput.parse(context.helm().renderer().template(rendering(values, List.of("--include-crds"))));
        return crdsIn(output, values).manifests(manifest.messages()).stream()
                .map(found -> manifest.asInputs(manifest.inNamespace(found.object()), found.origin()))
                .collect(toMap(
                        object -> ObjectRef.of(object).identity(),
                        object -> object,
                        (first, again) -> first,
                        LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    /** They come first. A file that was made by {@code helm template} has comments that look like the start of a template. */
    private HelmOutput crdsIn(HelmOutput output, Json values) {
        if (!chart().hasRenderedCrds()) {
            return output.only(HelmOutput.Section::isInCrdsFolder);
        }
        long others =
                HelmOutput.parse(context.helm().renderer().template(rendering(values, List.of()))).sections().stream()
                        .filter(section -> !section.text().isBlank())
                        .count();
        return new HelmOutput(
                output.sections().subList(0, (int) (output.sections().size() - others)));
    }

    void lint(Json values) {
        context.helm().renderer().lint(rendering(values, List.of()));
    }

    /** One of an analysis's lists of places, by object and as the server stores them. */
    Map<ObjectRef.Identity, List<FieldPath>> byObject(ChartAnalysis<?> analysis, List<List<FieldPath>> places) {
        var found = new HashMap<ObjectRef.Identity, List<FieldPath>>();
        for (int i = 0; i < places.size(); i++) {
            found.put(
                    ObjectRef.of(manifest.inNamespace(
                                    analysis.manifests().get(i).object()))
                            .identity(),
                    places.get(i).stream().map(SecretData::asStored).toList());
        }
        return found;
    }

    private static Obj without(List<FieldPath> places, Obj object) {
        Obj rest = object.plain().asObj();
        for (FieldPath place : places) {
            rest = place.set(rest, Json.NULL);
        }
        return rest;
    }

    private ReleaseRecord postRendered(ReleaseRecord record) {
        String program = inputs.json().text("postrender");
        return program.isEmpty()
                ? record
                : record.with(
                        "manifest", Json.of(context.helm().program().postRender(List.of(program), record.manifest())));
    }

    private Rendering rendering(Json values, List<String> flags) {
        return new Rendering(chart(), inputs.name(), inputs.namespace(), values, Optional.of(context.cluster()), flags);
    }

    private synchronized ChartFiles chart() {
        if (complete == null) {
            complete = context.helm()
                    .dependencies()
                    .complete(context.helm().fetcher().fetch(source), source, inputs.is("dependencyUpdate"));
        }
        return complete;
    }
}
