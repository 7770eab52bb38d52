package io.kubessa.plan;

/**
 * What the run so far means for one resource.
 *
 * @param adopt whether the user agreed to take over an object that exists
 * @param deleteWasDue whether a Diff has asked the engine to delete the object before this Create
 */
public record RunFacts(boolean adopt, boolean deleteWasDue) {}
