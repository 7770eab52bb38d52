package io.kubessa.kubeconfig;

/** The cluster and the user that a choice of kubeconfig and context comes down to. */
record Target(String context, String namespace, Section cluster, Section user) {}
