package io.kubessa.plan;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.ssa.Mark;
import java.util.Optional;

/**
 * What the stack remembers of an object, whichever plugin wrote it.
 *
 * @param object the live object at the last write or refresh
 * @param inputs the inputs of the last write
 * @param manager "" in state from before field managers were recorded
 * @param cluster "" if unknown
 * @param settled present if {@code object} was all that {@code inputs} ask for: see {@link Settled}
 */
public record Saved(
        Obj object, Obj inputs, String manager, Optional<Mark> mark, String cluster, Optional<String> settled) {
    public ObjectRef ref() {
        return ObjectRef.of(object);
    }

    public Saved withInputs(Obj other) {
        return new Saved(object, other, manager, mark, cluster, settled);
    }

    /** Whether the live object is the one that was saved, or a restored copy that bears its mark. */
    public boolean isSameObjectAs(Obj live) {
        String uid = object.text("metadata", "uid");
        return uid.isEmpty()
                || uid.equals(live.text("metadata", "uid"))
                || mark.filter(own -> own.isOn(live)).isPresent();
    }

    /** Fails on another cluster, where everything would look deleted. */
    public void requireSameCluster(ClusterView view) {
        if (!cluster.isEmpty() && !view.id().isEmpty() && !cluster.equals(view.id())) {
            throw new WrongCluster(ref(), view.describe());
        }
    }
}
