package io.kubessa.ssa;

import java.util.Set;

/** A resource that keeps an object alive, as the object records it. {@code managers} are those that apply for it. */
public record Holder(Mark mark, Set<String> managers) {}
