/** Decides what a change would do. It sees the cluster only through reads and dry runs. */
@NullMarked
package io.kubessa.plan;

import org.jspecify.annotations.NullMarked;
