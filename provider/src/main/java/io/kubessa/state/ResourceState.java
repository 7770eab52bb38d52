package io.kubessa.state;

import io.kubessa.kinds.CrdSchemas;
import io.kubessa.plan.SavedState;

/**
 * All that a resource's outputs record.
 *
 * @param schemas the digest of a CRD's schemas, which are left out of both the object and the inputs
 * @param unconfirmed whether the wait for readiness had not ended when this was saved
 */
public record ResourceState(SavedState saved, String initialApiVersion, String schemas, boolean unconfirmed) {
    /** For an object that is previewed, rendered or imported. */
    public static ResourceState of(SavedState saved, String apiVersion) {
        return new ResourceState(saved, apiVersion, CrdSchemas.digest(saved.inputs()), false);
    }
}
