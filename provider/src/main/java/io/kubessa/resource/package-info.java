/** One object's life as a Pulumi resource: check, diff, create, update, read and delete. */
@NullMarked
package io.kubessa.resource;

import org.jspecify.annotations.NullMarked;
