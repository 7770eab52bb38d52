/** The {@code kubessa} command. */
@NullMarked
package io.kubessa.cli;

import org.jspecify.annotations.NullMarked;
