/** Server-side apply as pure functions: field sets, merging, managers and holders. */
@NullMarked
package io.kubessa.ssa;

import org.jspecify.annotations.NullMarked;
