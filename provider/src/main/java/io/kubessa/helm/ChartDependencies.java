package io.kubessa.helm;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.support.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fetches the dependencies that a chart's folder lacks. It works in a copy, so the user's folder stays as it is. */
public record ChartDependencies(HelmProgram helm) {
    private static final String LOCAL = "file://";

    /**
     * The chart with all its dependencies.
     *
     * @param update whether they may be resolved anew, as without a Chart.lock they must be
     */
    public ChartFiles complete(ChartFiles chart, ChartSource source, boolean update) {
        if (!(chart instanceof ChartFiles.Folder folder)) {
            return chart;
        }
        List<Json> dependencies = Stream.of("Chart.yaml", "requirements.yaml")
                .flatMap(name -> documentsIn(folder.path().resolve(name)))
                .flatMap(file -> file.get("dependencies").items().stream())
                .toList();
        List<String> missing = dependencies.stream()
                .map(entry -> entry.text("name"))
                .filter(name -> !isPresent(name, folder))
                .toList();
        if (missing.isEmpty()) {
            return chart;
        }
        if (!update && !Files.exists(folder.path().resolve("Chart.lock"))) {
            throw new UserError("The chart " + source + " lacks its dependencies " + String.join(", ", missing)
                    + ". Set dependencyUpdate, or run `helm dependency update` on it.");
        }
        try (var work = new WorkFolder()) {
            String copy = copy(folder, dependencies, work);
            Map<String, String> env = repositoriesOf(dependencies, source.repository(), work);
            if (!update && dependencies.stream().anyMatch(ChartDependencies::isInARepository)) {
                helm.run(List.of("repo", "update"), env, "");
            }
            boolean plainHttp = source.plainHttp() && helm.majorVersion() > 3;
            helm.run(
                    Stream.of("dependency", update ? "update" : "build", plainHttp ? "--plain-http" : "", copy)
                            .filter(word -> !word.isEmpty())
                            .toList(),
                    env,
                    "");
            helm.text("package", "--destination=" + work.resolve("packed"), copy);
            try (Stream<Path> packed = Files.list(work.resolve("packed"))) {
                return ChartFiles.at(packed.findFirst().orElseThrow());
            }
        } catch (IOException e) {
            throw WorkFolder.failure(e);
        }
    }

    private static boolean isPresent(String name, ChartFiles.Folder chart) {
        String[] entries = chart.path().resolve("charts").toFile().list();
        return entries != null
                && Stream.of(entries)
                        .anyMatch(entry -> entry.matches(Pattern.quote(name) + "(-v?\\d.*\\.tgz)?")
                                || documentsIn(chart.path()
                                                .resolve("charts")
                                                .resolve(entry)
                                                .resolve("Chart.yaml"))
                                        .anyMatch(file -> file.text("name").equals(name)));
    }

    /** The copy lies as deep as the chart does, so that relative paths to other folders lead to links to those. */
    private static String copy(ChartFiles.Folder chart, List<Json> dependencies, WorkFolder work) throws IOException {
        String place = "copy" + chart.path();
        chart.contents().forEach((name, bytes) -> work.write(place + "/" + name, bytes));
        for (Json dependency : dependencies) {
            if (dependency.text("repository").startsWith(LOCAL)) {
                Path original = chart.path()
                        .resolve(dependency.text("repository").substring(LOCAL.length()))
                        .normalize();
                Path link = work.resolve("copy" + original);
                if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
                    Files.createDirectories(link.getParent());
                    Files.createSymbolicLink(link, original);
                }
            }
        }
        return work.resolve(place).toString();
    }

    /** The user's own entry for a repository has its login. The program's login goes only to the repository that it names. */
    private Map<String, String> repositoriesOf(List<Json> dependencies, ChartSource.Repository given, WorkFolder work) {
        List<Json> users = documentsIn(Path.of(helm.text("env", "HELM_REPOSITORY_CONFIG")))
                .flatMap(list -> list.get("repositories").items().stream())
                .toList();
        var file = new RepositoryFile(work);
        dependencies.stream()
                .filter(ChartDependencies::isInARepository)
                .map(entry -> entry.text("repository").replaceFirst("/$", ""))
                .distinct()
                .forEach(address -> {
                    if (address.equals(given.url().replaceFirst("/$", ""))) {
                        file.add(given);
                    } else {
                        users.stream()
                                .filter(entry ->
                                        address.equals(entry.text("url").replaceFirst("/$", ""))
                                                || address.matches("(@|alias:)" + Pattern.quote(entry.text("name"))))
                                .findFirst()
                                .ifPresentOrElse(
                                        file::addAsItIs, () -> file.add(ChartSource.Repository.NONE.at(address)));
                    }
                });
        return file.write();
    }

    /** A digest of the folders outside the chart that its dependencies are made from. */
    public static String digestWithLocalDependencies(ChartFiles chart) {
        Stream<String> local = chart instanceof ChartFiles.Folder folder
                ? documentsIn(folder.path().resolve("Chart.yaml"))
                        .flatMap(file -> file.get("dependencies").items().stream())
                        .filter(entry ->
                                entry.text("repository").startsWith(LOCAL) && !isPresent(entry.text("name"), folder))
                        .map(entry ->
                                folder.path().resolve(entry.text("repository").substring(LOCAL.length())))
                        .map(path -> ChartFiles.at(path).digest())
                : Stream.empty();
        return Digest.of(chart.digest() + local.collect(joining()), 32);
    }

    private static boolean isInARepository(Json dependency) {
        return !dependency.text("repository").matches("|(file|oci)://.*");
    }

    private static Stream<Json> documentsIn(Path file) {
        return Files.isRegularFile(file)
                ? YamlText.read(YamlFile.text(file), file.toString()).stream().map(YamlText.Document::value)
                : Stream.empty();
    }
}
