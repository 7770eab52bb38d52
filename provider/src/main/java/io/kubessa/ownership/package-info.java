/** Who owns which field of a live object, and which resources hold the object itself. */
@NullMarked
package io.kubessa.ownership;

import org.jspecify.annotations.NullMarked;
