/** Values that every other package shares: JSON, paths, object identity, and the door that text leaves by. */
@NullMarked
package io.kubessa.model;

import org.jspecify.annotations.NullMarked;
