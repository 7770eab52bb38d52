/** When an object is ready, and waiting until it is ready or gone. */
@NullMarked
package io.kubessa.await;

import org.jspecify.annotations.NullMarked;
