/** Two Kustomize directories, changed by Java lambdas. */
@NullMarked
package io.kubessa.examples.kustomize;

import org.jspecify.annotations.NullMarked;
