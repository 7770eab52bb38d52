/** Runs other programs. */
@NullMarked
package io.kubessa.process;

import org.jspecify.annotations.NullMarked;
