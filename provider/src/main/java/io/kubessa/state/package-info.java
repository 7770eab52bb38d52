/** What a stack saves of a resource, in each format. */
@NullMarked
package io.kubessa.state;

import org.jspecify.annotations.NullMarked;
