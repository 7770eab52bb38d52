/** One object's life as a Pulumi resource: check, diff, create, update, read and delete, and the shape of its state. */
@NullMarked
package io.kubessa.resource;

import org.jspecify.annotations.NullMarked;
