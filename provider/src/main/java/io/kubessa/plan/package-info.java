/** What a run would do to an object, as plain data with typed reasons and no sentences. */
@NullMarked
package io.kubessa.plan;

import org.jspecify.annotations.NullMarked;
