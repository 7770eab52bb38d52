/** Keeps secret values marked in objects, and out of text. */
@NullMarked
package io.kubessa.secrets;

import org.jspecify.annotations.NullMarked;
