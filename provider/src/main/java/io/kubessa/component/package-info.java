/** Kustomize directories and YAML groups: their objects become the children of a component. */
@NullMarked
package io.kubessa.component;

import org.jspecify.annotations.NullMarked;
