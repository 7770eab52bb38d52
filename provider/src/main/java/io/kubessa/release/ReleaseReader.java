package io.kubessa.release;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.Json.Secret;
import io.kubessa.common.Json.Str;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.helm.ReleaseRecord;
import io.kubessa.manifest.ChartInputs;
import io.kubessa.manifest.HelmOutput;
import io.kubessa.planner.WrongCluster;
import io.kubessa.resource.Resources;
import io.kubessa.run.ProviderContext;
import io.kubessa.settings.Setting;
import io.kubessa.support.Messages;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Refresh, import and {@code get} of a release. None of them needs helm. */
record ReleaseReader(ProviderContext context) {
    Resources.State read(Resources.Call call) {
        boolean known = !call.outputs().text("status", "name").isEmpty();
        if (known && context.excusesOutage(Setting.DELETE_UNREACHABLE)) {
            call.messages()
                    .warn("The cluster is out of reach, so the release is dropped from the stack (deleteUnreachable).");
            return Resources.State.GONE;
        }
        if (known && context.excusesOutage(Setting.SKIP_UPDATE_UNREACHABLE)) {
            return new Resources.State(call.id(), call.outputs(), call.oldInputs());
        }
        Optional<ReleaseState> saved =
                known ? Optional.of(ReleaseState.read(call.outputs(), call.oldInputs())) : Optional.empty();
        ReleaseInputs named = saved.map(ReleaseState::inputs).orElseGet(() -> named(call.id()));
        WrongCluster.check(
                saved.map(ReleaseState::asSavedObject), context.cluster(), context.settings(), context.ledger());
        ReleaseHistory history = ReleaseHistory.read(context, named);
        Optional<ReleaseRecord> latest =
                history.latest().filter(record -> !record.status().equals(ReleaseRecord.UNINSTALLED));
        if (latest.isEmpty()) {
            return Resources.State.GONE;
        }
        ReleaseRecord record = latest.get();
        ReleaseState before = saved.orElseGet(() -> new ReleaseState(
                imported(named, record), Optional.empty(), "", "", record.revision(), Optional.empty(), List.of()));
        String cluster = context.cluster().id().isEmpty()
                ? before.cluster()
                : context.cluster().id();
        var state = new ReleaseState(
                before.inputs(),
                before.mark(),
                before.stack(),
                cluster,
                before.revision(),
                before.digest(),
                before.definitions());
        return new Resources.State(
                named.ref().id(),
                outputs(state, record, call.messages()),
                known ? call.oldInputs() : before.inputs().json());
    }

    Obj outputs(ReleaseState state, ReleaseRecord record, Messages messages) {
        List<ObjectRef> objects = HelmOutput.parse(record.manifest()).manifests(messages).stream()
                .map(manifest -> ObjectRef.of(manifest.object()))
                .toList();
        return state.outputs(record, marked(record.values(), state.inputs().values()), objects);
    }

    /** Text that the program did not give may be a password that someone gave to helm. */
    static Json marked(Json stored, Json declared) {
        if (stored.equals(declared.plain())) {
            return declared;
        }
        if (declared instanceof Secret || !(stored instanceof Obj map)) {
            return declared.holdsSecret() || stored.holds(Str.class::isInstance) ? Json.secret(stored) : stored;
        }
        var fields = new LinkedHashMap<>(map.fields());
        fields.replaceAll((key, value) -> marked(value, declared.get(key)));
        return new Obj(fields);
    }

    /** A bare name means the namespace "default", as for any object. */
    private static ReleaseInputs named(String id) {
        int slash = id.indexOf('/');
        if (!ChartInputs.isReleaseName(id.substring(slash + 1))) {
            throw new UserError("\"" + id + "\" is not the ID of a release. Write it as namespace/name.");
        }
        return new ReleaseInputs(Obj.EMPTY
                .with("namespace", slash < 0 ? "default" : id.substring(0, slash))
                .with("name", id.substring(slash + 1)));
    }

    /** A record does not say where its chart came from. */
    private static ReleaseInputs imported(ReleaseInputs named, ReleaseRecord record) {
        String name = record.chart("name");
        String versioned = name + "-" + record.chart("version");
        String chart = Stream.of(versioned, versioned + ".tgz", name, name + ".tgz")
                .filter(path -> new File(path).exists())
                .findFirst()
                .orElse(name);
        Obj inputs =
                ReleaseChecker.withDefaults(named.json().with("chart", chart).with("version", record.chart("version")));
        return new ReleaseInputs(
                inputs.with("values", record.values().fields().isEmpty() ? Obj.EMPTY : Json.secret(record.values())));
    }
}
