/** The life of a Helm release: one Pulumi resource whose objects are each planned and written like any other. */
@NullMarked
package io.kubessa.release;

import org.jspecify.annotations.NullMarked;
