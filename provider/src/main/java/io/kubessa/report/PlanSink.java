package io.kubessa.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.JsonText;
import io.kubessa.common.UserError;
import io.kubessa.plan.DesiredObject;
import io.kubessa.plan.Plan;
import io.kubessa.plan.SavedState;
import io.kubessa.secrets.SecretMask;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Hands a preview's plans to the {@code kubessa preview} that started it, masked, through a folder that the command
 * names. In any other run it does nothing. A resource may have any number of objects.
 */
public final class PlanSink {
    public static final String FOLDER_VARIABLE = "KUBESSA_REPORT_FOLDER";

    /** A file of this name in the folder asks for every object's manifest. */
    public static final String WANTS_MANIFESTS = "wants-manifests";

    private static final String SUFFIX = ".plans";

    /** What the resource wants of the object. */
    public enum Purpose {
        /** It has held the object before. */
        KEEP,
        /** It is being created, perhaps as a replacement. */
        TAKE,
        PATCH,
        DROP,
        /** It is made along the way, and not held. */
        TRANSIENT
    }

    /**
     * One plan.
     *
     * @param uid that of the object which was planned on; "" if there is none, or it is not known
     * @param manifest absent unless it was asked for, or the resource is a Patch
     */
    public record Entry(ObjectReport report, Purpose purpose, String uid, Json manifest) {
        /** Whether the resource has the object after the run. */
        public boolean holds() {
            return purpose == Purpose.KEEP || purpose == Purpose.TAKE;
        }
    }

    private final Optional<Path> file;
    private final boolean withManifests;
    private final SecretMask secrets;

    public PlanSink(Map<String, String> env, SecretMask secrets) {
        this.secrets = secrets;
        Optional<Path> folder = Optional.ofNullable(env.get(FOLDER_VARIABLE)).map(Path::of);
        withManifests = folder.filter(place -> Files.exists(place.resolve(WANTS_MANIFESTS)))
                .isPresent();
        file = folder.map(place -> place.resolve(UUID.randomUUID() + SUFFIX));
        // Even an empty file tells the command that this plugin served the run.
        append("");
    }

    public boolean isOpen() {
        return file.isPresent();
    }

    public void record(Urn urn, DesiredObject desired, Plan plan) {
        if (isOpen()) {
            Purpose purpose =
                    desired.isPatch() ? Purpose.PATCH : desired.saved().isPresent() ? Purpose.KEEP : Purpose.TAKE;
            record(PlanReport.of(urn, desired, plan, secrets), purpose, desired, plan);
        }
    }

    public void record(ObjectReport report, Purpose purpose, DesiredObject desired, Plan plan) {
        Obj known = plan.knownLive()
                .or(() -> desired.saved().map(SavedState::object))
                .orElse(Obj.EMPTY);
        Json manifest = withManifests || desired.isPatch()
                ? Redaction.of(desired, secrets::apply).manifest(desired.inputs())
                : Json.ABSENT;
        record(new Entry(report, purpose, Metadata.UID.in(known).text(), manifest));
    }

    public void record(Entry entry) {
        append(JsonText.print(ObjectJson.write(entry.report())
                        .with("purpose", Codes.of(entry.purpose()))
                        .with("uid", entry.uid())
                        .with("manifest", entry.manifest()))
                + "\n");
    }

    /** What the plugins have left in the folder, each provider's in order. Empty if none of them was Kubessa. */
    public static Optional<List<Entry>> read(Path folder) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.list(folder)) {
            files = all.filter(file -> file.toString().endsWith(SUFFIX)).toList();
        }
        var entries = new ArrayList<Entry>();
        for (Path file : files) {
            // A plugin that was killed may have left half a line, and then the preview has failed.
            String text = new String(Files.readAllBytes(file), UTF_8);
            text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .map(JsonText::parse)
                    .forEach(line -> entries.add(new Entry(
                            ObjectJson.read(line),
                            Codes.parse(Purpose.class, line.text("purpose")),
                            line.text("uid"),
                            line.get("manifest"))));
        }
        return files.isEmpty() ? Optional.empty() : Optional.of(entries);
    }

    private synchronized void append(String text) {
        try {
            if (file.isPresent()) {
                Files.write(file.get(), text.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw new UserError("The plan cannot be handed to `kubessa preview` (" + e
                    + "). Make room in the temporary folder, and leave " + FOLDER_VARIABLE + " unset.");
        }
    }
}
