package io.kubessa.release;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.HelmKinds;
import io.kubessa.ssa.StoredForm;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A Release's checked inputs. */
record ReleaseInputs(Obj json) {
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);

    /** The inputs that name the release. */
    static final List<String> NAMING = List.of("name", "namespace");

    /** The inputs that say where the chart is. */
    private static final List<FieldPath> SOURCE =
            List.of(FieldPath.of("chart"), FieldPath.of("repositoryOpts", "repo"));

    String name() {
        return json.text("name");
    }

    String namespace() {
        return json.text("namespace");
    }

    /** Stands for the release wherever an object is named. */
    ObjectRef ref() {
        return HelmKinds.release(namespace(), name());
    }

    Json values() {
        return json.get("values").isPresent() ? json.get("values") : Obj.EMPTY;
    }

    boolean is(String flag) {
        return json.flag(flag);
    }

    boolean reusesValues() {
        return is("reuseValues") && !is("resetValues");
    }

    boolean waits() {
        return is("atomic") || !is("skipAwait");
    }

    /** {@code option} is the resource's own timeout, and zero unless the program set one. */
    Duration timeout(Duration option) {
        long seconds = json.get("timeout").numberOr(0);
        return !option.isZero() ? option : seconds > 0 ? Duration.ofSeconds(seconds) : USUAL_TIMEOUT;
    }

    boolean hasTheSourceOf(ReleaseInputs other) {
        return SOURCE.stream()
                .allMatch(
                        path -> path.in(json).text().equals(path.in(other.json).text()));
    }

    /** Whether both ask for the same revision. */
    boolean rendersLike(ReleaseInputs other) {
        return hasTheSourceOf(other)
                && values().plain().equals(other.values().plain())
                && Stream.of("version", "postrender")
                        .allMatch(key -> json.text(key).equals(other.json.text(key)));
    }

    /** For comparing: the official plugin's versions differ in which of the inputs they fill in. */
    Obj withoutDefaults() {
        Json options = json.without("values")
                .plain()
                .rewrite(value -> StoredForm.isBlank(value) || value.equals(Json.of(false)) || value.equals(Json.of(0))
                        ? Json.ABSENT
                        : value);
        return options.asObj().with("values", values().plain());
    }
}
