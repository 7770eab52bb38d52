/** Turns plans into text. It decides nothing. */
@NullMarked
package io.kubessa.report;

import org.jspecify.annotations.NullMarked;
