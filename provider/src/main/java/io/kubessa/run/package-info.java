/** What this process knows of the run so far. */
@NullMarked
package io.kubessa.run;

import org.jspecify.annotations.NullMarked;
