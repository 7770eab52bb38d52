package io.kubessa.helm;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.YamlFile;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Where a chart comes from.
 *
 * @param chart a path, {@code repository/name}, a name in the given repository, or the address of an archive or in a registry
 * @param version a constraint, or ""
 * @param keyring present if the chart's signature must be verified; "" for helm's own keyring, and otherwise in base64
 */
public record ChartSource(
        String chart,
        String version,
        boolean devel,
        Repository repository,
        Optional<String> keyring,
        boolean plainHttp) {
    /** The address and the login of a repository. The last three are PEM text, and any may be "". */
    public record Repository(
            String url, String username, String password, String authority, String certificate, String key) {
        public static final Repository NONE = new Repository("", "", "", "", "", "");

        boolean hasLogin() {
            return !username.isEmpty() || !password.isEmpty();
        }

        /** At this address, and with the login that it may hold. */
        Repository at(String address) {
            HttpUrl parsed = HttpUrl.parse(address);
            if (parsed == null
                    || (parsed.username().isEmpty() && parsed.password().isEmpty())) {
                return new Repository(address, username, password, authority, certificate, key);
            }
            return new Repository(
                    parsed.newBuilder().username("").password("").toString(),
                    parsed.username(),
                    parsed.password(),
                    authority,
                    certificate,
                    key);
        }

        @Override
        public String toString() {
            return "[repository]";
        }
    }

    private static final Pattern EXACT = Pattern.compile("v?\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.-]+)?(\\+[0-9A-Za-z.-]+)?");

    /** A repository that is given by its name, or that is a registry, becomes part of the chart's name. */
    public ChartSource {
        String given = repository.url();
        if (isAddress(chart) && !given.isEmpty()) {
            repository = repository.at("");
        } else if (!given.isEmpty() && (!isAddress(given) || given.startsWith("oci://"))) {
            chart = given.replaceFirst("/$", "") + "/" + chart;
            repository = repository.at("");
        }
    }

    public static boolean isAddress(String text) {
        return text.matches("(?s)[a-z][a-z0-9+]*://.*");
    }

    /** Whether the constraint admits only that version. */
    public static boolean isExactly(String constraint, String version) {
        return EXACT.matcher(constraint).matches()
                && constraint.replaceFirst("^v", "").equals(version.replaceFirst("^v", ""));
    }

    public boolean isLocal() {
        return repository.url().isEmpty()
                && !isAddress(chart)
                && !chart.isBlank()
                && Files.exists(YamlFile.path(chart));
    }

    /** Whether the chart is published under versions, so that its name and version say what it holds. */
    public boolean isVersioned() {
        return !isLocal() && (!isAddress(chart) || isInRegistry());
    }

    boolean isInRegistry() {
        return chart.startsWith("oci://");
    }

    /** For messages: without a login or a query, which may be a signature. */
    @Override
    public String toString() {
        return Stream.of(repository.url(), chart)
                .filter(part -> !part.isEmpty())
                .map(part -> part.replaceFirst("://[^/]*@", "://")
                        .replaceFirst("\\?.*", "")
                        .replaceFirst("/$", ""))
                .collect(joining("/"));
    }
}
