/** Reaches what lies outside the process: a cluster by its kubeconfig, proxies, and child programs. */
@NullMarked
package io.kubessa.connection;

import org.jspecify.annotations.NullMarked;
