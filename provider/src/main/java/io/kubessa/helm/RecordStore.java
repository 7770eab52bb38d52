package io.kubessa.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.support.JsonPatch;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The objects in which Helm stores the records of one namespace's releases. */
public record RecordStore(ClusterView cluster, boolean inConfigMaps, String namespace) {
    /** Helm's own labels. It copies any other to the next revision. */
    private static final String[] OWN_LABELS = {"owner", "name", "status", "version", "createdAt", "modifiedAt"};

    /** A record's object without its contents. */
    public record Entry(Obj object) {
        public String release() {
            return object.text("metadata", "labels", "name");
        }

        public long revision() {
            String label = object.text("metadata", "labels", "version");
            return label.matches("\\d{1,18}") ? Long.parseLong(label) : 0;
        }

        public String status() {
            return object.text("metadata", "labels", "status");
        }

        public ObjectRef ref() {
            return ObjectRef.of(object);
        }
    }

    /** The entries of one release, or with "" of all, oldest first. */
    public List<Entry> list(String release) {
        ObjectRef kind = HelmKinds.recordObject(inConfigMaps, namespace, "");
        var selectors = new ClusterView.Selectors("owner=helm" + (release.isEmpty() ? "" : ",name=" + release), "");
        var entries = new ArrayList<Entry>();
        String next = "";
        do {
            ClusterView.Page page = cluster.listMetadata(kind, selectors, 500, next);
            page.items()
                    .forEach(item -> entries.add(new Entry(
                            item.asObj().with("apiVersion", kind.apiVersion()).with("kind", kind.kind()))));
            next = page.continuation();
        } while (!next.isEmpty());
        entries.sort(Comparator.comparingLong(Entry::revision));
        return entries;
    }

    public ReleaseRecord read(Entry entry) {
        return recordIn(cluster.get(entry.ref())
                .orElseThrow(() -> new UserError(entry.ref() + " was deleted while it was being read. Run again.")));
    }

    public ReleaseRecord recordIn(Obj object) {
        String stored = object.text("data", "release");
        return ReleaseRecord.decode(
                inConfigMaps ? stored : new String(Base64.getDecoder().decode(stored), UTF_8),
                ObjectRef.of(object).toString());
    }

    public ObjectRef refOf(String release, long revision) {
        return HelmKinds.recordObject(inConfigMaps, namespace, "sh.helm.release.v1." + release + ".v" + revision);
    }

    /** The object for a new record, with the labels that users gave to the one before it. */
    public Obj objectFor(ReleaseRecord record, Optional<Entry> before) {
        String name = record.json().text("name");
        Obj labels = before.map(
                        entry -> FieldPath.LABELS.in(entry.object()).asObj().without(OWN_LABELS))
                .orElse(Obj.EMPTY)
                .with("owner", "helm")
                .with("name", name)
                .with("status", record.status())
                .with("version", String.valueOf(record.revision()));
        Obj object = refOf(name, record.revision()).skeleton();
        return FieldPath.LABELS
                .set(object, labels)
                .with("type", inConfigMaps ? Json.ABSENT : Json.of("helm.sh/release.v1"))
                .with("data", Obj.EMPTY.with("release", stored(record)));
    }

    /** The JSON patch that puts a changed record into its object. */
    public List<Json> patchTo(ReleaseRecord record) {
        return List.of(
                JsonPatch.replace("/metadata/labels/status", Json.of(record.status())),
                JsonPatch.replace("/data/release", Json.of(stored(record))));
    }

    /** Whether the API server would store the record. */
    public static boolean fits(ReleaseRecord record) {
        return record.encode().length() <= 1 << 20;
    }

    private String stored(ReleaseRecord record) {
        return inConfigMaps
                ? record.encode()
                : Base64.getEncoder().encodeToString(record.encode().getBytes(UTF_8));
    }
}
