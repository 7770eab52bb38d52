/** Finds a cluster by its kubeconfig, and logs in as kubectl would. */
@NullMarked
package io.kubessa.kubeconfig;

import org.jspecify.annotations.NullMarked;
