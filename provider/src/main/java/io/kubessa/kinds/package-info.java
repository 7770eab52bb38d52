/** Every fact about a single Kubernetes kind, as pure functions. No other package names a kind. */
@NullMarked
package io.kubessa.kinds;

import org.jspecify.annotations.NullMarked;
