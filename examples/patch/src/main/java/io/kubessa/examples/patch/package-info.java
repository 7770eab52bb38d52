/** A patch of somebody else's Deployment, beside an autoscaler. */
@NullMarked
package io.kubessa.examples.patch;

import org.jspecify.annotations.NullMarked;
