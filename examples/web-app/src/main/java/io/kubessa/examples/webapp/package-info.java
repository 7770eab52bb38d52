/** A web application built from fabric8's model classes. */
@NullMarked
package io.kubessa.examples.webapp;

import org.jspecify.annotations.NullMarked;
