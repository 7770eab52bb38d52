/** Small types that every other package may use. */
@NullMarked
package io.kubessa.support;

import org.jspecify.annotations.NullMarked;
