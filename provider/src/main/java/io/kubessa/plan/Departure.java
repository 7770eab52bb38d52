package io.kubessa.plan;

import io.kubessa.support.Urn;

/** A resource that leaves the stack, or makes way for its replacement. */
public record Departure(Urn urn, SavedState saved, String manager, boolean patch) {}
