package io.kubessa.manifest;

import static java.util.stream.Collectors.joining;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.ObjectRef;
import io.kubessa.helm.ChartDependencies;
import io.kubessa.helm.ChartFiles;
import io.kubessa.helm.ChartSource;
import io.kubessa.helm.Helm;
import io.kubessa.helm.Rendering;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Cancellation;
import io.kubessa.support.Digest;
import io.kubessa.support.Messages;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the objects of a Chart component. */
public record ChartReader(Helm helm, Assets assets, SecretMask secrets, Cancellation cancellation, Messages messages) {
    private static final Set<String> INPUTS = Set.of(
            "chart",
            "version",
            "devel",
            "repositoryOpts",
            "dependencyUpdate",
            "verify",
            "keyring",
            "plainHttp",
            "name",
            "namespace",
            "values",
            "valueYamlFiles",
            "skipCrds",
            "postRenderer",
            "resourcePrefix",
            "skipAwait",
            "includeHooks",
            "adopt");

    /**
     * The objects, with the places that each rendering fills anew.
     *
     * @param digest of the chart and of all that the program gives it
     */
    public record Chart(
            List<Manifest> manifests,
            List<Obj> repeated,
            List<List<FieldPath>> generated,
            String digest,
            List<ObjectRef> droppedHooks) {
        public Optional<String> warning() {
            return droppedHooks.isEmpty()
                    ? Optional.empty()
                    : Optional.of("A Chart runs no hooks, so these are left out: "
                            + droppedHooks.stream().map(ObjectRef::toString).collect(joining(", "))
                            + ". A Release runs them.");
        }
    }

    /** {@code keepsHooks} keeps those that are no tests. */
    public Chart read(Obj inputs, String namespace, Optional<ClusterView> cluster, boolean keepsHooks) {
        ChartInputs.requireOnly(INPUTS, inputs, "");
        ChartInputs.requireOnly(ChartInputs.REPOSITORY_KEYS, inputs.get("repositoryOpts"), "repositoryOpts.");
        ChartInputs.requireOnly(List.of("command", "args"), inputs.get("postRenderer"), "postRenderer.");
        ChartInputs.requireReleaseName(inputs.text("name"));
        ChartSource source = ChartInputs.source(inputs, assets, secrets);
        Json values = assets.values(inputs.get("valueYamlFiles"), inputs.get("values"));
        secrets.learn(values);
        ChartFiles files = helm.fetcher().fetch(source);
        var rendering = new Rendering(
                helm.dependencies().complete(files, source, inputs.flag("dependencyUpdate")),
                inputs.text("name"),
                namespace,
                values,
                cluster,
                inputs.flag("skipCrds") ? List.of() : List.of("--include-crds"));
        Predicate<HelmOutput.Section> kept = section -> keepsHooks && section.isHook() && !section.isTest();
        ChartAnalysis<HelmOutput> analysis = ChartAnalysis.of(
                rendering,
                each -> HelmOutput.parse(helm.renderer().template(each)),
                output -> Stream.of(
                                postRendered(output.only(section -> !section.isHook()), inputs.get("postRenderer")),
                                output.only(kept))
                        .flatMap(part -> part.manifests(messages).stream())
                        .toList(),
                cancellation);
        String release = " of " + namespace + "/" + inputs.text("name");
        return new Chart(
                IntStream.range(0, analysis.manifests().size())
                        .mapToObj(i -> new Manifest(
                                analysis.marked(i, secrets),
                                analysis.manifests().get(i).origin() + release))
                        .toList(),
                analysis.repeated(),
                analysis.generated(),
                Digest.of(
                        ChartDependencies.digestWithLocalDependencies(files)
                                + release
                                + JsonText.canonical(values)
                                + JsonText.canonical(inputs.get("postRenderer")),
                        32),
                analysis.rendered().sections().stream()
                        .filter(section -> section.isHook() && !section.isTest() && !keepsHooks)
                        .flatMap(section -> section.documents().stream().map(ObjectRef::of))
                        .toList());
    }

    private HelmOutput postRendered(HelmOutput output, Json postRenderer) {
        if (postRenderer.text("command").isEmpty()) {
            return output;
        }
        List<String> command = Stream.concat(
                        Stream.of(postRenderer.get("command")), postRenderer.get("args").items().stream())
                .map(Json::text)
                .toList();
        return HelmOutput.parse(helm.program().postRender(command, output.text()));
    }
}
