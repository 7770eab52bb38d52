package io.kubessa.plan;

import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;

/** The kubeconfig leads to another cluster than the one that an object was deployed to. */
public final class WrongCluster extends UserError {
    private static final long serialVersionUID = 1L;

    WrongCluster(ObjectRef ref, String context) {
        super(
                ref + " was deployed to another cluster than the one behind " + context + ". Nothing was changed. "
                        + "Point the provider's kubeconfig and context at the stack's cluster or, if this one replaces it, run `pulumi refresh`.");
    }
}
