/** JSON with Pulumi's secrets and unknowns, field paths, object identity and YAML. None of it is public API. */
@NullMarked
package io.kubessa.common;

import org.jspecify.annotations.NullMarked;
