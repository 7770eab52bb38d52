package io.kubessa.planner;

import io.kubessa.cluster.ClusterView;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.SavedState;

/** The kubeconfig leads to another cluster than the one that an object was deployed to. */
public final class WrongCluster extends UserError {
    private static final long serialVersionUID = 1L;

    private WrongCluster(ObjectRef ref, String context) {
        super(
                ref + " was deployed to another cluster than the one behind " + context + ". Nothing was changed. "
                        + "Point the provider's kubeconfig and context at the stack's cluster or, if this one replaces it, run `pulumi refresh`.");
    }

    /** Fails on another cluster, where everything would look deleted. */
    static void check(SavedState saved, ClusterView cluster) {
        if (!saved.cluster().isEmpty()
                && !cluster.id().isEmpty()
                && !saved.cluster().equals(cluster.id())) {
            throw new WrongCluster(saved.ref(), cluster.describe());
        }
    }
}
