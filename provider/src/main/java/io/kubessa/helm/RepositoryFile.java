package io.kubessa.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A list of repositories for one call of helm. It keeps logins off the command line, and the user's other repositories out of the call. */
final class RepositoryFile {
    private final WorkFolder work;
    private final List<Json> entries = new ArrayList<>();

    RepositoryFile(WorkFolder work) {
        this.work = work;
    }

    /** Gives the name by which helm knows the repository. */
    String add(ChartSource.Repository repository) {
        String name = "repository-" + entries.size();
        entries.add(Obj.EMPTY
                .with("name", name)
                .with("url", repository.url())
                .with("username", repository.username())
                .with("password", repository.password())
                .with("caFile", file(name + ".ca", repository.authority()))
                .with("certFile", file(name + ".crt", repository.certificate()))
                .with("keyFile", file(name + ".key", repository.key())));
        return name;
    }

    /** Adds an entry of the user's own list. */
    void addAsItIs(Json entry) {
        entries.add(entry);
    }

    /** Stands in for the index of a repository that has just one archive. */
    void writeIndex(String repository, String archiveUrl) {
        Obj entry = Obj.EMPTY
                .with("apiVersion", "v2")
                .with("name", "chart")
                .with("version", "1.0.0")
                .with("urls", Json.array(Stream.of(Json.of(archiveUrl))));
        work.write(
                "indexes/" + repository + "-index.yaml",
                Obj.EMPTY
                        .with("apiVersion", "v1")
                        .with("entries", Obj.EMPTY.with("chart", Json.array(Stream.of(entry)))));
    }

    /** Writes the list, and gives the variables that point helm at it. */
    Map<String, String> write() {
        return Map.of(
                "HELM_REPOSITORY_CONFIG",
                        work.write("repositories.yaml", Obj.EMPTY.with("repositories", Json.array(entries.stream()))),
                "HELM_REPOSITORY_CACHE", work.resolve("indexes").toString());
    }

    private String file(String name, String text) {
        return text.isEmpty() ? "" : work.write(name, text.getBytes(UTF_8));
    }
}
