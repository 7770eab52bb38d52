package io.kubessa.release;

import static java.util.stream.Collectors.groupingBy;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Mark;
import io.kubessa.state.StateCodec;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the stack remembers of a release beyond its inputs. All but the revision is under {@code __kubessa}, and so is
 * lacking after the official plugin or an import.
 *
 * @param mark what the release's records bear
 * @param stack the stack and project by whose name its objects are marked, or ""
 * @param revision the one that was last known to be what the inputs ask for
 * @param digest of the chart and the post-renderer, as far as a version does not stand for them; empty if unknown
 * @param definitions the objects of {@code crds/} that bear the release's mark
 */
record ReleaseState(
        ReleaseInputs inputs,
        Optional<Mark> mark,
        String stack,
        String cluster,
        long revision,
        Optional<String> digest,
        List<ObjectRef> definitions) {

    static ReleaseState read(Obj outputs, Obj oldInputs) {
        StateCodec.requireKnownFormat(outputs);
        Json ours = outputs.get(StateCodec.OURS);
        Obj inputs = oldInputs.text("name").isEmpty()
                ? outputs.without("status", "resourceNames", StateCodec.OURS, Releases.INPUTS_COPY)
                : oldInputs;
        // The official plugin's early versions left a default namespace out of the inputs.
        inputs = inputs.text("namespace").isEmpty()
                ? inputs.with("namespace", outputs.get("status", "namespace").plain())
                : inputs;
        return new ReleaseState(
                new ReleaseInputs(inputs),
                Mark.parse(ours.text("mark")),
                ours.text("stack"),
                ours.text("cluster"),
                ours.get("revision").numberOr(outputs.get("status", "revision").numberOr(0)),
                Optional.of(ours.get("digest")).filter(Json::isPresent).map(Json::text),
                ours.get("definitions").items().stream().map(ObjectRef::of).toList());
    }

    /** The official plugin's outputs for this record and its objects, and ours. */
    Obj outputs(ReleaseRecord record, Json values, List<ObjectRef> objects) {
        Obj status = Obj.EMPTY
                .with("name", inputs.name())
                .with("namespace", inputs.namespace())
                .with("revision", Json.of(record.revision()))
                .with("status", record.status())
                .with("chart", record.chart("name"))
                .with("version", record.chart("version"))
                .with("appVersion", record.chart("appVersion"));
        Obj ours = Obj.EMPTY
                .with("version", Json.of(StateCodec.FORMAT))
                .with("mark", mark.map(own -> Json.of(own.toString())).orElse(Json.ABSENT))
                .with("stack", stack)
                .with("cluster", cluster)
                .with("revision", Json.of(revision))
                .with("digest", digest.map(Json::of).orElse(Json.ABSENT))
                .with("definitions", Json.array(definitions.stream().map(ObjectRef::skeleton)));
        return foreseen(inputs)
                .with("version", record.chart("version"))
                .with("values", values)
                .with("status", status)
                .with("resourceNames", resourceNames(objects))
                .with(StateCodec.OURS, ours);
    }

    /** The outputs of a preview. With a known status, programs would look for objects that do not exist yet. */
    static Obj foreseen(ReleaseInputs inputs) {
        return inputs.json()
                .with("status", Json.UNKNOWN)
                .with("resourceNames", Json.UNKNOWN)
                .with(Releases.INPUTS_COPY, Json.secret(inputs.json()));
    }

    /** For {@link WrongCluster}, which knows saved objects. */
    SavedState asSavedObject() {
        return SavedState.unwritten(inputs.ref().skeleton(), Obj.EMPTY, "", mark, cluster);
    }

    private static Obj resourceNames(List<ObjectRef> objects) {
        var names = new TreeMap<String, Json>();
        objects.stream()
                .collect(groupingBy(ref -> ref.groupKind() + "/" + ref.apiVersion()))
                .forEach((kind, refs) -> names.put(
                        kind,
                        Json.array(refs.stream()
                                .map(ObjectRef::id)
                                .distinct()
                                .sorted()
                                .map(Json::of))));
        return new Obj(names);
    }
}
