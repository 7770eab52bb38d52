package io.kubessa.cli;

import static java.util.stream.Collectors.groupingBy;

import io.kubessa.cluster.ApiError;
import io.kubessa.cluster.Cluster;
import io.kubessa.cluster.ClusterView;
import io.kubessa.cluster.ServedKinds;
import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.BuiltInKinds;
import io.kubessa.kinds.Contents;
import io.kubessa.kinds.Definitions;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.kinds.InstallRank;
import io.kubessa.kinds.SecretData;
import io.kubessa.manifest.Manifest;
import io.kubessa.manifest.RenderedYaml;
import io.kubessa.planner.Authorship;
import io.kubessa.report.Kubectl;
import io.kubessa.report.PlanMessages;
import io.kubessa.secrets.SecretMask;
import io.kubessa.settings.Settings;
import io.kubessa.ssa.Holders;
import io.kubessa.support.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Prints manifests of what people and deploying tools declared in a cluster.")
final class ExportCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Set<String> unreadable = new ConcurrentSkipListSet<>();

    @Mixin
    private ClusterOptions options = new ClusterOptions();

    @Parameters(paramLabel = "KIND[/NAME]", split = ",", description = "Default: every kind that lives in a namespace.")
    private List<String> wanted = new ArrayList<>();

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "LABELS",
            description = "Only objects with these labels, as for kubectl.")
    private String labels = "";

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    private boolean everywhere;

    @Option(
            names = "--manager",
            paramLabel = "NAME",
            split = ",",
            description = "Count this field manager as a deploying tool too.")
    private List<String> managers = new ArrayList<>();

    @Option(names = "--show-secrets", description = "Print the contents of Secrets, which a stack needs to adopt them.")
    private boolean showSecrets;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings settings = options.settings(terminal);
        Cluster cluster = ClusterOptions.connect(settings, new SecretMask(), terminal);
        ServedKinds served = cluster.servedKinds();
        var authorship = new Authorship(settings, managers);
        Map<Boolean, List<Obj>> found =
                find(cluster, served).stream().collect(Collectors.partitioningBy(authorship::isDeclared));
        var schemas = new HashMap<GroupKind, Json>();
        List<Manifest> manifests = found.getOrDefault(true, List.of()).stream()
                .map(live -> new Manifest(
                        authorship.manifestOf(
                                live,
                                schemas.computeIfAbsent(
                                        GroupKind.of(live), kind -> schemaOf(served.named(kind.toString()), cluster))),
                        ObjectRef.of(live) + origin(live)))
                .toList();
        terminal.out.print(showSecrets ? RenderedYaml.inClear(manifests) : RenderedYaml.masked(manifests));
        terminal.out.flush();

        found.getOrDefault(false, List.of()).stream()
                .filter(object -> !authorship.unknownManagersOf(object).isEmpty())
                .collect(groupingBy(
                        object -> String.join(",", authorship.unknownManagersOf(object)),
                        TreeMap::new,
                        Collectors.mapping(ObjectRef::of, Collectors.toList())))
                .forEach((names, objects) -> terminal.info("Left out as a controller's work: "
                        + PlanMessages.list(objects) + ". To export them, add --manager=" + Kubectl.quoted(names)));
        if (!showSecrets
                && manifests.stream()
                        .anyMatch(manifest -> SecretData.mark(manifest.object()).holdsSecret())) {
            terminal.info(
                    "Secrets are masked, so a server will refuse them. Use --show-secrets to deploy this output.");
        }
        if (!unreadable.isEmpty()) {
            throw new UserError("The output is incomplete, since these cannot be listed: "
                    + PlanMessages.list(List.copyOf(unreadable))
                    + ". Name the kinds that you need, or use an account that may list them.");
        }
        if (manifests.isEmpty()) {
            throw new UserError("There is nothing to export in " + cluster.describe()
                    + ". Check --namespace, the kinds and --selector.");
        }
        return ExitCode.OK;
    }

    private List<Obj> find(Cluster cluster, ServedKinds served) {
        Map<Boolean, List<String>> byName =
                wanted.stream().collect(Collectors.partitioningBy(word -> word.contains("/")));
        List<ServedKinds.Kind> kinds = wanted.isEmpty()
                ? served.kinds().stream()
                        .filter(kind ->
                                kind.namespaced() && kind.canBeDeployed() && Contents.isWorthListing(kind.groupKind()))
                        .toList()
                : byName.getOrDefault(false, List.of()).stream()
                        .map(served::named)
                        .toList();
        if (wanted.isEmpty()) {
            served.silent().stream()
                    .filter(version -> Contents.isWorthListing(GroupKind.of(version, "")))
                    .forEach(unreadable::add);
        }
        String namespace = everywhere ? "" : options.namespaceIn(cluster);
        List<List<Obj>> lists = Tasks.join(Tasks.all(kinds.stream()
                .map(kind -> CompletableFuture.supplyAsync(
                        () -> list(kind.ref(namespace, ""), cluster), terminal.workers))));
        return Stream.concat(
                        byName.getOrDefault(true, List.of()).stream().map(word -> options.get(word, served, cluster)),
                        lists.stream().flatMap(List::stream))
                .distinct()
                .sorted(Comparator.comparing((Obj object) -> InstallRank.of(GroupKind.of(object)))
                        .thenComparing(object -> ObjectRef.of(object).toString()))
                .toList();
    }

    private List<Obj> list(ObjectRef scope, Cluster cluster) {
        try {
            return cluster.list(scope, new ClusterView.Selectors(labels, ""))
                    .map(item ->
                            item.asObj().with("apiVersion", scope.apiVersion()).with("kind", scope.kind()))
                    .filter(object -> Authorship.standsAlone(object) && !HelmKinds.isRecord(object))
                    .filter(this::isOutsideReleases)
                    .toList();
        } catch (ApiError e) {
            if (!e.is(ApiError.Kind.FORBIDDEN, ApiError.Kind.WEBHOOK_DOWN)) {
                throw e;
            }
            unreadable.add(scope.groupKind().toString());
            return List.of();
        }
    }

    /** A stack that adopted a release's objects would fight over them with helm, and delete them when it drops them. */
    private boolean isOutsideReleases(Obj object) {
        String release = HelmKinds.releaseOf(object);
        if (release.isEmpty() || managers.contains("helm")) {
            return true;
        }
        terminal.warnOnce(
                release,
                "The objects of the Helm release " + release
                        + " are left out. Import the release, or add --manager=helm to export them.");
        return false;
    }

    /** Without the right to read a definition, its defaults stay in the manifests, where they change nothing. */
    private static Json schemaOf(ServedKinds.Kind kind, Cluster cluster) {
        if (BuiltInKinds.contains(kind.groupKind())) {
            return Json.ABSENT;
        }
        try {
            return cluster.get(Definitions.named(
                            kind.plural() + "." + kind.groupKind().group()))
                    .map(definition -> Definitions.schemaOf(definition, kind.apiVersion()))
                    .orElse(Json.ABSENT);
        } catch (ApiError e) {
            return Json.ABSENT;
        }
    }

    private static String origin(Obj live) {
        return Holders.of(live).isEmpty()
                ? ""
                : ", which a Pulumi stack holds"
                        + PlanMessages.stackNames(Holders.of(live).all());
    }
}
