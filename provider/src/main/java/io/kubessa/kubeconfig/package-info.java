/** Reaches what lies outside the process: a cluster by its kubeconfig, proxies, and child programs. */
@NullMarked
package io.kubessa.kubeconfig;

import org.jspecify.annotations.NullMarked;
