/** Kustomize directories, YAML groups and Charts: their objects become the children of a component. */
@NullMarked
package io.kubessa.component;

import org.jspecify.annotations.NullMarked;
