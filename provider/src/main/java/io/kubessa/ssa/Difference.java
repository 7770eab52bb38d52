package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;

/** One place where two versions of an object differ. One side is absent for a value that comes or goes. */
public record Difference(FieldPath path, Json live, Json result) {}
