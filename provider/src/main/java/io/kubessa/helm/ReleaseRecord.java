package io.kubessa.helm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.support.Gzip;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** One revision of a release, in the JSON that Helm 3 and 4 store. */
public record ReleaseRecord(Obj json) {
    public static final String DEPLOYED = "deployed";
    public static final String SUPERSEDED = "superseded";
    public static final String FAILED = "failed";
    public static final String UNINSTALLING = "uninstalling";
    public static final String UNINSTALLED = "uninstalled";

    /** Reads the text under a stored record's key. */
    static ReleaseRecord decode(String text, String source) {
        try {
            return new ReleaseRecord(
                    JsonText.parse(Gzip.unpack(Base64.getDecoder().decode(text), source))
                            .asObj());
        } catch (IllegalArgumentException | JacksonException | UserError e) {
            throw new UserError(source + " is no record that Helm could read. Restore it from a backup, or delete it.");
        }
    }

    String encode() {
        return Base64.getEncoder().encodeToString(Gzip.pack(JsonText.print(json).getBytes(UTF_8)));
    }

    public long revision() {
        return json.get("version").numberOr(0);
    }

    public String status() {
        return json.text("info", "status");
    }

    public boolean isPending() {
        return status().startsWith("pending-");
    }

    /** When the revision was begun. */
    public Instant time() {
        String time = json.text("info", "last_deployed");
        return time.isEmpty() ? Instant.EPOCH : OffsetDateTime.parse(time).toInstant();
    }

    /** A field of Chart.yaml. */
    public String chart(String field) {
        return json.text("chart", "metadata", field);
    }

    /** The chart's own templates and CRDs, without its dependencies, and without what only some versions of helm add. */
    public Json chartContents() {
        Map<String, Json> templates = Stream.concat(
                        json.get("chart", "templates").items().stream(),
                        json.get("chart", "files").items().stream()
                                .filter(file -> file.text("name").startsWith("crds/")))
                .collect(toMap(file -> file.text("name"), file -> file.get("data"), (first, second) -> first));
        return new Obj(templates);
    }

    public Obj values() {
        return json.get("config").asObj();
    }

    public String manifest() {
        return json.text("manifest");
    }

    /** The hooks of an event such as {@code pre-install}, in the order in which they run. */
    public List<Json> hooks(String event) {
        return json.get("hooks").items().stream()
                .filter(hook -> hook.get("events").items().contains(Json.of(event)))
                .sorted(Comparator.<Json>comparingLong(
                                hook -> hook.get("weight").numberOr(0))
                        .thenComparing(hook -> hook.text("name")))
                .toList();
    }

    public ReleaseRecord with(String key, Json value) {
        return new ReleaseRecord(json.with(key, value));
    }

    public ReleaseRecord withInfo(String key, String value) {
        return with("info", json.get("info").asObj().with(key, value));
    }

    public ReleaseRecord withStatus(String status, String description) {
        return withInfo("status", status).withInfo("description", description);
    }

    /** Its values may be secret. */
    @Override
    public String toString() {
        return "revision " + revision();
    }
}
