package io.kubessa.helm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.UserError;
import io.kubessa.common.YamlFile;
import io.kubessa.common.YamlText;
import io.kubessa.secrets.SecretMask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Finds charts, and fetches each once for the run. Nothing is kept for a later run, since a version can be published
 * again with other contents.
 */
public final class ChartFetcher {
    private final HelmProgram helm;
    private final SecretMask secrets;
    private final Map<ChartSource, Object> locks = new ConcurrentHashMap<>();
    private final Map<ChartSource, ChartFiles> fetched = new ConcurrentHashMap<>();

    public ChartFetcher(HelmProgram helm, SecretMask secrets) {
        this.helm = helm;
        this.secrets = secrets;
    }

    public ChartFiles fetch(ChartSource source) {
        if (source.isLocal()) {
            return local(source);
        }
        if (source.repository().url().isEmpty()
                && !ChartSource.isAddress(source.chart())
                && !source.chart().matches("[^./][^/]*/[^/]+")) {
            throw new UserError(
                    "There is no chart \"" + source.chart() + "\"" + YamlFile.lookedIn(YamlFile.path(source.chart()))
                            + ". Give the path of a folder or an archive, an oci:// address, or a name together with repositoryOpts.repo.");
        }
        synchronized (locks.computeIfAbsent(source, any -> new Object())) {
            ChartFiles known = fetched.get(source);
            ChartFiles chart = known == null ? pull(source) : known;
            fetched.put(source, chart);
            return chart;
        }
    }

    /** Settles a constraint: gives the version, under which the same chart is fetched from now on. */
    public String versionOf(ChartSource source) {
        ChartFiles chart = fetch(source);
        String version = metadata(chart).text("version");
        fetched.putIfAbsent(
                new ChartSource(
                        source.chart(),
                        version,
                        source.devel(),
                        source.repository(),
                        source.keyring(),
                        source.plainHttp()),
                chart);
        return version;
    }

    private Json metadata(ChartFiles chart) {
        try (var work = new WorkFolder()) {
            return YamlText.read(helm.text("show", "chart", "--", chart.placeIn(work)), "Chart.yaml")
                    .get(0)
                    .value();
        }
    }

    private ChartFiles local(ChartSource source) {
        if (source.keyring().isPresent()) {
            try (var work = new WorkFolder()) {
                var arguments = new ArrayList<>(List.of("verify"));
                arguments.addAll(keyring(source, work));
                arguments.addAll(List.of("--", source.chart()));
                helm.run(arguments, Map.of(), "");
            }
        }
        return ChartFiles.at(YamlFile.path(source.chart()));
    }

    private ChartFiles pull(ChartSource source) {
        try (var work = new WorkFolder()) {
            Path destination = Files.createDirectory(work.resolve("pulled"));
            var arguments = new ArrayList<>(List.of("pull", "--destination=" + destination));
            if (source.isVersioned() && (source.devel() || !source.version().isEmpty())) {
                arguments.add(source.version().isEmpty() ? "--devel" : "--version=" + source.version());
            }
            if (source.keyring().isPresent()) {
                arguments.add("--verify");
                arguments.addAll(keyring(source, work));
            }
            Map<String, String> env = source.isInRegistry()
                    ? fromRegistry(source, work, arguments)
                    : fromRepository(source, work, arguments);
            helm.run(arguments, env, "");
            try (Stream<Path> files = Files.list(destination)) {
                return ChartFiles.at(files.filter(file -> !file.toString().endsWith(".prov"))
                        .findFirst()
                        .orElseThrow(() -> new UserError("helm left no archive.")));
            }
        } catch (IOException e) {
            throw WorkFolder.failure(e);
        } catch (UserError e) {
            boolean mayBeAPath = source.repository().url().isEmpty() && !ChartSource.isAddress(source.chart());
            throw new UserError("The chart " + source + " cannot be fetched"
                    + (mayBeAPath ? ", and is no folder" + YamlFile.lookedIn(YamlFile.path(source.chart())) : "") + ". "
                    + e.getMessage());
        }
    }

    private Map<String, String> fromRepository(ChartSource source, WorkFolder work, List<String> arguments) {
        boolean isArchive = ChartSource.isAddress(source.chart());
        if (!isArchive && source.repository().url().isEmpty()) {
            arguments.addAll(List.of("--", source.chart()));
            return Map.of();
        }
        ChartSource.Repository repository = source.repository()
                .at(isArchive ? source.chart() : source.repository().url());
        secrets.learn(repository.password());
        var file = new RepositoryFile(work);
        String name = file.add(repository);
        Map<String, String> env = file.write();
        if (isArchive) {
            secrets.learn(repository.url().replaceFirst("^[^?]*\\??", ""));
            file.writeIndex(name, repository.url());
        } else {
            requireIndex(helm.run(List.of("repo", "update"), env, ""), work.resolve("indexes/" + name + "-index.yaml"));
        }
        arguments.addAll(List.of("--", name + "/" + (isArchive ? "chart" : source.chart())));
        return env;
    }

    /** Helm 3 reports a repository that it cannot read on stdout, and succeeds. */
    private static void requireIndex(byte[] said, Path index) {
        if (!Files.exists(index)) {
            throw new UserError("helm says: "
                    + new String(said, UTF_8)
                            .lines()
                            .filter(line -> line.startsWith("\t"))
                            .map(String::strip)
                            .collect(joining("\n")));
        }
    }

    private Map<String, String> fromRegistry(ChartSource source, WorkFolder work, List<String> arguments) {
        ChartSource.Repository login = source.repository();
        Map.of("ca", login.authority(), "cert", login.certificate(), "key", login.key())
                .forEach((flag, text) -> {
                    if (!text.isEmpty()) {
                        arguments.add("--" + flag + "-file=" + work.write(flag + ".pem", text.getBytes(UTF_8)));
                    }
                });
        if (source.plainHttp()) {
            arguments.add("--plain-http");
        }
        arguments.addAll(List.of("--", source.chart()));
        if (!login.hasLogin()) {
            return Map.of();
        }
        String pair = login.username() + ":" + login.password();
        secrets.learn(pair);
        Obj entry = Obj.EMPTY.with("auth", Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
        String host = source.chart().replaceFirst("^oci://([^/]*).*", "$1");
        // Clients look for the login of Docker's own registry under its old address.
        Obj logins = Obj.EMPTY
                .with(host, entry)
                .with("https://index.docker.io/v1/", host.matches("(.*\\.)?docker\\.io") ? entry : Json.ABSENT);
        return Map.of("HELM_REGISTRY_CONFIG", work.write("registry.json", Obj.EMPTY.with("auths", logins)));
    }

    private static List<String> keyring(ChartSource source, WorkFolder work) {
        return source
                .keyring()
                .filter(keys -> !keys.isEmpty())
                .map(keys -> "--keyring="
                        + work.write("keyring.gpg", Base64.getDecoder().decode(keys)))
                .stream()
                .toList();
    }
}
