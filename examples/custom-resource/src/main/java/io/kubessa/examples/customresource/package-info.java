/** A CRD and a typed custom resource, installed in one run. */
@NullMarked
package io.kubessa.examples.customresource;

import org.jspecify.annotations.NullMarked;
