package io.kubessa.plan;

import io.kubessa.support.Urn;
import java.util.Optional;

/** A resource that leaves the stack, or makes way for its replacement. {@code kept} says why its object is only to lose its mark. */
public record Departure(Urn urn, SavedState saved, String manager, boolean patch, Optional<DeletePlan.Stays> kept) {
    public Departure(Urn urn, SavedState saved, String manager, boolean patch) {
        this(urn, saved, manager, patch, Optional.empty());
    }
}
